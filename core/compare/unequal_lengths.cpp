#include "core/compare/unequal_lengths.hpp"

namespace pairwave {

uint64_t UnequalLengths::count(const Batch& batch) {
  const Results& results = batch.results;
  const Scheme& scheme = results.scoring->scheme;
  if (scheme.mode != Mode::hamming) return 0;
  if (batch.shape && targets_.empty()) {
    for (uint32_t target = 0; target < results.targets->size(); ++target)
      targets_[results.targets->length(target)].push_back(target);
  }
  uint64_t total = 0;
  for (const Slot& slot : batch.slots) {
    if (batch.shape) {
      total += count_for(batch, slot.query);
    } else if (!scheme.can_align(results.queries->length(slot.query), results.targets->length(slot.target))) {
      ++total;
    }
  }
  return total;
}

uint64_t UnequalLengths::count_for(const Batch& batch, uint32_t query) const {
  const Results& results = batch.results;
  const Scheme& scheme = results.scoring->scheme;
  const int length = results.queries->length(query);
  if (targets_.size() == 1 && targets_.contains(length)) return 0;
  const TargetRange met = {batch.first_target(query), batch.group_of(query).last};
  uint64_t count = met.size();
  // With free ends, the targets that fit are all the longer ones, or all the shorter ones.
  const auto first = scheme.free_query.any() ? targets_.begin() : targets_.lower_bound(length);
  const auto last = scheme.free_target.any() ? targets_.end() : targets_.upper_bound(length);
  for (auto fitting = first; fitting != last; ++fitting)
    count -= std::ranges::lower_bound(fitting->second, met.last) - std::ranges::lower_bound(fitting->second, met.first);
  return count;
}

}  // namespace pairwave
