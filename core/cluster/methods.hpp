// The ways to form clusters. Each takes sequences in order, and gives for each the place of its representative.
#pragma once

#include "core/cluster/comparer.hpp"

namespace pairwave::cluster {

/// The share of a job that forming the clusters stands for. Describing the records is the rest.
inline constexpr double kShareOfMethod = 0.95;

/// A sequence joins the best of the representatives so far that it passes with, or else becomes one.
std::vector<uint32_t> greedy(Comparer& comparer, Sequences sequences);

/// Clusters are the connected components of the pairs that pass, and the first sequence of each represents it.
std::vector<uint32_t> single_linkage(Comparer& comparer, Sequences sequences);

/// UMI-tools' rule. A sequence that is still free starts a cluster. A member of abundance a takes each free one that it
/// passes with, if that has an abundance b with a >= 2b - 1.
std::vector<uint32_t> directional(Comparer& comparer, Sequences sequences);

}  // namespace pairwave::cluster
