// Planning bundles is the host's work, so it needs no GPU.
#include <numeric>

#include "kernels/cuda/bundle_plan.hpp"
#include "tests/kernels/fixture.hpp"

namespace pairwave::test {
namespace {

/// Queries of ragged lengths, each with some targets and a floor that it can reach. A plan reads no symbol.
std::vector<Pair> ragged_list(const Scheme& scheme, int most_targets) {
  static const std::array<uint8_t, 400> kQueries = {};
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must be repeatable.
  const auto up_to = [&](int most) { return 1 + static_cast<int>(random() % most); };
  std::vector<Pair> pairs;
  for (const uint8_t& query : kQueries) {
    const int m = up_to(4000);
    for (int targets = up_to(most_targets); targets > 0; --targets) {
      const int n = up_to(targets % 7 == 0 ? 40000 : 3000);
      pairs.push_back({&query, nullptr, m, n, static_cast<int>(score_ceiling(scheme, m, n, up_to(std::min(m, n))))});
    }
  }
  return pairs;
}

void expect_bands_inside(const Scheme& scheme, const gpu::Bundle& bundle, std::span<const Pair> pairs) {
  for (const Pair& pair : pairs) {
    const Tiling own(pair.m, pair.n, steps_to_reach(scheme, pair.m, pair.n, pair.floor), bundle.tiling.strip_rows);
    EXPECT_EQ(pair.rows, pairs.front().rows);
    EXPECT_TRUE(bundle.tiling.low <= own.low && own.high <= bundle.tiling.high && pair.n <= bundle.tiling.columns);
    EXPECT_TRUE(scheme.fits_16_bits(pair.m, bundle.tiling.columns));
  }
  EXPECT_LE(bundle.first_row(0, 0), 0);
}

TEST(BundlePlans, HoldEachPairOnceWithinItsBandAndTheBudget) {
  constexpr size_t kBudget = size_t{8} << 20;
  const Scheme scheme = scheme_named("global");
  const std::vector<Pair> pairs = ragged_list(scheme, 30);
  std::vector<uint32_t> all(pairs.size());
  std::iota(all.begin(), all.end(), 0);
  gpu::BundlePlan plan;
  for (const gpu::BundleTask task : {gpu::BundleTask::scores, gpu::BundleTask::counts, gpu::BundleTask::cigars}) {
    ASSERT_TRUE(gpu::plan_bundles(scheme, pairs, task, kBudget, plan));
    std::vector<uint32_t> places = plan.left_out;
    for (const auto [first, count] : plan.launches) {
      size_t end = 0;
      for (const gpu::Bundle& bundle : std::span(plan.bundles).subspan(first, count)) {
        expect_bands_inside(scheme, bundle, std::span(plan.pairs).subspan(bundle.first_pair, bundle.count));
        std::ranges::copy(std::span(plan.places).subspan(bundle.first_pair, bundle.count), std::back_inserter(places));
        EXPECT_EQ(bundle.team(), task == gpu::BundleTask::scores ? plan.bundles[first].team() : gpu::kSmallTeam);
        EXPECT_GE(bundle.edges, end);
        const size_t patches = task == gpu::BundleTask::scores ? 0 : bundle.tiling.strips * bundle.patches_per_strip();
        end = bundle.patches + patches * sizeof(gpu::Patch);
      }
      EXPECT_LE(end, std::min(kBudget, plan.scratch_bytes));
    }
    std::ranges::sort(places);
    EXPECT_EQ(places, all);
  }
}

TEST(BundlePlans, AreNotMadeForPairsThatShareNothing) {
  const Scheme scheme = scheme_named("global");
  gpu::BundlePlan plan;
  EXPECT_FALSE(gpu::plan_bundles(scheme, ragged_list(scheme, 1), gpu::BundleTask::scores, SIZE_MAX, plan));
}

TEST(BundlePlans, TakeLongSearchesUnlessTheyDwarfTheOthers) {
  static const uint8_t kQuery = 0;
  const Scheme scheme = scheme_named("local");
  const Pair window = {&kQuery, nullptr, 2000, 20000, 0};
  gpu::BundlePlan plan;
  ASSERT_TRUE(gpu::plan_bundles(scheme, std::vector(500, window), gpu::BundleTask::scores, SIZE_MAX, plan));
  EXPECT_TRUE(plan.left_out.empty());

  std::vector pairs(300, Pair{&kQuery, nullptr, 2000, 100, 0});
  pairs[7] = window;
  ASSERT_TRUE(gpu::plan_bundles(scheme, pairs, gpu::BundleTask::scores, SIZE_MAX, plan));
  EXPECT_EQ(plan.left_out, std::vector<uint32_t>{7});
}

TEST(BundlePlans, NeedOneGapCostThatOutweighsAMismatch) {
  EXPECT_TRUE(gpu::suits_bundles(scheme_named("local_matrix")));
  for (const char* rules : {"edit", "global_two_costs", "local_cheap_gaps"}) {
    EXPECT_FALSE(gpu::suits_bundles(scheme_named(rules))) << rules;
  }
}

}  // namespace
}  // namespace pairwave::test
