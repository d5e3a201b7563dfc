#include "kernels/cuda/pair_plan.hpp"

#include <algorithm>
#include <bit>

#include "kernels/cuda/tuning.hpp"

namespace pairwave::gpu {
namespace {

constexpr size_t kScratchAlignment = 32;

double band_cells(const Pair& pair, int steps) {
  return pair.m * std::min<double>(pair.n, 1.0 + pair.m + pair.n - 2.0 * steps);
}

}  // namespace

PairPlanner::PairPlanner(const Scheme& scheme, int processors, bool block_per_pair, double launch_cells)
    : shape_(strip_shape(scheme)),
      threads_(int64_t{processors} * kThreadsPerProcessor),
      block_per_pair_(block_per_pair),
      most_cells_per_block_(launch_cells / processors) {}

int64_t PairPlanner::free_band_width(size_t pairs) const {
  const int64_t threads = threads_ / static_cast<int64_t>(pairs);
  return (block_per_pair_ ? kBlock : threads) * shape_.rows / 4;
}

void PairPlanner::share_threads(std::span<const Pair> pairs, std::span<Order> orders, size_t record_budget) const {
  double cells = 0;
  for (const Order& order : orders) cells += band_cells(pairs[order.index], order.steps);
  if (record_budget > 0) {
    const double cells_per_launch = static_cast<double>(record_budget) / shape_.record_bytes * shape_.rows;
    cells = std::min(cells, kFullLaunchesSideBySide * cells_per_launch);
  }

  for (Order& order : orders) {
    const Pair& pair = pairs[order.index];
    const double own_cells = band_cells(pair, order.steps);
    const double share = block_per_pair_ ? kBlock : own_cells / cells * static_cast<double>(threads_);
    const auto thread_strips = static_cast<unsigned>(divide_up(pair.m, shape_.rows));
    order.threads = static_cast<int>(std::min(
        std::bit_ceil(thread_strips), std::bit_floor(static_cast<unsigned>(clamped<double>(share, 1, 2 * kBlock)))));
    const int side_by_side = is_wide(pair, order.steps) ? kStripsSideBySide : kStripsSideBySideInThinBand;
    const bool narrow = own_cells / pair.m < side_by_side * kBlock * shape_.rows;
    if (narrow && share < kThreadsToSpare) order.threads = std::min(order.threads, kBlock);
    // A launch can end only between two blocks.
    if (own_cells * kBlock / order.threads > most_cells_per_block_ && !block_per_pair_) order.threads = 2 * kBlock;
    // A pair's threads lie within a warp, or it has the block to itself.
    if (order.threads > kWarp && order.threads < kBlock && !block_per_pair_) order.threads = kBlock;
    // Teams in one warp make the same number of strips. Larger ones only wait for each other at the launch's end.
    order.size = order.threads < kWarp ? thread_strips : own_cells;
  }
  // Reads of one length are in order already.
  const auto key = [](const Order& order) { return std::pair(order.threads, order.size); };
  if (!std::ranges::is_sorted(orders, std::greater(), key)) std::ranges::stable_sort(orders, std::greater(), key);
}

void PairPlanner::plan(std::span<const Pair> pairs, std::span<const Order> orders, bool record, size_t budget,
                       PairPlan& plan) const {
  plan.pairs.clear();
  plan.blocks.clear();
  plan.scratch_bytes = plan.max_runs = plan.progress_count = 0;
  plan.threads = block_per_pair_ ? clamped(orders[0].threads, kWarp, kBlock) : kBlock;
  for (const Order& order : orders) {
    const Pair& pair = pairs[order.index];
    const int team = takes_turns(order) ? kWarp : std::min(order.threads, kBlock);
    const auto [work, end] = lay_out(pair, order.steps, team, record, plan.scratch_bytes);
    if (end > budget && !plan.pairs.empty()) break;
    plan.scratch_bytes = end;
    plan.max_runs += record ? Walk::max_runs(pair) : 0;
    plan.pairs.push_back(work);
    add_blocks(order, plan);
  }
  // A block holds its place on the GPU while it waits for the strip above. In a narrow band only a few strips of a pair
  // can work at once, so the first strips of all pairs start before any second strip.
  std::ranges::stable_sort(plan.blocks, {}, &BlockWork::strip);
}

bool PairPlanner::plan_largest(std::span<const Pair> pairs, bool record, size_t budget, PairPlan& plan) const {
  if (block_per_pair_ || pairs.size() < kFewestAlikePairs) return false;
  Pair largest = {};
  int64_t cells = 0;
  for (const Pair& pair : pairs) {
    largest.m = std::max(largest.m, pair.m);
    largest.n = std::max(largest.n, pair.n);
    if (std::max(largest.m, largest.n) > kLongestAlikePair) return false;
    cells += pair.m * pair.n;
  }
  // The pairs of a warp wait for the largest of them.
  if (2 * cells < std::ssize(pairs) * largest.m * largest.n) return false;
  const auto share = static_cast<unsigned>(std::clamp<int64_t>(threads_ / std::ssize(pairs), 1, kWarp));
  const unsigned useful = std::bit_ceil(static_cast<unsigned>(divide_up(largest.m, shape_.rows)));
  const Order order = {.index = 0, .steps = 0, .threads = static_cast<int>(std::min(useful, std::bit_floor(share)))};
  this->plan({&largest, 1}, {&order, 1}, record, budget, plan);
  return plan.scratch_bytes * pairs.size() <= budget;
}

bool PairPlanner::records_fit(const Pair& pair, int steps, size_t budget) const {
  // The largest team makes the tallest strips, which reach furthest beyond the band.
  return lay_out(pair, steps, kBlock, true, 0).end <= budget;
}

void PairPlanner::plan_strips(const Order& order, int first, int last, PairPlan& plan) const {
  plan.pairs[0].first_strip = first;
  plan.pairs[0].last_strip = last;
  plan.blocks.clear();
  plan.progress_count = 0;
  add_blocks(order, plan);
}

PairPlanner::Layout PairPlanner::lay_out(const Pair& pair, int steps, int team, bool record, size_t start) const {
  PairWork work = {pair, Tiling(pair.m, pair.n, steps, team * shape_.rows, shape_.tile_columns), team};
  const size_t run_bytes = record ? Walk::max_runs(pair) * sizeof(Run) : 0;
  const size_t record_bytes = record ? record_bytes_per_strip(work) * work.tiling.strips : 0;
  work.last_strip = work.tiling.strips;
  work.edges = start;
  work.runs = work.edges + round_up(edge_bytes(pair.n), kScratchAlignment);
  work.records = work.runs + round_up(run_bytes, kScratchAlignment);
  return {work, work.records + round_up(record_bytes, kScratchAlignment)};
}

bool PairPlanner::takes_turns(const Order& order) const { return order.threads == kBlock && !block_per_pair_; }

void PairPlanner::add_blocks(const Order& order, PairPlan& plan) const {
  const PairWork& work = plan.pairs.back();
  const auto index = static_cast<uint32_t>(plan.pairs.size() - 1);
  const auto add = [&](int strip, int reporting_strips) {
    plan.blocks.push_back({index, 1, strip, plan.progress_count});
    plan.progress_count += reporting_strips;
  };
  if (order.threads > kBlock) {
    for (int strip = work.first_strip; strip < work.last_strip; ++strip) add(strip, 1);
  } else if (takes_turns(order)) {
    add(BlockWork::kStripsInTurn, work.last_strip - work.first_strip);
  } else if (!block_per_pair_ && index > 0 && plan.blocks.back().strip == BlockWork::kAllStrips &&
             plan.pairs[index - 1].team == work.team && (plan.blocks.back().count + 1) * work.team <= kBlock) {
    ++plan.blocks.back().count;
  } else {
    add(BlockWork::kAllStrips, 0);
  }
}

size_t PairPlanner::record_bytes_per_strip(const PairWork& work) const {
  return work.tiling.steps(work.team) * work.team * shape_.record_bytes;
}

}  // namespace pairwave::gpu
