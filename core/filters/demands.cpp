// An alignment that covers L letters of a pattern has at most L matches. At an identity of t, it therefore has at most
// L (1 - t) / t mismatch and gap columns. It covers at least (L + 1) / k - 1 whole pieces, and each such column lies in
// at most one of them.
#include "core/filters/demands.hpp"

#include <algorithm>

namespace pairwave {
namespace {

/// So that sums of a few spans and positions fit in 64 bits, and each in an int.
constexpr int64_t kLongestSpan = INT32_MAX;

int64_t times(int64_t count, Fraction share) {
  return static_cast<int64_t>(__int128_t{count} * share.top / share.bottom);
}

}  // namespace

Demands::Demands(const Scoring& scoring, const Records& patterns, const SelectionOptions& options)
    : scoring_(scoring),
      patterns_(patterns),
      max_distance_(options.max_distance),
      least_coverage_(options.min_query_coverage.value_or(Fraction())) {
  const Scheme& scheme = scoring.scheme;
  // The other kinds of identity allow any number of gap columns.
  const bool counts_gaps = scoring.identity == Identity::columns || scoring.identity == Identity::full;
  if (counts_gaps && options.min_identity.value_or(Fraction()).top > 0) least_identity_ = options.min_identity;
  if (options.min_score && scheme.best_score > 0)
    least_letters_ = std::max<int64_t>(1, times(1, *options.min_score) / scheme.best_score);

  std::array<int, kMaxSymbols> best = {};
  for (int a = 0; a < scheme.symbols; ++a) best.at(a) = std::max<int>(0, std::ranges::max(scheme.score[a]));
  for (uint32_t pattern = 0; pattern < patterns.size(); ++pattern) {
    int64_t& perfect = perfect_scores_.emplace_back(0);
    for (const uint8_t symbol : symbols_of(patterns.sequences, pattern)) perfect += best[symbol];
  }
}

int Demands::least_covered(int m) const {
  const int64_t uncovered = times(m, {least_coverage_.bottom - least_coverage_.top, least_coverage_.bottom});
  return static_cast<int>(std::min<int64_t>(m, std::max(least_letters_, m - uncovered)));
}

int Demands::most_edits(int covered) const {
  int64_t edits = max_distance_.value_or(kLongestSpan);
  if (least_identity_ && least_identity_->value() > 1e-3)
    edits = std::min(edits, times(covered, {least_identity_->bottom - least_identity_->top, least_identity_->top}));
  return static_cast<int>(std::min(edits, kLongestSpan / 4));
}

int Demands::whole_pieces(Span covered, int k) const {
  int fewest = covered.last;
  // Among the lengths that hold equally many pieces, the longest is the worst.
  for (int length = covered.first; length < covered.last; ++length) {
    const int pieces = (length + 1) / k - 1;
    length = std::min(covered.last - 1, (pieces + 2) * k - 2);
    fewest = std::min(fewest, pieces - most_edits(length));
  }
  return fewest;
}

int Demands::edits_in_best_piece(int m, int k, int count) const {
  const int outside = divide_up(m - count * k, 2);
  int most = most_edits(m) / count;
  for (int pieces = count - 1; pieces >= 0; --pieces) {
    // The longest hit with only so many stops just short of a further piece on each side, or starts at an end.
    const int longest = (pieces + 1) * k - 1 + std::max(outside, pieces + 2 <= count ? k - 1 : 0);
    if (longest < least_covered(m)) break;
    most = std::max(most, pieces > 0 ? most_edits(longest) / pieces : k);
  }
  return std::min(most, k);
}

/// Each letter of the text that is not paired costs at least a gap's extension.
int Demands::longest_span(uint32_t pattern, int score) const {
  const int extend = scoring_.scheme.gap_extend;
  const int64_t unpaired = extend > 0 ? std::max<int64_t>(0, perfect_scores_[pattern] - score) / extend : kLongestSpan;
  return static_cast<int>(std::min(kLongestSpan, patterns_.length(pattern) + unpaired));
}

}  // namespace pairwave
