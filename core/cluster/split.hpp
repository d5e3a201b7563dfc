#pragma once

#include "core/cluster/clusters.hpp"

namespace pairwave::cluster {

/// Deals whole clusters to sets that should have these shares of the records, and notes each one's set in its
/// membership. It warns of a set that ends far from its share.
void split(const Collection& collection, std::span<const Fraction> shares, Clusters& clusters, const Warn& warn);

}  // namespace pairwave::cluster
