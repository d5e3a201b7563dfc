#pragma once

#include "core/compare/filter_plan.hpp"
#include "core/engine/scorer.hpp"
#include "core/engine/selector.hpp"

namespace pairwave {

/// Runs the kernels on the leads that a batch's filters have given.
class LeadScorer {
 public:
  LeadScorer(Results& results, const Selector& selector, const Selection& selection, const FilterPlan& plan,
             Backend& backend)
      : results_(results), selector_(selector), selection_(selection), plan_(plan), backend_(backend) {}

  /// Drops the leads that fail the bound, if there is one.
  void apply_bound(std::vector<Lead>& leads) const;
  /// Gives the pairs whose scores pass, in order.
  Buffer<ScoredPair> score(std::vector<Lead> leads);
  /// Does both.
  Buffer<ScoredPair> bound_and_score(std::vector<Lead> leads) {
    apply_bound(leads);
    return score(std::move(leads));
  }

  /// How many pairs have reached the kernels of the chosen mode.
  [[nodiscard]] uint64_t scored() const { return scored_; }

 private:
  void drop_needless(std::vector<Lead>& leads) const;
  using Score = std::function<void(std::span<Lead>, std::span<ScoredPair>)>;

  /// Returns how many pairs score() got. Of a query's targets that are twins, it gets only the first.
  size_t without_twins(std::span<Lead> leads, std::span<ScoredPair> pairs, const Score& score) const;

  Results& results_;
  const Selector& selector_;
  const Selection& selection_;
  const FilterPlan& plan_;
  Backend& backend_;
  uint64_t scored_ = 0;
};

}  // namespace pairwave
