#include "core/cluster/split.hpp"

#include <numeric>

namespace pairwave::cluster {

void split(const Collection& collection, std::span<const Fraction> shares, Clusters& clusters, const Warn& warn) {
  // Records are counted in billionths, so that equal amounts are equal.
  constexpr int64_t kOne = 1'000'000'000;
  const auto records = static_cast<int64_t>(collection.records());
  std::vector<int64_t> sizes(clusters.representatives.size());
  for (int64_t record = 0; record < records; ++record) ++sizes[clusters.of_sequence[collection.sequence_of(record)]];
  std::vector<uint32_t> order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](uint32_t cluster) { return sizes[cluster]; });

  std::vector<int64_t> lacking;
  for (const Fraction share : shares) lacking.push_back(std::llround(share.value() * kOne) * records);
  std::vector<int64_t> held(shares.size());
  for (const uint32_t cluster : order) {
    const auto set = std::ranges::max_element(lacking) - lacking.begin();
    lacking[set] -= sizes[cluster] * kOne;
    held[set] += sizes[cluster];
    clusters.representatives.memberships[cluster].split = set + 1;
  }
  for (size_t set = 0; set < shares.size(); ++set) {
    if (std::abs(lacking[set]) <= records * (kOne / 10)) continue;
    warn("set " + std::to_string(set + 1) + " of `--split` has " + std::to_string(held[set]) + " of the " +
         std::to_string(records) + " records, far from its share, because the largest cluster has " +
         std::to_string(sizes[order[0]]) + "; stricter thresholds give smaller clusters");
  }
}

}  // namespace pairwave::cluster
