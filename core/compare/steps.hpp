#pragma once

#include "core/compare/batch.hpp"
#include "core/engine/prover.hpp"

namespace pairwave {

class FilterPlan;

/// What happens to a batch between its plan and its delivery. score() and examine() occupy a device.
struct Steps {
  const Selector& selector;
  const Prover& prover;
  ForEach for_each;
  FilterPlan* filters = nullptr;  ///< Without them, every pair is scored.
  bool exhaustive = false;

  /// Finds the hits of the slots in hand, or of fewer of them if memory is short. Listed pairs are ranked and examined
  /// here too, because their sequences are then still on the device.
  void score(Batch& batch, Backend& backend) const;
  /// Puts the hits in order as the batch's pairs, and drops those that scores rule out.
  void rank(Batch& batch) const;
  /// Whether examine() has anything to do.
  [[nodiscard]] bool examines() const { return selector.detail() != Detail::score || selector.masks(); }
  /// Traces the pairs that can still get a row, and applies the mask.
  void examine(Batch& batch, Backend& backend) const;
  /// Drops the pairs that this has ruled out, and finds each query's best.
  void sift(Batch& batch) const;
};

/// Without a threshold every pair has a result. Throws if one has none, because no alignment fits it or the device lost
/// it.
void require_every_pair(const Batch& batch);

}  // namespace pairwave
