#pragma once

#include "core/filters/edit_limit.hpp"
#include "core/filters/index.hpp"
#include "core/filters/scorer.hpp"

namespace pairwave {

/// Finds each query's top pairs with few scores and tracebacks. The most promising candidates go first, in rounds of
/// growing size. Once a query has its top, the last of those is the bar, and a candidate that cannot beat it is
/// dropped.
class Contest {
 public:
  struct Leader {
    ScoredPair pair;
    bool proven;  ///< It is known to pass every threshold.
  };
  /// One query's part.
  struct Field {
    uint32_t query = 0;
    std::vector<Candidate> waiting;  ///< The most promising is last.
    std::vector<Leader> leaders;     ///< Best first.
  };

  Contest(const Results& results, const Selector& selector, const EditLimit& limit, Scorer& scorer)
      : results_(results), selector_(selector), limit_(limit), scorer_(scorer) {}

  /// Goes on until no candidate waits. The leaders then include every pair that belongs to the top.
  void run(std::span<Field> fields);
  /// Enters a pair that has its score already.
  void enter(Field& field, const ScoredPair& pair) const {
    field.leaders.push_back({pair, !selector_.reads_alignments()});
  }

  /// The rank of the bar, if the field has one.
  [[nodiscard]] std::optional<float> rank_to_reach(const Field& field) const;
  [[nodiscard]] bool could_lead(const Field& field, const Candidate& candidate) const;

 private:
  void score_round(std::span<Field*> fields, size_t size);
  void trace_round(std::span<Field*> fields, size_t size) const;
  void settle(Field& field) const;
  [[nodiscard]] const ScoredPair* bar(const Field& field) const;
  /// Whether a pair still matters, given the bar.
  [[nodiscard]] bool survives(const ScoredPair& pair, const ScoredPair& bar) const {
    return selector_.needs_ties() ? !selector_.outranks(results_, bar, pair) : !selector_.precedes(results_, bar, pair);
  }

  const Results& results_;
  const Selector& selector_;
  const EditLimit& limit_;
  Scorer& scorer_;
};

}  // namespace pairwave
