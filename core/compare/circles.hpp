// Long DNA against targets that are circles, or may be. Exact pieces name the few strands and rotations that can reach
// a score, so the time follows the differences.
#pragma once

#include "core/engine/selector.hpp"
#include "core/filters/lead.hpp"
#include "core/system/for_each.hpp"

namespace pairwave {

/// Whether the pairs of these records go through score_on_circles().
bool seeks_rotations(const Compared& compared);

/// The rule of Topology::either, for a pair's best linear and best circular alignment.
bool prefers_circle(const Result& circular, const Result& linear);

/// Gives each pair its best view, or kRejected if it does not pass the selector's scores. Some are traced on the way.
/// Without `filters`, every view is filled whole.
void score_on_circles(Results& results, std::span<const Lead> leads, const Selector& selector, Backend& backend,
                      const ForEach& for_each, bool filters);

}  // namespace pairwave
