#include "core/cluster/methods.hpp"

namespace pairwave::cluster {

std::vector<uint32_t> directional(Comparer& comparer, Sequences sequences) {
  constexpr uint32_t kFree = UINT32_MAX;
  const auto abundance = [&](uint32_t place) { return comparer.collection().abundances()[sequences[place]]; };
  const auto takes = [&](uint32_t member, uint32_t other) { return abundance(member) + 1 >= 2 * abundance(other); };
  std::vector<std::pair<uint32_t, uint32_t>> arrows;
  comparer.expect(kShareOfMethod);
  comparer.all(sequences, [&](std::span<const Comparer::Link> links) {
    for (const Comparer::Link& link : links) {
      if (takes(link.query, link.target)) arrows.emplace_back(link.query, link.target);
      if (takes(link.target, link.query)) arrows.emplace_back(link.target, link.query);
    }
  });
  std::ranges::sort(arrows);

  std::vector<uint32_t> chosen(sequences.size(), kFree);
  std::vector<uint32_t> members;
  for (uint32_t first = 0; first < sequences.size(); ++first) {
    if (chosen[first] == kFree) members.push_back(chosen[first] = first);
    while (!members.empty()) {
      const uint32_t member = members.back();
      members.pop_back();
      for (const auto& [from, other] :
           std::ranges::equal_range(arrows, member, {}, &std::pair<uint32_t, uint32_t>::first)) {
        if (chosen[other] != kFree) continue;
        chosen[other] = first;
        members.push_back(other);
      }
    }
  }
  return chosen;
}

}  // namespace pairwave::cluster
