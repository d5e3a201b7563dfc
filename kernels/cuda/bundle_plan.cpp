#include "kernels/cuda/bundle_plan.hpp"

#include <algorithm>

namespace pairwave::gpu {
namespace {

/// Where a bundle's parts lie, if its scratch memory starts at `start`. Returns where that ends.
size_t lay_out(Bundle& bundle, BundleTask task, size_t start) {
  constexpr size_t kCacheLine = 128;
  const size_t run_bytes = task == BundleTask::cigars ? bundle.count * bundle.run_bytes_per_pair() : 0;
  const size_t patches = task == BundleTask::scores ? 0 : bundle.tiling.strips * bundle.patches_per_strip();
  bundle.edges = start;
  bundle.runs = bundle.edges + round_up(kBundleTeams * bundle.edge_bytes_per_team(), kCacheLine);
  bundle.patches = bundle.runs + round_up(run_bytes, kCacheLine);
  return bundle.patches + patches * sizeof(Patch);
}

bool is_small(int m, int n) { return int64_t{m} * n <= kMostBundledCells && std::max(m, n) <= kLongestBundledPair; }

bool fits_cells(const Scheme& scheme, int m, int n) { return scheme.fits_16_bits(m, round_up(n, kBundleTileColumns)); }

class Bundler {
 public:
  Bundler(const Scheme& scheme, std::span<const Pair> pairs, BundleTask task, size_t budget, BundlePlan& plan)
      : scheme_(scheme), pairs_(pairs), task_(task), budget_(budget), plan_(plan) {
    for (const Pair& pair : pairs) cells_ += 1.0 * pair.m * pair.n;
  }

  /// Bundles the pairs [first, last), which have the same row sequence.
  void add_row(uint32_t first, uint32_t last) {
    // The pairs of a bundle wait for the longest of them, so they are sorted by length.
    keys_.clear();
    for (uint32_t place = first; place < last; ++place) {
      if (fits(pairs_[place])) {
        keys_.push_back(static_cast<uint64_t>(pairs_[place].n) << 32 | place);
      } else {
        plan_.left_out.push_back(place);
      }
    }
    std::ranges::sort(keys_, std::greater());
    for (std::span<const uint64_t> left = keys_; !left.empty();) {
      const std::span<const uint64_t> keys = left.first(std::min<size_t>(left.size(), kBundlePairs));
      left = left.subspan(keys.size());
      if (keys_.size() >= kFewestPairsOfRow && try_add(keys)) continue;
      for (const uint64_t key : keys) plan_.left_out.push_back(static_cast<uint32_t>(key));
    }
  }

 private:
  [[nodiscard]] bool fits(const Pair& pair) const {
    const bool search = task_ == BundleTask::scores && pair.n / 2 >= pair.m && pair.n <= kLongestBundledSearch &&
                        1.0 * pair.m * pair.n * kPairsPerBundledSearch <= cells_;
    return (is_small(pair.m, pair.n) || search) && fits_cells(scheme_, pair.m, pair.n);
  }

  bool try_add(std::span<const uint64_t> keys) {
    const Pair& longest = pairs_[static_cast<uint32_t>(keys.front())];
    const int team =
        is_small(longest.m, longest.n) || longest.m <= kLargeTeam * kBundleRows / 2 ? kSmallTeam : kLargeTeam;
    int fewest_steps = longest.m;
    int most_unpaired = 0;
    for (const uint64_t key : keys) {
      const Pair& pair = pairs_[static_cast<uint32_t>(key)];
      const int steps = steps_to_reach(scheme_, pair.m, pair.n, pair.floor);
      fewest_steps = std::min(fewest_steps, steps);
      most_unpaired = std::max(most_unpaired, pair.n - steps);
    }
    const int columns = round_up(longest.n, kBundleTileColumns);
    Bundle bundle = {static_cast<uint32_t>(plan_.pairs.size()), static_cast<int>(keys.size()),
                     Tiling(longest.m, columns, fewest_steps, team * kBundleRows, kBundleTileColumns)};
    bundle.tiling.high = most_unpaired - bundle.tiling.pad;
    if (lay_out(bundle, task_, 0) > budget_) return false;

    plan_.bundles.push_back(bundle);
    for (const uint64_t key : keys) {
      plan_.places.push_back(static_cast<uint32_t>(key));
      plan_.max_runs += Walk::max_runs(plan_.pairs.emplace_back(pairs_[plan_.places.back()]));
    }
    return true;
  }

  const Scheme& scheme_;
  std::span<const Pair> pairs_;
  BundleTask task_;
  size_t budget_;
  BundlePlan& plan_;
  double cells_ = 0;
  std::vector<uint64_t> keys_;  ///< A pair's length in the high half, and its place in the low one.
};

void plan_launches(BundleTask task, size_t budget, BundlePlan& plan) {
  std::ranges::sort(plan.bundles, std::greater(), [](const Bundle& bundle) {
    return std::pair(bundle.tiling.strip_rows, int64_t{bundle.tiling.strips} * bundle.tiling.width());
  });
  size_t end = 0;
  for (uint32_t k = 0; k < plan.bundles.size(); ++k) {
    Bundle& bundle = plan.bundles[k];
    end = lay_out(bundle, task, end);
    if (k == 0 || end > budget || bundle.team() != plan.bundles[k - 1].team()) {
      end = lay_out(bundle, task, 0);
      plan.launches.push_back({k, 0});
    }
    ++plan.launches.back().count;
    plan.scratch_bytes = std::max(plan.scratch_bytes, end);
  }
}

}  // namespace

bool suits_bundles(const Scheme& scheme) {
  const int lowest_score = scheme.worst_score + 2 * scheme.tilt() + scheme.lift();
  return !scheme.unit_costs() && !scheme.two_gap_costs() && lowest_score >= 0;
}

bool can_trace_in_bundle(const Scheme& scheme, int m, int n) { return is_small(m, n) && fits_cells(scheme, m, n); }

bool plan_bundles(const Scheme& scheme, std::span<const Pair> pairs, BundleTask task, size_t budget, BundlePlan& plan) {
  const auto new_row = [](const Pair& a, const Pair& b) { return a.rows != b.rows || a.m != b.m; };
  if (pairs.size() < kFewestBundledPairs || std::ranges::adjacent_find(pairs, std::not_fn(new_row)) == pairs.end())
    return false;
  plan.pairs.clear();
  plan.places.clear();
  plan.left_out.clear();
  plan.bundles.clear();
  plan.launches.clear();
  plan.scratch_bytes = plan.max_runs = 0;

  Bundler bundler(scheme, pairs, task, budget, plan);
  for (uint32_t first = 0, last = 1; first < pairs.size(); first = last++) {
    while (last < pairs.size() && !new_row(pairs[first], pairs[last])) ++last;
    bundler.add_row(first, last);
  }
  if (plan.pairs.size() < kFewestBundledPairs) return false;
  plan_launches(task, budget, plan);
  return true;
}

}  // namespace pairwave::gpu
