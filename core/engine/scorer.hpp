// A device's work on listed pairs.
#pragma once

#include "core/engine/results.hpp"

namespace pairwave {

/// The one rule for which strand stands for a pair: that with the higher score, and the earlier one among equals.
inline bool is_better_view(const ScoredPair& a, const ScoredPair& b) {
  return a.score != b.score ? a.score > b.score : a.view < b.view;
}

/// Scores and traces pairs of one batch. Their alignments go to its results.
class Scorer {
 public:
  /// `detail` is what a traceback must give.
  Scorer(Results& results, const Selection& selection, Backend& backend, Detail detail = Detail::score)
      : results_(results), selection_(selection), backend_(backend), cigars_(detail == Detail::cigar) {}

  /// Gives the pair of each lead, with the score and the strand that stand for it, or with kRejected if that score does
  /// not pass. The favourite strand goes first, and its score is the floor for the other. With `one_pass`, the device
  /// may trace the favourite at once.
  void score(std::span<const Lead> leads, std::span<ScoredPair> pairs, bool one_pass = false) const;
  /// Traces each pair that has a score, and no alignment yet.
  void trace(std::span<ScoredPair> pairs) const;

 private:
  /// Scores the hits, and returns whether those that pass have been traced too.
  bool run(uint32_t view, std::span<Hit> hits, bool one_pass) const;

  Results& results_;
  const Selection& selection_;
  Backend& backend_;
  bool cigars_;
};

}  // namespace pairwave
