#pragma once

#include <algorithm>
#include <functional>

#include "core/engine/results.hpp"

namespace pairwave {

/// What keeps chance hits out of a job that selects among partial alignments, if its thresholds do not.
enum class ChanceFloor : uint8_t {
  none,
  evalue,   ///< The limit on E-values is a default, which a short sequence cannot reach and so need not.
  columns,  ///< For a scoring without E-values.
};

/// Which pairs to keep.
struct Criteria {
  SelectionOptions options;
  ChanceFloor floor = ChanceFloor::none;
};

/// Says that a consumer no longer cares whether a pair of held records passes. Any thread may call it.
using Needless = std::function<bool(uint32_t query, uint32_t target)>;

/// Applies the criteria in two stages: first what scores decide, and then what takes a proof, which is a traceback or
/// the mask. Devices do most of the first stage, through a Selection, so that a rejected pair costs no traceback and no
/// transfer.
class Selector {
 public:
  /// The pairs that stay are at the front.
  struct Kept {
    size_t count = 0;
    bool hides_tie = false;  ///< A pair that passes, but is not among the top, has the highest score of those that are.
  };

  /// `wanted` is what the consumer reads. With `ties`, devices drop no pair that could make Kept::hides_tie true.
  Selector(const Criteria& criteria, const Scoring& scoring, Detail wanted, bool ties = false);

  /// What the consumer and the selection need together.
  [[nodiscard]] Detail detail() const { return detail_; }
  /// Whether a device's hits may be far fewer than its pairs.
  [[nodiscard]] bool sparse() const { return sparse_; }
  /// Tells that a filter comes before the devices.
  void expect_few_hits() { sparse_ = true; }
  /// Lets such pairs be dropped wherever that spares a kernel's work.
  void skip(Needless needless) { needless_ = std::move(needless); }
  [[nodiscard]] bool is_needless(uint32_t query, uint32_t target) const {
    return needless_ && needless_(query, target);
  }
  /// Whether there is neither a threshold nor a top.
  [[nodiscard]] bool keeps_all() const { return keeps_all_ && !needless_; }

  /// Whether a threshold needs the alignment.
  [[nodiscard]] bool reads_alignments() const { return reads_alignments_; }
  /// Whether a pair must also pass with its masked letters.
  [[nodiscard]] bool masks() const { return masks_; }
  /// Whether a pair may fail although its score passes.
  [[nodiscard]] bool needs_proof() const { return reads_alignments_ || masks_; }
  /// Whether a query's top so far rules out every pair with a lower score, or a lower similarity.
  [[nodiscard]] bool top_has_bar() const { return top_has_bar_; }
  /// How many of the pairs that tie with the last of the top matter.
  [[nodiscard]] size_t ties_needed() const { return keeps_ties() ? UINT32_MAX : (ties_ ? 1 : 0); }
  /// Whether the best hits are known before any proof.
  [[nodiscard]] bool ranks_by_score() const { return top() > 0 && rank_ != Rank::identity && !needs_proof(); }
  /// Whether sift_by_score() has anything to do.
  [[nodiscard]] bool sifts_scores() const {
    return ranks_by_score() || options_.max_evalue || (needless_ && detail_ != Detail::score);
  }

  /// What a device applies.
  [[nodiscard]] const Selection& selection() const { return selection_; }
  /// The same for a rectangle, where a limit on E-values implies a lowest score.
  [[nodiscard]] Selection selection(const Results& results) const;

  /// The test of a scored pair that devices leave to the host.
  [[nodiscard]] bool is_significant(const Result& result) const;
  /// Whether a pair would be significant with this score, in any view.
  [[nodiscard]] bool could_be_significant(const Results& results, const Hit& hit) const;
  /// Whether the pair passes the floor by the rule for short sequences.
  [[nodiscard]] bool is_short_hit(const Result& result) const;
  /// The test of the thresholds that need the alignment.
  [[nodiscard]] bool keeps_alignment(const Result& result) const;

  [[nodiscard]] Kept sift_by_score(const Results& results, std::span<ScoredPair> pairs) const;
  /// Orders a query's pairs, and keeps its top.
  [[nodiscard]] Kept keep_best(const Results& results, std::span<ScoredPair> pairs) const;

  [[nodiscard]] const Criteria& criteria() const { return criteria_; }
  /// With min_score in the scheme's units.
  [[nodiscard]] const SelectionOptions& options() const { return options_; }
  [[nodiscard]] Rank rank_by() const { return rank_; }
  [[nodiscard]] Fraction rank(const Result& result) const;
  [[nodiscard]] bool outranks(const Results& results, const ScoredPair& a, const ScoredPair& b) const {
    return rank_ == Rank::score ? a.score > b.score : rank({results, b}) < rank({results, a});
  }
  /// The order of a query's top: the better pair first, and the earlier target among equals.
  [[nodiscard]] bool precedes(const Results& results, const ScoredPair& a, const ScoredPair& b) const {
    return a.target < b.target ? !outranks(results, b, a) : outranks(results, a, b);
  }
  /// Zero if all passing pairs are kept.
  [[nodiscard]] size_t top() const { return options_.top.value_or(0); }
  [[nodiscard]] bool keeps_ties() const { return options_.keep_ties; }

 private:
  const Scoring& scoring_;
  Criteria criteria_;
  SelectionOptions options_;
  SelectionOptions on_device_;
  Rank rank_;
  Detail detail_;
  bool reads_alignments_ = false;
  bool masks_ = false;
  bool sparse_ = false;
  bool keeps_all_ = false;
  bool top_has_bar_ = false;
  bool ties_;
  Selection selection_;
  Needless needless_;
};

/// Whether any option has a pair rejected for its own values.
bool has_threshold(const SelectionOptions& options);

/// Moves the pairs that `keeps` accepts to the front, and returns them.
template <class Keeps>
std::span<ScoredPair> keep_if(std::span<ScoredPair> pairs, Keeps keeps) {
  return {pairs.begin(), std::ranges::remove_if(pairs, std::not_fn(keeps)).begin()};
}

}  // namespace pairwave
