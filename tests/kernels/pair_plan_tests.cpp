// Sharing out threads and memory among listed pairs is the host's work, so it needs no GPU.
#include <set>

#include "kernels/cuda/pair_plan.hpp"
#include "kernels/cuda/tuning.hpp"
#include "tests/kernels/fixture.hpp"

namespace pairwave::test {
namespace {

constexpr int kProcessors = 132;

/// Pairs from reads to genomes, in narrow bands and wide ones. A plan reads no symbol.
struct MixedList {
  MixedList() {
    std::mt19937 random(2);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must be repeatable.
    const auto up_to = [&](int most) { return 1 + static_cast<int>(random() % most); };
    for (uint32_t index = 0; index < 900; ++index) {
      const int m = up_to(100 << index % 10);
      pairs.push_back({nullptr, nullptr, m, m + up_to(50), kRejected});
      orders.push_back({index, m - up_to(1 + m / up_to(30)) + 1});
    }
  }

  std::vector<Pair> pairs;
  std::vector<gpu::Order> orders;
};

void expect_each_strip_once(const gpu::PairPlan& plan) {
  std::vector<int> strips(plan.pairs.size());
  std::vector<int> reporters(plan.progress_count);
  for (const gpu::BlockWork& block : plan.blocks) {
    const gpu::PairWork& work = plan.pairs[block.first_pair];
    const int count = block.strip >= 0 ? 1 : work.tiling.strips;
    for (int k = 0; k < block.count; ++k) {
      strips[block.first_pair + k] += block.strip >= 0 ? 1 : plan.pairs[block.first_pair + k].tiling.strips;
      EXPECT_EQ(plan.pairs[block.first_pair + k].team, work.team);
    }
    EXPECT_LE(block.count * work.team, plan.threads);
    if (block.strip == gpu::BlockWork::kAllStrips) continue;
    EXPECT_EQ(block.count, 1);
    EXPECT_EQ(work.team, block.strip >= 0 ? gpu::kBlock : gpu::kWarp);
    for (int k = 0; k < count; ++k) ++reporters.at(block.progress + k);
  }
  EXPECT_TRUE(std::ranges::equal(strips, plan.pairs, {}, {}, &gpu::PairWork::last_strip));
  EXPECT_EQ(std::ranges::count(reporters, 1), std::ssize(reporters));
}

TEST(PairPlans, KeepEachBlockShortUnderAWatchdog) {
  constexpr double kCellsPerProcessor = 1e7;
  for (const double launch_cells : {kCellsPerProcessor * kProcessors, double{INFINITY}}) {
    MixedList list;
    const gpu::PairPlanner planner(scheme_named("global"), kProcessors, false, launch_cells);
    planner.share_threads(list.pairs, list.orders, 0);
    gpu::PairPlan plan;
    planner.plan(list.pairs, list.orders, false, SIZE_MAX, plan);
    expect_each_strip_once(plan);
    const auto is_long = [&](const gpu::BlockWork& block) {
      return block.strip < 0 && plan.pairs[block.first_pair].tiling.cells() > 2 * kCellsPerProcessor;
    };
    EXPECT_EQ(std::ranges::any_of(plan.blocks, is_long), std::isinf(launch_cells));
  }
}

TEST(PairPlans, GiveEachStripOneTeamAndItsOwnPlaceToReport) {
  MixedList list;
  const gpu::PairPlanner planner(scheme_named("global"), kProcessors, false);
  planner.share_threads(list.pairs, list.orders, 0);
  gpu::PairPlan plan;
  std::set<int> layouts;
  // The first launch has them all, and the others are cut by their memory.
  for (const size_t budget : {SIZE_MAX, size_t{4} << 20}) {
    for (std::span<const gpu::Order> left = list.orders; !left.empty(); left = left.subspan(plan.pairs.size())) {
      planner.plan(list.pairs, left, false, budget, plan);
      expect_each_strip_once(plan);
      for (const gpu::BlockWork& block : plan.blocks) layouts.insert(std::min(block.strip, 0));
    }
  }
  EXPECT_EQ(layouts, std::set({gpu::BlockWork::kStripsInTurn, gpu::BlockWork::kAllStrips, 0}));
}

TEST(PairPlans, RecordsThatAreSaidToFitDoSoWithAnyThreads) {
  const MixedList list;
  const gpu::PairPlanner planner(scheme_named("global"), kProcessors, false);
  gpu::PairPlan plan;
  for (gpu::Order order : list.orders) {
    for (order.threads = 1; order.threads <= 2 * gpu::kBlock; order.threads *= 2) {
      planner.plan(list.pairs, {&order, 1}, true, SIZE_MAX, plan);
      EXPECT_FALSE(planner.records_fit(list.pairs[order.index], order.steps, plan.scratch_bytes - 1));
    }
  }
}

}  // namespace
}  // namespace pairwave::test
