#pragma once

#include "core/results.hpp"

namespace pairwave {

/// Which rows a job keeps, and the order in which that can be found out: by score on the device, then by alignment.
class Criteria {
 public:
  /// `output` is what the format needs for each row.
  Criteria(const RowOptions& options, const Scoring& scoring, Need output);

  [[nodiscard]] Need need() const { return need_; }
  /// Whether a device's hits may be far fewer than its pairs.
  [[nodiscard]] bool sparse() const { return selection().bounds_scores() || ranks_by_score() || max_evalue_; }
  /// Whether the best hits are known before any traceback.
  [[nodiscard]] bool ranks_by_score() const { return top_ > 0 && rank_ != Rank::identity && !filters_alignments_; }

  /// What a device applies. With a limit on E-values, a lower bound on the search space raises the score's floor.
  [[nodiscard]] Selection selection(double search_space = 0) const;

  /// These remove rows and return the number that stay, at the front. The first needs scores, the second alignments.
  [[nodiscard]] size_t sift_by_score(const Findings& findings, std::span<Row> rows) const;
  [[nodiscard]] size_t sift_by_alignment(const Findings& findings, std::span<Row> rows) const;

  [[nodiscard]] bool passes_evalue(const Result& result) const {
    return !max_evalue_ || result.evalue() <= *max_evalue_;
  }
  [[nodiscard]] Fraction rank(const Result& result) const;
  [[nodiscard]] size_t top() const { return top_; }
  [[nodiscard]] bool keeps_ties() const { return keep_ties_; }

 private:
  [[nodiscard]] size_t keep_best(const Findings& findings, std::span<Row> rows) const;

  const Scoring& scoring_;
  Thresholds thresholds_;
  std::optional<double> max_evalue_;
  size_t top_;
  Rank rank_;
  bool keep_ties_;
  bool filters_alignments_ = false;
  Need need_;
};

}  // namespace pairwave
