#include "core/filters/index.hpp"

#include "kernels/cpu/bucket_scan.hpp"

namespace pairwave {

bool list_matching(const Postings& postings, TargetRange range, const Index::Query& query, Index::LookUp& look_up,
                   Index::Workspace& workspace, std::vector<Candidate>& found) {
  const size_t entries = postings.find(look_up.keys, look_up.buckets);
  if (entries > query.budget) return false;
  const uint32_t first = std::max(query.first_target, range.first) - range.first;
  uint32_t* records = workspace.records.get<uint32_t>(entries + cpu::kBucketScanPadding);
  const size_t count = cpu::scan_buckets(look_up.buckets, look_up.keys, postings.reader().check_mask, first, records);

  std::vector<bool>& seen = workspace.seen;
  seen.resize(range.size());
  const size_t before = found.size();
  for (const uint32_t record : std::span(records, count)) {
    if (seen[record]) continue;
    seen[record] = true;
    found.push_back({0, range.first + record});
  }
  for (const Candidate& candidate : std::span(found).subspan(before)) seen[candidate.target - range.first] = false;
  return true;
}

}  // namespace pairwave
