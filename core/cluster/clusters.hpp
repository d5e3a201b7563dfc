// The way into clustering. It is a consumer of the engine, and gives results in the engine's form.
#pragma once

#include "core/cluster/comparer.hpp"

namespace pairwave::cluster {

struct Clusters {
  Records representatives;            ///< The first record of each cluster's first sequence, with its membership.
  std::vector<uint32_t> of_sequence;  ///< The cluster of each of the collection's sequences.
  std::vector<bool> represents;       ///< Whether each of them is its cluster's first.
  bool renamed = false;               ///< Some representatives no longer have the names of their records.
};

Clusters find_clusters(Comparer& comparer, ClusterMethod method, ClusterOrder order);

/// Gives each record, in order, as the query of a pair with its representative. Without a detail, the results have no
/// scores.
void describe_records(Comparer& comparer, const Clusters& clusters, std::optional<Detail> detail,
                      const Consumer& consumer);

}  // namespace pairwave::cluster
