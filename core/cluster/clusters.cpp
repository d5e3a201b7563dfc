#include "core/cluster/clusters.hpp"

#include "core/cluster/methods.hpp"
#include "core/cluster/order.hpp"

namespace pairwave::cluster {

Clusters find_clusters(Comparer& comparer, ClusterMethod method, ClusterOrder order) {
  const Collection& collection = comparer.collection();
  const std::vector<uint32_t> sequences =
      comparer.context().pool().execute([&] { return in_order(collection, comparer.scoring().alphabet, order); });
  const std::vector<uint32_t> chosen = (method == ClusterMethod::greedy ? greedy : single_linkage)(comparer, sequences);

  Clusters clusters = {.of_sequence = std::vector<uint32_t>(sequences.size())};
  std::vector<Membership>& memberships = clusters.representatives.memberships;
  for (uint32_t place = 0; place < sequences.size(); ++place) {
    const uint32_t sequence = sequences[place];
    if (chosen[place] == place) {
      clusters.of_sequence[sequence] = memberships.size();
      clusters.first_records.push_back(collection.first_record(sequence));
      memberships.push_back({.represents = true});
    }
    // A representative is never later than its members.
    const uint32_t cluster = clusters.of_sequence[sequence] = clusters.of_sequence[sequences[chosen[place]]];
    memberships[cluster].cluster_size += collection.abundances()[sequence];
  }
  for (const size_t record : clusters.first_records) collection.restore(record, clusters.representatives);
  clusters.representatives.sequences.hold();
  return clusters;
}

void describe_records(Comparer& comparer, const Clusters& clusters, std::optional<Detail> detail,
                      const Consumer& consumer) {
  const Collection& collection = comparer.collection();
  // A block that is compared must keep a device busy, and one that is only printed should stay in the cache.
  constexpr size_t kPrintedBytes = size_t{1} << 21;
  const size_t most_bytes = detail ? comparer.context().memory() / 16 : kPrintedBytes;
  Records block{.origin = collection.sequences().origin};
  std::vector<PairList::Entry> pairs;
  for (size_t record = 0; record < collection.records(); block.clear(), pairs.clear()) {
    for (; record < collection.records() && block.bytes() < most_bytes; ++record) {
      const uint32_t cluster = clusters.of_sequence[collection.sequence_of(record)];
      pairs.push_back({block.size(), cluster});
      collection.restore(record, block);
      block.memberships.push_back(
          {clusters.representatives.memberships[cluster].cluster_size, clusters.first_records[cluster] == record});
    }
    comparer.expect((1 - kShareOfMethod) * block.size() / static_cast<double>(collection.records()));
    comparer.list(block, clusters.representatives, pairs, detail, consumer);
  }
}

}  // namespace pairwave::cluster
