// Shares out threads and scratch memory among listed pairs.
#pragma once

#include <cmath>

#include "kernels/cuda/pair.hpp"

namespace pairwave::gpu {

/// A request to fill one band of one pair.
struct Order {
  uint32_t index;   ///< The pair's, in the caller's list.
  int steps;        ///< Names the band, as in band.hpp.
  int threads = 0;  ///< Its fair share. More than a block's means a block for each strip.
  double size = 0;  ///< Ranks the orders with equal threads, so that similar ones run together.
};

/// The pairs of one launch.
struct PairPlan {
  std::vector<PairWork> pairs;
  std::vector<BlockWork> blocks;
  uint32_t progress_count = 0;  ///< See PairLaunch.
  size_t scratch_bytes = 0;
  size_t max_runs = 0;
  int threads = 0;  ///< In a block.
};

class PairPlanner {
 public:
  /// `launch_cells` is that of the stream.
  PairPlanner(const Scheme& scheme, int processors, bool block_per_pair, double launch_cells = INFINITY);

  /// A band up to this wide takes no longer than a narrower one, because the GPU would otherwise idle.
  [[nodiscard]] int64_t free_band_width(size_t pairs) const;

  /// Sets each order's threads, and sorts the orders so that those that can share a block are neighbours.
  /// `record_budget` is zero unless they are traced.
  void share_threads(std::span<const Pair> pairs, std::span<Order> orders, size_t record_budget) const;

  /// Plans as many of the orders as fit the budget, and at least one.
  void plan(std::span<const Pair> pairs, std::span<const Order> orders, bool record, size_t budget,
            PairPlan& plan) const;

  /// If the pairs are many, short and of similar size, plans one pair as large as any of them, and returns true. That
  /// plan then serves for each.
  bool plan_largest(std::span<const Pair> pairs, bool record, size_t budget, PairPlan& plan) const;

  /// Whether a pair's band can be traced at once, whatever its team.
  [[nodiscard]] bool records_fit(const Pair& pair, int steps, size_t budget) const;

  /// Narrows a plan of one pair to some of its strips.
  void plan_strips(const Order& order, int first, int last, PairPlan& plan) const;

  [[nodiscard]] size_t record_bytes_per_strip(const PairWork& work) const;
  /// The size of the edges in the first `columns` columns.
  [[nodiscard]] size_t edge_bytes(int columns) const {
    return static_cast<size_t>(divide_up(columns, shape_.tile_columns)) * shape_.edge_bytes;
  }

 private:
  struct Layout {
    PairWork work;
    size_t end;  ///< Of its scratch memory.
  };

  /// Cuts a band into a team's strips, and gives them scratch memory from `start` on.
  [[nodiscard]] Layout lay_out(const Pair& pair, int steps, int team, bool record, size_t start) const;
  /// Whether the warps of the order's block take its strips in turn.
  [[nodiscard]] bool takes_turns(const Order& order) const;
  void add_blocks(const Order& order, PairPlan& plan) const;

  StripShape shape_;
  int64_t threads_;
  bool block_per_pair_;
  double most_cells_per_block_;
};

}  // namespace pairwave::gpu
