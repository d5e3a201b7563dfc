#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <random>

#include "kernels/cpu/bucket_scan.hpp"

namespace pairwave::test {
namespace {

TEST(BucketScan, KeepsTheAgreeingRecordsInOrderOnEveryVectorUnit) {
  constexpr uint32_t kCheckMask = 1U << 31;
  constexpr uint32_t kRecords = 1000;
  constexpr uint32_t kFirst = 200;
  constexpr size_t kBuckets = 400;
  constexpr size_t kLargestBucket = 3 * cpu::kBucketScanPadding + 1;
  std::mt19937_64 random(3);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must be repeatable.
  // The entries beyond a bucket's end agree as often as its own.
  std::vector<uint32_t> entries(kBuckets + kLargestBucket + cpu::kBucketScanPadding);
  for (uint32_t& entry : entries) entry = (random() & kCheckMask) | random() % kRecords;

  std::vector<std::span<const uint32_t>> buckets;
  std::vector<uint64_t> keys;
  std::vector<uint32_t> expected;
  for (size_t k = 0; k < kBuckets; ++k) {
    const uint64_t key = keys.emplace_back(random());
    for (const uint32_t entry : buckets.emplace_back(entries.data() + k, k % (kLargestBucket + 1))) {
      const uint32_t record = entry & ~kCheckMask;
      if ((entry & kCheckMask) == (key & kCheckMask) && record >= kFirst) expected.push_back(record);
    }
  }

  hwy::SetSupportedTargetsForTest(0);
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    std::vector<uint32_t> records(expected.size() + cpu::kBucketScanPadding);
    records.resize(cpu::scan_buckets(buckets, keys, kCheckMask, kFirst, records.data()));
    EXPECT_EQ(records, expected) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace pairwave::test
