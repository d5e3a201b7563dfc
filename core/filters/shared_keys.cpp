#include "core/filters/shared_keys.hpp"

#include <atomic>
#include <utility>

namespace pairwave {
namespace {

uint32_t bit_of(size_t bucket) { return 1U << bucket % 32; }

}  // namespace

SharedKeys::SharedKeys(const Postings& postings, uint32_t records, const ForEach& for_each)
    : postings_(postings), words_(records, 0) {
  constexpr size_t kTasks = 64;
  constexpr int kComparedBits = 12;
  const Postings::Reader reader = postings.reader();
  for_each(kTasks, [&](size_t task) {
    // The last bucket that had an entry with these check bits.
    std::vector<size_t> seen_in(size_t{1} << kComparedBits, SIZE_MAX);
    const size_t last = postings.buckets() * (task + 1) / kTasks;
    for (size_t bucket = postings.buckets() * task / kTasks; bucket < last; ++bucket) {
      const std::span<const Postings::Entry> entries = postings.bucket(bucket);
      for (size_t k = entries.size(); k-- > 0;) {
        const Postings::Entry entry = entries[k];
        if (std::exchange(seen_in[(entry & reader.check_mask) >> (32 - kComparedBits)], bucket) != bucket) continue;
        std::atomic_ref(words_[reader.record(entry)]).fetch_or(bit_of(bucket), std::memory_order_relaxed);
      }
    }
  });
}

void SharedKeys::sift(uint32_t record, Buffer<uint64_t>& keys) const {
  const uint32_t word = words_[record];
  size_t kept = 0;
  for (const uint64_t key : keys) {
    keys[kept] = key;
    // A branch here would often be mispredicted.
    kept += (word & bit_of(postings_.bucket_of(key))) != 0 ? 1 : 0;
  }
  keys.resize(kept);
}

}  // namespace pairwave
