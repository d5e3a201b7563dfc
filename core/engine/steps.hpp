// What happens to a batch between its plan and its delivery. score() and align() occupy a device.
#pragma once

#include "core/engine/batch.hpp"
#include "core/engine/selector.hpp"

namespace pairwave {

class FilterPlan;

/// Finds the hits of the slots in hand, or of fewer of them if memory is short. Listed pairs are ranked and aligned
/// here too, because their sequences are then still on the device. Without filters, every pair is scored.
void score(Batch& batch, const Selector& selector, FilterPlan* filters, Backend& backend);

/// Puts the hits in order as the batch's pairs, drops those that scores rule out, and lists the rest for align().
void rank(Batch& batch, const Selector& selector);

/// Traces the listed hits, unless score() has done that already.
void align(Batch& batch, const Selector& selector, Backend& backend);

/// Drops the pairs that alignments rule out, and finds each query's best.
void sift(Batch& batch, const Selector& selector);

/// Without a threshold every pair has a result. Throws if one has none, because no alignment fits it or the device lost
/// it.
void require_every_pair(const Batch& batch);

}  // namespace pairwave
