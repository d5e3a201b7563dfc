#pragma once

#include "kernels/pair.hpp"
#include "kernels/sequence_set.hpp"

namespace pairwave {

/// Cuts the search for a short sequence in a long one into several pairs, each with a window of the long sequence. One
/// very wide matrix would keep few lanes or threads busy, whereas the windows can run side by side.
///
/// Windows overlap by the longest stretch that an alignment which reaches the floor can cover, so each such alignment
/// lies wholly in some window. The best of the windows' scores is therefore the pair's score, and the first window to
/// have it holds the alignment that the tie rule picks.
class Windows {
 public:
  Windows(const Scheme& scheme, const Pair& pair) : pair_(pair), symbol_bytes_(scheme.tokens ? sizeof(uint32_t) : 1) {
    if (pair.n < 2 * kShortest || !(scheme.local() || scheme.free_target.both()) || scheme.free_query.any() ||
        scheme.gap_extend == 0)
      return;
    const int64_t spare_score = int64_t{pair.m} * scheme.best_score - greater(pair.floor, scheme.left_score(pair.m));
    const int64_t overlap = round_up(pair.m + spare_score / scheme.gap_extend + 1, kAlignment);
    const int64_t length = greater(kShortest, kLengthPerOverlap * overlap);
    if (pair.n < 2 * length) return;
    length_ = static_cast<int>(length);
    stride_ = static_cast<int>(length - overlap);
    count_ = divide_up(pair.n - length_, stride_) + 1;
  }

  /// One, if the pair is not to be cut.
  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] int start(int window) const { return window * stride_; }

  /// `extra` columns follow the window, as far as there are any.
  [[nodiscard]] Pair at(int window, int extra = 0) const {
    const int first = start(window);
    return {pair_.rows, pair_.columns + first * symbol_bytes_, pair_.m, lesser(length_ + extra, pair_.n - first),
            pair_.floor};
  }

 private:
  static constexpr int64_t kAlignment = SequenceSet::kAlignment;
  static constexpr int64_t kShortest = 1920;
  static constexpr int64_t kLengthPerOverlap = 6;

  Pair pair_;
  size_t symbol_bytes_;
  int count_ = 1;
  int length_ = 0;
  int stride_ = 0;
};

}  // namespace pairwave
