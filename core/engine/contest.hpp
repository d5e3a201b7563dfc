#pragma once

#include "core/engine/prover.hpp"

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

  /// The rank of the bar, if the field has one.
  [[nodiscard]] std::optional<float> rank_to_reach(const Field& field) const;
  [[nodiscard]] bool could_lead(const Field& field, const Lead& lead) const;

 private:
  void score_round(std::span<Field*> fields, size_t size) const;
  void prove_round(std::span<Field*> fields, size_t size) const;
  void settle(Field& field) const;
  [[nodiscard]] const ScoredPair* bar(const Field& field) const;
  [[nodiscard]] bool all_count(std::span<const ScoredPair> pairs) const;
  /// Whether a pair still matters, given the bar.
  [[nodiscard]] bool survives(const ScoredPair& pair, const ScoredPair& bar) const {
    return selector_.needs_ties() ? !selector_.outranks(results_, bar, pair) : !selector_.precedes(results_, bar, pair);
  }

  Results& results_;
  const Selector& selector_;
  const Prover& prover_;
  Backend& backend_;
  Score score_;
};

}  // namespace pairwave
