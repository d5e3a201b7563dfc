// A counting sort in two levels. Keys first go to one of a few hundred partitions, and then each partition is sorted
// into its buckets while it is in the cache. Scattering straight into buckets would miss the cache for every key.
#include "core/filters/postings.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "kernels/cpu/bucket_scan.hpp"
#include "kernels/support/portable.hpp"
#include "kernels/support/prefetch.hpp"

namespace pairwave {
namespace {

constexpr int kMinPartitionBits = 8;
constexpr int kMaxInnerBits = 16;
constexpr size_t kMaxTasks = 64;

int bits_for(size_t count) { return std::bit_width(count); }

}  // namespace

Postings::Postings(uint32_t records, size_t expected_keys, bool checked, const KeysOf& keys_of, const ForEach& for_each)
    : bucket_bits_(std::max(kMinPartitionBits, bits_for(expected_keys / (checked ? 8 : 4)))),
      check_mask_(checked ? static_cast<Entry>(UINT64_MAX << bits_for(records)) : 0) {
  const int inner_bits = std::min(kMaxInnerBits, bucket_bits_ - kMinPartitionBits);
  const size_t inner_buckets = size_t{1} << inner_bits;
  const size_t partitions = size_t{1} << (bucket_bits_ - inner_bits);
  const size_t tasks = clamped<size_t>(records, 1, kMaxTasks);

  std::vector<std::vector<uint32_t>> places(tasks, std::vector<uint32_t>(partitions));
  const auto for_each_key = [&](auto visit) {
    for_each(tasks, [&](size_t task) {
      Buffer<uint64_t> keys;
      uint32_t* own = places[task].data();
      for (auto record = static_cast<uint32_t>(records * task / tasks); record < records * (task + 1) / tasks;
           ++record) {
        keys_of(record, keys);
        for (const uint64_t key : keys) visit(own[bucket_of(key) >> inner_bits]++, key, record);
      }
    });
  };
  for_each_key([](auto... /*only counted*/) {});

  std::vector<uint32_t> edges = {0};
  for (size_t partition = 0; partition < partitions; ++partition) {
    uint32_t total = edges.back();
    for (std::vector<uint32_t>& own : places) total += std::exchange(own[partition], total);
    edges.push_back(total);
  }
  entries_.resize(edges.back() + cpu::kBucketScanPadding);
  std::ranges::fill(std::span(entries_).last(cpu::kBucketScanPadding), 0);
  Buffer<uint16_t> inner(edges.back());
  for_each_key([&](uint32_t place, uint64_t key, uint32_t record) {
    entries_[place] = (static_cast<Entry>(key) & check_mask_) | record;
    inner[place] = static_cast<uint16_t>(bucket_of(key) & (inner_buckets - 1));
  });

  starts_.resize(partitions * inner_buckets + 1);
  starts_.back() = edges.back();
  for_each(kMaxTasks, [&](size_t task) {
    Buffer<Entry> unsorted;
    for (size_t partition = task; partition < partitions; partition += kMaxTasks) {
      const uint32_t first = edges[partition];
      const uint32_t last = edges[partition + 1];
      const std::span<uint32_t> ends(&starts_[partition * inner_buckets], inner_buckets);
      std::ranges::fill(ends, 0);
      for (uint32_t k = first; k < last; ++k) ++ends[inner[k]];
      uint32_t total = first;
      for (uint32_t& end : ends) end = total += end;
      // Filling each bucket from its end keeps the records in order, and leaves its start behind.
      unsorted.assign(entries_.begin() + first, entries_.begin() + last);
      for (uint32_t k = last; k-- > first;) entries_[--ends[inner[k]]] = unsorted[k - first];
    }
  });
}

void Postings::prefetch_places(std::span<const uint64_t> keys) const {
  for (const uint64_t key : keys) touch(&starts_[bucket_of(key)]);
}

void Postings::prefetch_buckets(std::span<const uint64_t> keys) const {
  for (const uint64_t key : keys) {
    const Entry* start = entries_.data() + starts_[bucket_of(key)];
    touch(start);
    touch(start + cpu::kBucketScanPadding - 1);
  }
}

std::vector<std::span<const Postings::Entry>> Postings::crowded(size_t entries) const {
  std::vector<std::span<const Entry>> found;
  for (size_t number = 0; number < buckets(); ++number) {
    if (bucket(number).size() >= entries) found.push_back(bucket(number));
  }
  return found;
}

size_t Postings::find(std::span<const uint64_t> keys, std::vector<std::span<const Entry>>& buckets) const {
  buckets.resize(keys.size());
  size_t total = 0;
  for (size_t k = 0; k < keys.size(); ++k) {
    buckets[k] = bucket(bucket_of(keys[k]));
    total += buckets[k].size();
  }
  return total;
}

}  // namespace pairwave
