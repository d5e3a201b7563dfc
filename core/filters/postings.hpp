#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "core/system/for_each.hpp"
#include "kernels/support/buffer.hpp"

namespace pairwave {

/// A hash table from keys to the records that have them, built once. It stores no keys, only a few check bits of each,
/// so a look-up may yield records that lack the key. It never misses one.
class Postings {
 public:
  /// A record's number in the low bits, and check bits above.
  using Entry = uint32_t;
  /// Takes entries apart. It is a value, so that a loop can keep it in a register.
  struct Reader {
    Entry check_mask;

    [[nodiscard]] bool matches(Entry entry, uint64_t key) const { return ((entry ^ key) & check_mask) == 0; }
    [[nodiscard]] uint32_t record(Entry entry) const { return entry & ~check_mask; }
  };
  /// Replaces `keys` with those of a record. All of their bits must be well mixed.
  using KeysOf = std::function<void(uint32_t record, Buffer<uint64_t>& keys)>;

  /// What a key takes while the table is built, at most.
  static constexpr size_t kBytesPerKey = 8;
  static constexpr size_t kMaxKeys = size_t{1} << 30;

  /// With `checked`, buckets are shared by more keys, and the entries that fail Reader::matches() must be skipped.
  Postings(uint32_t records, size_t expected_keys, bool checked, const KeysOf& keys_of, const ForEach& for_each);

  /// Replaces `buckets` with those of the keys, and returns the sum of their sizes. In each, the records ascend.
  size_t find(std::span<const uint64_t> keys, std::vector<std::span<const Entry>>& buckets) const;
  /// These two bring a later find() into the cache. The second needs what the first has fetched.
  void prefetch_places(std::span<const uint64_t> keys) const;
  void prefetch_buckets(std::span<const uint64_t> keys) const;
  /// The buckets that have at least so many entries.
  [[nodiscard]] std::vector<std::span<const Entry>> crowded(size_t entries) const;
  [[nodiscard]] Reader reader() const { return {check_mask_}; }

  [[nodiscard]] size_t buckets() const { return starts_.size() - 1; }
  [[nodiscard]] size_t bucket_of(uint64_t key) const { return key >> (64 - bucket_bits_); }
  [[nodiscard]] std::span<const Entry> bucket(size_t number) const {
    return {entries_.data() + starts_[number], entries_.data() + starts_[number + 1]};
  }

 private:
  int bucket_bits_;
  Entry check_mask_;
  Buffer<uint32_t> starts_;
  Buffer<Entry> entries_;
};

/// Spreads a number's information over all bits, by the finaliser of SplitMix64.
constexpr uint64_t mixed(uint64_t value) {
  value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
  value = (value ^ value >> 27) * 0x94d049bb133111eb;
  return value ^ value >> 31;
}

}  // namespace pairwave
