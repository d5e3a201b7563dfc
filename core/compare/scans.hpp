#pragma once

#include "core/compare/lead_scorer.hpp"
#include "core/compare/rectangles.hpp"
#include "core/compare/steps.hpp"

namespace pairwave {

/// The part of the cascade that needs no index: a rectangle in a cheaper mode, with relaxed scores, or in full.
class Scans {
 public:
  Scans(Batch& batch, const Steps& steps, const Selection& selection, Backend& backend, LeadScorer& scorer,
        size_t max_hits)
      : batch_(batch),
        selector_(steps.selector),
        selection_(selection),
        plan_(*steps.filters),
        backend_(backend),
        scorer_(scorer),
        max_hits_(max_hits) {}

  /// Compares the queries with every target of the range that they meet. It may throw Batch::Overflow.
  void run(std::span<const uint32_t> queries, TargetRange range);
  /// What that would take.
  [[nodiscard]] double cost(std::span<const uint32_t> queries, TargetRange range) const;
  /// How many pairs have been scored in rectangles. The scorer counts the others.
  [[nodiscard]] uint64_t scored() const { return scored_; }

 private:
  using Queries = std::vector<uint32_t>;

  void scan_group(std::span<const uint32_t> queries, TargetRange range);
  /// These three return the queries for which too many pairs pass.
  Queries scan_in_cheaper_mode(const Bound& bound, std::span<const uint32_t> queries, TargetRange range);
  Queries scan_relaxed(std::span<const uint32_t> queries, TargetRange range);
  template <class Score, class Passes>
  Queries scan_with(Score score, bool sparse, bool then_bound, std::span<const uint32_t> queries, TargetRange range,
                    Passes passes);
  std::vector<Lead> without_crowded(std::span<const Lead> leads, TargetRange range, Queries& crowded) const;
  void score_all(std::span<const uint32_t> queries, TargetRange range);

  Batch& batch_;
  const Selector& selector_;
  const Selection& selection_;
  FilterPlan& plan_;
  Backend& backend_;
  LeadScorer& scorer_;
  size_t max_hits_;
  Shape shape_ = batch_.shape.value();
  Rectangles rectangles_{batch_, plan_.for_each()};
  uint64_t scored_ = 0;
};

}  // namespace pairwave
