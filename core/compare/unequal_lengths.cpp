#include "core/compare/unequal_lengths.hpp"

namespace pairwave {

uint64_t UnequalLengths::count(const Batch& batch) {
  const Results& results = batch.results;
  const Scheme& scheme = results.scoring->scheme;
  if (scheme.mode != Mode::hamming) return 0;
  if (batch.shape && !std::exchange(started_, true)) {
    for (const int length : results.targets->sequences.lengths()) ++targets_[length];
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

uint64_t UnequalLengths::count_for(const Batch& batch, uint32_t query) {
  const Results& results = batch.results;
  const Scheme& scheme = results.scoring->scheme;
  const int length = results.queries->length(query);
  for (; first_target_ < batch.first_target(query); ++first_target_) --targets_[results.targets->length(first_target_)];
  uint64_t count = results.targets->size() - first_target_;
  // With free ends, the targets that fit are all the longer ones, or all the shorter ones.
  const auto first = scheme.free_query.any() ? targets_.begin() : targets_.lower_bound(length);
  const auto last = scheme.free_target.any() ? targets_.end() : targets_.upper_bound(length);
  for (auto fitting = first; fitting != last; ++fitting) count -= fitting->second;
  return count;
}

}  // namespace pairwave
