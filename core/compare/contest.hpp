#pragma once

#include "core/engine/prover.hpp"
#include "core/filters/finder.hpp"

namespace pairwave {

/// Finds each query's top pairs with few scores and proofs. The most promising leads go first, in rounds of growing
/// size. Once a query has its top, the last of those is the bar, and a lead that cannot beat it is dropped.
class Contest {
 public:
  /// One query's part.
  struct Field {
    uint32_t query = 0;
    std::vector<Lead> waiting;        ///< The most promising is last.
    std::vector<ScoredPair> leaders;  ///< Best first.
  };
  /// Gives the pairs of those leads whose scores pass, in order.
  using Score = std::function<Buffer<ScoredPair>(std::vector<Lead>)>;

  /// It needs `score` only if there are leads.
  Contest(Results& results, const Selector& selector, const Prover& prover, Backend& backend, Score score = {})
      : results_(results), selector_(selector), prover_(prover), backend_(backend), score_(std::move(score)) {}

  /// Goes on until no lead waits. The leaders then include every pair that belongs to the top.
  void run(std::span<Field> fields) const;

  [[nodiscard]] std::optional<Bar> bar_of(const Field& field) const;
  [[nodiscard]] bool could_lead(const Field& field, const Lead& lead) const;

 private:
  void score_round(std::span<Field*> fields, size_t size) const;
  void prove_round(std::span<Field*> fields, size_t size) const;
  void settle(Field& field) const;
  /// The last of the top, once those are known to pass.
  [[nodiscard]] const ScoredPair* last_of_top(const Field& field) const;
  /// How many of the first leaders are known to pass, up to the most that matter.
  [[nodiscard]] size_t proven_leaders(const Field& field) const;
  [[nodiscard]] bool wants_tie(const Field& field) const {
    return field.leaders.size() < places() || proven_leaders(field) < places();
  }
  /// The top, and the ties that matter.
  [[nodiscard]] size_t places() const { return selector_.top() + selector_.ties_needed(); }

  Results& results_;
  const Selector& selector_;
  const Prover& prover_;
  Backend& backend_;
  Score score_;
};

}  // namespace pairwave
