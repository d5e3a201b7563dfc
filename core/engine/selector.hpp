#pragma once

#include <functional>

#include "core/engine/results.hpp"

namespace pairwave {

/// Says that a consumer no longer cares whether a pair of held records passes. Any thread may call it.
using Needless = std::function<bool(const ScoredPair&)>;

/// Applies the SelectionOptions in two stages: first what scores decide, and then what only alignments can. Devices do
/// most of the first stage, through a Selection, so that a rejected pair costs no traceback and no transfer.
class Selector {
 public:
  /// The pairs that stay are at the front.
  struct Kept {
    size_t count = 0;
    bool hides_tie = false;  ///< A pair that passes, but is not among the top, has the highest score of those that are.
  };

  /// `wanted` is what the consumer reads. With `ties`, devices drop no pair that could make Kept::hides_tie true.
  Selector(const SelectionOptions& options, const Scoring& scoring, Detail wanted, bool ties = false);

  /// What the consumer and the selection need together.
  [[nodiscard]] Detail detail() const { return detail_; }
  /// Whether a device's hits may be far fewer than its pairs.
  [[nodiscard]] bool sparse() const { return sparse_; }
  /// Tells that a filter comes before the devices.
  void expect_few_hits() { sparse_ = true; }
  /// Lets such pairs be dropped wherever that spares a kernel's work.
  void skip(Needless needless) { needless_ = std::move(needless); }
  /// Drops them, and returns how many pairs stay.
  [[nodiscard]] size_t drop_needless(std::span<ScoredPair> pairs) const;
  /// Whether there is neither a threshold nor a top.
  [[nodiscard]] bool keeps_all() const { return keeps_all_ && !needless_; }
  /// Whether a threshold needs the alignment.
  [[nodiscard]] bool reads_alignments() const { return reads_alignments_; }
  /// Whether a query's top so far rules out every pair with a lower score, or a lower similarity.
  [[nodiscard]] bool top_has_bar() const { return top_has_bar_; }
  /// Whether the pairs that tie with the last of the top matter.
  [[nodiscard]] bool needs_ties() const { return ties_ || keeps_ties(); }
  /// Whether the best hits are known before any traceback.
  [[nodiscard]] bool ranks_by_score() const { return top() > 0 && rank_ != Rank::identity && !reads_alignments_; }
  /// Whether sift_by_score() and sift_by_alignment() have anything to do.
  [[nodiscard]] bool sifts_scores() const {
    return ranks_by_score() || options_.max_evalue || (needless_ && detail_ != Detail::score);
  }
  [[nodiscard]] bool sifts_alignments() const { return reads_alignments_ || (top() > 0 && !ranks_by_score()); }

  /// What a device applies.
  [[nodiscard]] const Selection& selection() const { return selection_; }
  /// The same for a rectangle, where a limit on E-values implies a lowest score.
  [[nodiscard]] Selection selection(const Results& results, int shortest_query) const;

  [[nodiscard]] Kept sift_by_score(const Results& results, std::span<ScoredPair> pairs) const;
  [[nodiscard]] Kept sift_by_alignment(const Results& results, std::span<ScoredPair> pairs) const;

  /// The test of the thresholds that need the alignment.
  [[nodiscard]] bool keeps(int m, int n, const Alignment& alignment) const {
    return alignment.columns() >= options_.min_length.value_or(0) && selection_.keeps(m, n, alignment);
  }

  [[nodiscard]] const SelectionOptions& options() const { return options_; }
  [[nodiscard]] Fraction rank(const Result& result) const;
  [[nodiscard]] bool outranks(const Results& results, const ScoredPair& a, const ScoredPair& b) const {
    return rank({results, b}) < rank({results, a});
  }
  /// The order of a query's top: the better pair first, and the earlier target among equals.
  [[nodiscard]] bool precedes(const Results& results, const ScoredPair& a, const ScoredPair& b) const {
    return a.target < b.target ? !outranks(results, b, a) : outranks(results, a, b);
  }
  /// Zero if all passing pairs are kept.
  [[nodiscard]] size_t top() const { return options_.top.value_or(0); }
  [[nodiscard]] bool keeps_ties() const { return options_.keep_ties; }

 private:
  [[nodiscard]] Kept keep_best(const Results& results, std::span<ScoredPair> pairs) const;

  const Scoring& scoring_;
  SelectionOptions options_;  ///< With min_score in the scheme's units.
  SelectionOptions on_device_;
  Rank rank_;
  Detail detail_;
  bool reads_alignments_ = false;
  bool sparse_ = false;
  bool keeps_all_ = false;
  bool top_has_bar_ = false;
  bool ties_;
  Selection selection_;
  Needless needless_;
};

}  // namespace pairwave
