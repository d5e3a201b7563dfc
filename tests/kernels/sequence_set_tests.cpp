#include <thread>

#include "kernels/cuda/gpu_backend.hpp"
#include "tests/kernels/fixture.hpp"

namespace pairwave::test {
namespace {

TEST(SequenceSet, VersionChangesWithTheContent) {
  SequenceSet set = random_set(2, 20);
  const SequenceSet::Version first = set.version();
  EXPECT_EQ(set.version(), first);
  set.append(random_set(1, 20), 0, 1);
  EXPECT_NE(set.version(), first);
  set.clear();
  set.append(random_set(2, 20, 2), 0, 2);
  EXPECT_NE(set.version(), first);
  EXPECT_TRUE(first.discarded.stop_requested());
}

TEST(SequenceSet, HoldMovesWithTheContentAndEndsWithIt) {
  SequenceSet set = random_set(2, 20);
  set.hold();
  const SequenceSet::Version version = set.version();
  {
    const SequenceSet copy = set;  // NOLINT(performance-unnecessary-copy-initialization): the copy is under test.
    EXPECT_TRUE(copy.held());
    EXPECT_NE(copy.version(), version);
  }
  SequenceSet moved = std::move(set);
  set = SequenceSet();
  EXPECT_TRUE(moved.held());
  EXPECT_EQ(moved.version(), version);
  EXPECT_FALSE(version.discarded.stop_requested());
  moved = random_set(1, 20);
  EXPECT_TRUE(version.discarded.stop_requested());

  moved.hold();
  moved.append(random_set(1, 20), 0, 1);
  EXPECT_FALSE(moved.held());
}

class GpuMemory : public testing::Test {
 protected:
  void SetUp() override {
    if (!gpu_is_required() && !gpu_absence().empty()) GTEST_SKIP() << "The GPU is not tested: " << gpu_absence();
    device_ = gpu::open(0);
    set_->hold();
  }

  /// Compares a sequence with itself, on a new backend.
  void use_set() const {
    Hit pair = {1, 1, 0};
    device_->make_backend(scheme_named("lcs"), {})->score({{set_.get(), set_.get()}, {&pair, 1}}, {});
    EXPECT_EQ(pair.score, set_->length(1));
  }

  std::unique_ptr<gpu::Device> device_;
  std::unique_ptr<SequenceSet> set_ = std::make_unique<SequenceSet>(random_set(3, 100));
};

TEST_F(GpuMemory, BackendsShareOneCopyUntilTheSetIsCleared) {
  EXPECT_EQ(device_->resident_bytes(), 0U);
  use_set();
  use_set();
  EXPECT_EQ(device_->resident_bytes(), set_->bytes().size());
  set_->clear();
  EXPECT_EQ(device_->resident_bytes(), 0U);

  set_->append(random_set(2, 300, 2), 0, 2);
  use_set();
  EXPECT_EQ(device_->resident_bytes(), 0U);
  set_->hold();
  use_set();
  EXPECT_EQ(device_->resident_bytes(), set_->bytes().size());
}

TEST_F(GpuMemory, AnotherThreadDestroysTheSet) {
  use_set();
  std::thread([&] { set_.reset(); }).join();
  EXPECT_EQ(device_->resident_bytes(), 0U);
}

TEST_F(GpuMemory, SetOutlivesItsDevice) {
  use_set();
  device_ = gpu::open(0);
  use_set();
  EXPECT_EQ(device_->resident_bytes(), set_->bytes().size());
}

TEST_F(GpuMemory, SetAndDeviceEndAtOnce) {
  for (int round = 0; round < 20; ++round) {
    use_set();
    ASSERT_GT(device_->resident_bytes(), 0);
    std::jthread other([&] { set_.reset(); });
    device_.reset();
    other.join();
    // Freeing a copy twice would leave an error behind, which the next use reports.
    set_ = std::make_unique<SequenceSet>(random_set(3, 100));
    SetUp();
    ASSERT_EQ(device_->resident_bytes(), 0);
  }
}

}  // namespace
}  // namespace pairwave::test
