#pragma once

#include <cstdint>
#include <span>

namespace pairwave::cpu {

/// So many entries past the end of a bucket may be read, and so many past the last record may be written.
inline constexpr size_t kBucketScanPadding = 16;

/// An entry of a hash table has a record's number in its low bits, and a key's bits under `check_mask`. This writes the
/// records from `first` on of the entries that agree with their bucket's key, and returns how many those are.
size_t scan_buckets(std::span<const std::span<const uint32_t>> buckets, std::span<const uint64_t> keys,
                    uint32_t check_mask, uint32_t first, uint32_t* records);

}  // namespace pairwave::cpu
