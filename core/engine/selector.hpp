#pragma once

#include "core/engine/results.hpp"

namespace pairwave {

/// Applies the SelectionOptions in two stages: first what scores decide, and then what only alignments can. Devices do
/// most of the first stage, through a Selection, so that a rejected pair costs no traceback and no transfer.
class Selector {
 public:
  /// `wanted` is what the consumer reads.
  Selector(const SelectionOptions& options, const Scoring& scoring, Detail wanted);

  /// What the consumer and the selection need together.
  [[nodiscard]] Detail detail() const { return detail_; }
  /// Whether a device's hits may be far fewer than its pairs.
  [[nodiscard]] bool sparse() const { return sparse_; }
  /// Whether the best hits are known before any traceback.
  [[nodiscard]] bool ranks_by_score() const { return top() > 0 && rank_ != Rank::identity && !reads_alignments_; }
  /// Whether sift_by_alignment() has anything to do.
  [[nodiscard]] bool sifts_alignments() const { return reads_alignments_ || (top() > 0 && !ranks_by_score()); }

  /// What a device applies. With a limit on E-values, a lower bound on the search space raises the lowest score.
  [[nodiscard]] Selection selection(double search_space = 0) const;

  /// These remove pairs and return the number that stay, at the front.
  [[nodiscard]] size_t sift_by_score(const Results& results, std::span<ScoredPair> pairs) const;
  [[nodiscard]] size_t sift_by_alignment(const Results& results, std::span<ScoredPair> pairs) const;

  [[nodiscard]] Fraction rank(const Result& result) const;
  /// Zero if all passing pairs are kept.
  [[nodiscard]] size_t top() const { return options_.top.value_or(0); }
  [[nodiscard]] bool keeps_ties() const { return options_.keep_ties; }

 private:
  [[nodiscard]] size_t keep_best(const Results& results, std::span<ScoredPair> pairs) const;

  const Scoring& scoring_;
  SelectionOptions options_;  ///< With min_score in the scheme's units.
  Rank rank_;
  Detail detail_;
  bool reads_alignments_ = false;
  bool sparse_ = false;
  Selection selection_;
};

}  // namespace pairwave
