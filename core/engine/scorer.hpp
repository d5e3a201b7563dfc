// A device's work on listed pairs.
#pragma once

#include "core/engine/reduction.hpp"
#include "core/engine/results.hpp"
#include "core/filters/lead.hpp"
#include "core/system/for_each.hpp"

namespace pairwave {

/// Scores and traces pairs of one batch. Their alignments go to its results.
class Scorer {
 public:
  /// `detail` is what a traceback must give.
  Scorer(Results& results, const Selection& selection, Backend& backend, Detail detail = Detail::score)
      : results_(results), selection_(selection), backend_(backend), detail_(detail) {}

  /// Gives the pair of each lead, with the score and the view that stand for it, or with kRejected if that score does
  /// not pass. The favourite goes first, and its score is the floor for its rivals. With `one_pass`, the device
  /// may trace the favourite at once.
  void score(std::span<const Lead> leads, std::span<ScoredPair> pairs, bool one_pass = false) const;
  /// The same for a scoring that suits a PieceLocator, which first narrows the leads to windows and bands.
  void score_in_windows(std::span<const Lead> leads, std::span<ScoredPair> pairs, const ForEach& for_each) const;

  /// Traces each pair that has a score, and no alignment yet.
  void trace(std::span<ScoredPair> pairs) const;

 private:
  /// Gives the leads their windows. With `guess`, it first raises their floors to what they are likely to reach.
  void locate(std::span<Lead> leads, bool guess, const ForEach& for_each) const;
  /// Scores the hits, and returns whether those that pass have been traced too.
  bool run(const List& list, bool one_pass) const;
  /// Whether a view of the lead could beat what its pair has so far.
  [[nodiscard]] bool could_win(const Lead& lead, uint32_t view, const ScoredPair& so_far) const;

  Results& results_;
  const Selection& selection_;
  Backend& backend_;
  Detail detail_;
};

}  // namespace pairwave
