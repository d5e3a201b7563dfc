#pragma once

#include "core/engine/results.hpp"
#include "core/filters/diagonals.hpp"
#include "core/filters/lead.hpp"

namespace pairwave {

/// Whether a pair with this query gains from align_between_anchors(), and can be given to it.
bool suits_anchors(const Scheme& scheme, int query_length);

/// Gives the lead's alignment in its window, or kRejected if that misses its floor. Only the stretches from one anchor
/// to the next are aligned, each with its few differences.
ScoredPair align_between_anchors(Results& results, const Lead& lead, const TargetWindow& window, Backend& backend);

}  // namespace pairwave
