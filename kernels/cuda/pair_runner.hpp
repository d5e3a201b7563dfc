#pragma once

#include "kernels/backend/dispatcher.hpp"
#include "kernels/cuda/pair_plan.hpp"

namespace pairwave::gpu {

/// Scores and traces listed pairs on one backend's stream.
class PairRunner {
 public:
  PairRunner(const Scheme& scheme, Stream& stream, Scratch& scratch, bool block_per_pair);

  void score(std::span<const Pair> pairs, std::span<int> scores);
  void trace(const Traces& traces);
  /// Whether trace() can spare a pass over a pair of these lengths that has no score yet.
  [[nodiscard]] bool traces_while_scoring(int m, int n) const;

 private:
  class LargeTrace;

  /// Scores the pairs in widening bands. With `tracing`, it may leave a pair's last band to a traceback, and returns
  /// the orders for those. Such a pair's score is reached by some path, but not yet proven to be the best.
  std::vector<Order> search_bands(std::span<const Pair> pairs, std::span<int> scores, bool tracing);
  void score_and_trace(const Traces& traces);
  /// If the traces have a place for scores, each band must fit the budget, and sets its pair's score.
  void trace_bands(const Traces& traces, std::span<Order> orders);
  /// Traces the plan's one pair, whose records alone exceed the budget.
  void trace_large(const Order& order, const Traces& traces);
  /// Takes scratch memory for the plan, and resets its outcomes.
  void begin(size_t scratch_bytes, bool tracing);
  void fill(bool record);
  /// If the pairs are alike, lets the GPU plan them, fills them, finds their ends, and returns true.
  bool fill_alike(std::span<const Pair> pairs, bool tracing);
  void start_fill(const char* name, bool record);
  void find_ends();
  WalkLaunch begin_walks(const Traces& traces);
  void walk(const WalkLaunch& walks);
  void collect(std::span<const Order> orders, const Traces& traces);

  const Scheme& scheme_;
  Stream& stream_;
  Scratch& scratch_;
  PairPlanner planner_;
  PairPlan plan_;
  PairLaunch launch_ = {};
  std::vector<Outcome> outcomes_;

  DeviceBuffer<Scheme> device_scheme_;
  DeviceBuffer<Pair> alike_pairs_;
  DeviceBuffer<PairWork> pairs_;
  DeviceBuffer<BlockWork> blocks_;
  DeviceBuffer<int> progress_;
  DeviceBuffer<Outcome> device_outcomes_;
  DeviceBuffer<Walk> walks_;
  WalkBuffers results_{stream_};
};

}  // namespace pairwave::gpu
