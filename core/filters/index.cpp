#include "core/filters/index.hpp"

namespace pairwave {

void list_matching(const Postings& postings, size_t entries, TargetRange range, uint32_t first_target,
                   Index::Workspace& workspace, std::vector<Candidate>& found) {
  const Postings::Reader reader = postings.reader();
  const uint32_t first = std::max(first_target, range.first) - range.first;
  uint32_t* records = workspace.records.get<uint32_t>(entries);
  uint32_t* end = records;
  for (size_t k = 0; k < workspace.keys.size(); ++k) {
    const uint64_t key = workspace.keys[k];
    // A branch here would often be mispredicted.
    for (const Postings::Entry entry : workspace.buckets[k]) {
      *end = reader.record(entry);
      end += static_cast<int>(reader.matches(entry, key)) & static_cast<int>(reader.record(entry) >= first);
    }
  }

  std::vector<bool>& seen = workspace.seen;
  seen.resize(range.size());
  const size_t before = found.size();
  for (const uint32_t record : std::span(records, end)) {
    if (seen[record]) continue;
    seen[record] = true;
    found.push_back({0, range.first + record});
  }
  for (const Candidate& candidate : std::span(found).subspan(before)) seen[candidate.target - range.first] = false;
}

}  // namespace pairwave
