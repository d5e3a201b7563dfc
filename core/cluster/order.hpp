#pragma once

#include "core/cluster/collection.hpp"
#include "core/scoring/alphabet.hpp"

namespace pairwave::cluster {

/// The collection's sequences, in the order in which they are taken. It sorts on the caller's pool.
std::vector<uint32_t> in_order(const Collection& collection, const Alphabet& alphabet, ClusterOrder order);

}  // namespace pairwave::cluster
