// Most buckets fit in one vector. A loop over their entries would mispredict its end for nearly every one.
#include "kernels/cpu/bucket_scan.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/bucket_scan.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pairwave::cpu::HWY_NAMESPACE {

size_t scan(std::span<const std::span<const uint32_t>> buckets, std::span<const uint64_t> keys, uint32_t check_mask,
            uint32_t first, uint32_t* records) {
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::CappedTag<uint32_t, kBucketScanPadding> tag;
  const auto checks = hn::Set(tag, check_mask);
  size_t count = 0;
  for (size_t k = 0; k < keys.size(); ++k) {
    const std::span<const uint32_t> bucket = buckets[k];
    const auto wanted = hn::Set(tag, static_cast<uint32_t>(keys[k]) & check_mask);
    for (size_t at = 0; at < bucket.size(); at += hn::Lanes(tag)) {
      const auto entries = hn::LoadU(tag, bucket.data() + at);
      const auto numbers = hn::AndNot(checks, entries);
      const auto agree =
          hn::And((entries & checks) == wanted, hn::FirstN(tag, HWY_MIN(bucket.size() - at, hn::Lanes(tag))));
      const auto kept = hn::AndNot(numbers < hn::Set(tag, first), agree);
      // CompressStore() would be shorter, but AMD's Zen 4 runs it in microcode.
      hn::StoreU(hn::Compress(numbers, kept), tag, records + count);
      count += hn::CountTrue(tag, kept);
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
