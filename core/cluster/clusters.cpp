#include "core/cluster/clusters.hpp"

#include <numeric>

#include "core/cluster/methods.hpp"
#include "core/cluster/order.hpp"
#include "core/filters/index.hpp"

namespace pairwave::cluster {
namespace {

/// Then dereplicating has done all the work.
bool only_equal_sequences_pass(const Comparer& comparer) {
  const Scoring& scoring = comparer.scoring();
  return comparer.thresholds().max_distance == 0 && scoring.scheme.end_to_end() && !scoring.both_strands() &&
         wildcards_of(scoring.scheme) == 0 && !comparer.context().options().exhaustive;
}

std::vector<uint32_t> each_alone(Comparer& /*comparer*/, Sequences sequences) {
  std::vector<uint32_t> places(sequences.size());
  std::iota(places.begin(), places.end(), 0);
  return places;
}

/// The engine wants each group in one piece, and the order matters only within a group.
template <class Form>
std::vector<uint32_t> form_in_groups(Form form, Comparer& comparer, Sequences sequences) {
  const std::vector<uint32_t>& groups = comparer.collection().sequences().groups;
  if (groups.empty()) return form(comparer, sequences);
  std::vector<std::pair<uint32_t, uint32_t>> places(sequences.size());
  for (uint32_t place = 0; place < places.size(); ++place) places[place] = {groups[sequences[place]], place};
  std::ranges::sort(places);
  std::vector<uint32_t> grouped(places.size());
  std::ranges::transform(places, grouped.begin(), [&](const auto& entry) { return sequences[entry.second]; });
  std::vector<uint32_t> chosen(places.size());
  for (size_t k = 0; const uint32_t representative : form(comparer, grouped))
    chosen[places[k++].second] = places[representative].second;
  return chosen;
}

/// `chosen` has the place of each sequence's representative.
Clusters numbered(const Collection& collection, Sequences sequences, std::span<const uint32_t> chosen) {
  Clusters clusters = {.of_sequence = std::vector<uint32_t>(sequences.size()),
                       .represents = std::vector<bool>(sequences.size())};
  std::vector<uint32_t> representatives;
  for (uint32_t place = 0; place < sequences.size(); ++place) {
    if (chosen[place] != place) continue;
    clusters.of_sequence[sequences[place]] = representatives.size();
    clusters.represents[sequences[place]] = true;
    representatives.push_back(sequences[place]);
  }
  for (uint32_t place = 0; place < sequences.size(); ++place) {
    if (chosen[place] != place) clusters.of_sequence[sequences[place]] = clusters.of_sequence[sequences[chosen[place]]];
  }
  clusters.representatives = collection.first_records(representatives);
  std::vector<Membership>& memberships = clusters.representatives.memberships;
  memberships.assign(representatives.size(), {.represents = true});
  for (uint32_t sequence = 0; sequence < sequences.size(); ++sequence) {
    memberships[clusters.of_sequence[sequence]].cluster_size += collection.abundances()[sequence];
  }
  return clusters;
}

void use_names_of_representatives(const Clusters& clusters, std::span<const PairList::Entry> pairs, Records& block) {
  StringList names;
  for (const auto [record, cluster] : pairs) {
    names.add(block.memberships[record].represents ? clusters.representatives.names[cluster] : block.names[record]);
  }
  block.names = std::move(names);
}

}  // namespace

Clusters find_clusters(Comparer& comparer, ClusterMethod method, ClusterOrder order) {
  return comparer.context().pool().execute([&] {
    const std::vector<uint32_t> sequences = in_order(comparer.collection(), comparer.scoring().alphabet, order);
    auto* form = method == ClusterMethod::greedy   ? greedy
                 : method == ClusterMethod::single ? single_linkage
                                                   : directional;
    if (only_equal_sequences_pass(comparer)) form = each_alone;
    Clusters clusters = numbered(comparer.collection(), sequences, form_in_groups(form, comparer, sequences));
    clusters.representatives.add_readings(comparer.scoring(), Side::target);
    return clusters;
  });
}

void describe_records(Comparer& comparer, const Clusters& clusters, std::optional<Detail> detail,
                      const Consumer& consumer) {
  const Collection& collection = comparer.collection();
  // A block that is compared must keep a device busy, and one that is only printed should stay in the cache.
  constexpr size_t kPrintedBytes = size_t{1} << 22;
  constexpr size_t kBytesPerPair = 64;
  const size_t most_bytes = detail ? comparer.context().memory() / 16 : kPrintedBytes;
  Records block;
  std::vector<bool> begun(clusters.representatives.size());
  std::vector<PairList::Entry> pairs;
  for (size_t first = 0, last = 0; first < collection.records(); first = last) {
    for (size_t bytes = 0; last < collection.records() && bytes < most_bytes; ++last)
      bytes += collection.bytes_of(last) + kBytesPerPair;
    collection.restore(first, last, block);
    pairs.resize(block.size());
    block.memberships.resize(block.size());
    for (uint32_t k = 0; k < block.size(); ++k) {
      const uint32_t sequence = collection.sequence_of(first + k);
      pairs[k] = {k, clusters.of_sequence[sequence]};
      block.memberships[k] = {clusters.representatives.memberships[pairs[k].target].cluster_size,
                              clusters.represents[sequence] && collection.is_first_of_its_sequence(first + k),
                              !begun[pairs[k].target], clusters.representatives.memberships[pairs[k].target].split};
      begun[pairs[k].target] = true;
    }
    if (clusters.renamed) use_names_of_representatives(clusters, pairs, block);
    comparer.expect((1 - kShareOfMethod) * block.size() / static_cast<double>(collection.records()));
    comparer.list(block, clusters.representatives, pairs, detail, consumer);
  }
}

}  // namespace pairwave::cluster
