// Most buckets fit in one step of two vectors. A loop over their entries would mispredict its end for nearly every one.
#include "kernels/cpu/bucket_scan.hpp"

#include <array>
#include <bit>

#include "kernels/support/portable.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/bucket_scan.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pairwave::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr size_t kMaxLanes = 8;

/// [mask] lists the lanes that are set in the mask. Highway's Compress() has such a table too, but in Highway 1.0.3 GCC
/// copies that to the stack for each call.
constexpr auto kSetLanes = [] {
  std::array<std::array<uint8_t, kMaxLanes>, 1 << kMaxLanes> table = {};
  for (size_t mask = 0; mask < table.size(); ++mask) {
    for (size_t rest = mask, place = 0; rest != 0; rest &= rest - 1) table[mask][place++] = std::countr_zero(rest);
  }
  return table;
}();

size_t scan(std::span<const std::span<const uint32_t>> buckets, std::span<const uint64_t> keys, uint32_t check_mask,
            uint32_t first, uint32_t* records) {
  const hn::CappedTag<uint32_t, kMaxLanes> tag;
  const hn::Rebind<uint8_t, decltype(tag)> bytes;
  const auto checks = hn::Set(tag, check_mask);
  size_t count = 0;
  for (size_t k = 0; k < keys.size(); ++k) {
    const std::span<const uint32_t> bucket = buckets[k];
    const auto wanted = hn::Set(tag, static_cast<uint32_t>(keys[k]) & check_mask);
    for (size_t at = 0; at < bucket.size(); at += kBucketScanPadding) {
      const uint32_t in_bucket = (1U << lesser(bucket.size() - at, kBucketScanPadding)) - 1;
      for (size_t lane = 0; lane < kBucketScanPadding; lane += hn::Lanes(tag)) {
        const auto entries = hn::LoadU(tag, bucket.data() + at + lane);
        const auto numbers = hn::AndNot(checks, entries);
        std::array<uint8_t, sizeof(uint64_t)> agree = {};
        hn::StoreMaskBits(tag, hn::AndNot(numbers < hn::Set(tag, first), (entries & checks) == wanted), agree.data());
        const uint32_t kept = agree[0] & in_bucket >> lane;
        const auto lanes = hn::IndicesFromVec(tag, hn::PromoteTo(tag, hn::LoadU(bytes, kSetLanes[kept].data())));
        hn::StoreU(hn::TableLookupLanes(numbers, lanes), tag, records + count);
        count += std::popcount(kept);
      }
    }
  }
  return count;
}

}  // namespace pairwave::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pairwave::cpu {

HWY_EXPORT(scan);

size_t scan_buckets(std::span<const std::span<const uint32_t>> buckets, std::span<const uint64_t> keys,
                    uint32_t check_mask, uint32_t first, uint32_t* records) {
  return HWY_DYNAMIC_DISPATCH(scan)(buckets, keys, check_mask, first, records);
}

}  // namespace pairwave::cpu
#endif
