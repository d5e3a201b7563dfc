#pragma once

#include "kernels/model/pair.hpp"
#include "kernels/model/sequence_set.hpp"
#include "kernels/model/span.hpp"

namespace pairwave {

/// Cuts the search for a short sequence in a long one into several pairs, each with a window of the long sequence. One
/// very wide matrix would keep few lanes or threads busy, whereas the windows can run side by side.
///
/// Windows overlap by the longest stretch that an alignment which reaches the floor can cover, so each such alignment
/// lies wholly in some window. The best of the windows' scores is therefore the pair's score, and the first window to
/// have it holds the alignment that the tie rule picks.
class Windows {
 public:
  /// A window is about `overlaps` times as long as its overlap with the next.
  Windows(const Scheme& scheme, const Pair& pair, int overlaps) {
    if (pair.n < 2 * kShortest || !suit(scheme)) return;
    const int64_t spare_score = int64_t{pair.m} * scheme.best_score - greater(pair.floor, scheme.left_score(pair.m));
    const int64_t overlap = round_up(pair.m + spare_score / scheme.gap_extend + 1, kAlignment);
    const int64_t length = greater(kShortest, overlaps * overlap);
    if (pair.n < 2 * length) return;
    stride_ = static_cast<int>(length - overlap);
    // Devices take several windows at a time. Long ones are shortened so that the last such group is full too.
    const int64_t count = divide_up<int64_t>(pair.n - overlap, stride_);
    if (length > kShortest && count > kSideBySide) {
      stride_ = static_cast<int>(round_up(divide_up(pair.n - overlap, round_up(count, kSideBySide)), kAlignment));
    }
    length_ = static_cast<int>(stride_ + overlap);
    count_ = divide_up(pair.n - length_, stride_) + 1;
  }

  /// Whether a pair's score is the best that any stretch of its column sequence gives.
  static bool suit(const Scheme& scheme) {
    return (scheme.local() || scheme.free_target.both()) && !scheme.free_query.any() && scheme.gap_extend > 0;
  }

  /// One, if the pair is not to be cut.
  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] Span at(int window) const { return {window * stride_, window * stride_ + length_}; }

  /// Kernels load whole words, so a window that is cut out starts here.
  static int start_of(Span window) { return window.first & -int{kAlignment}; }

  /// The pair with only the window's columns, as far as there are any. An empty window cuts nothing.
  static Pair cut(const Scheme& scheme, const Pair& pair, Span window) {
    if (window.empty()) return pair;
    const size_t symbol_bytes = scheme.tokens ? sizeof(uint32_t) : 1;
    return {pair.rows, pair.columns + start_of(window) * symbol_bytes, pair.m,
            lesser(window.last, pair.n) - start_of(window), pair.floor};
  }

 private:
  static constexpr int64_t kAlignment = SequenceSet::kAlignment;
  static constexpr int64_t kShortest = 1920;
  static constexpr int64_t kSideBySide = 8;

  int count_ = 1;
  int length_ = 0;
  int stride_ = 0;
};

}  // namespace pairwave
