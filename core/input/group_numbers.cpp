#include "core/input/group_numbers.hpp"

#include <numeric>

namespace pairwave {

void GroupNumbers::number(Records& records, bool learns) {
  std::string key;
  for (uint32_t record = 0; record < records.size(); ++record) {
    key.clear();
    for (const size_t field : fields_) key.append(records.fields[field][record]) += '\0';
    const auto known = learns ? numbers_.try_emplace(key, numbers_.size()).first : numbers_.find(key);
    records.groups.push_back(known != numbers_.end() ? known->second : UINT32_MAX);
  }
}

Records sorted_by_group(Records records) {
  std::vector<uint32_t> order(records.size());
  std::iota(order.begin(), order.end(), 0);
  if (records.places.empty()) records.places.assign(order.begin(), order.end());
  std::ranges::stable_sort(order, {}, [&](uint32_t record) { return records.groups[record]; });
  Records sorted{.origin = records.origin};
  sorted.sequences.reserve(records.sequences.bytes().size());
  for (const uint32_t record : order) sorted.append(records, record, record + 1);
  sorted.sequences.hold();
  return sorted;
}

}  // namespace pairwave
