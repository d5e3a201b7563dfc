#pragma once

#include "kernels/cuda/gpu_backend.hpp"
#include "kernels/cuda/pair_plan.hpp"
#include "kernels/dispatcher.hpp"

namespace pairwave::gpu {

/// Scores and traces listed pairs on one backend's stream.
class PairRunner {
 public:
  PairRunner(const Scheme& scheme, Stream& stream, const Options& options);

  void score(std::span<const Pair> pairs, std::span<int> scores);
  void trace(const Traces& traces);

 private:
  class LargeTrace;

  /// Takes scratch memory for the plan, and resets its outcomes.
  void begin(size_t scratch_bytes, bool tracing);
  void fill(bool record);
  /// If the pairs are alike, lets the GPU plan them, fills them, finds their ends, and returns true.
  bool fill_alike(std::span<const Pair> pairs, bool tracing);
  void start_fill(const char* name, bool record);
  void find_ends();
  WalkLaunch begin_walks(const Traces& traces);
  void walk(const WalkLaunch& walks);
  void collect(const WalkLaunch& walks, std::span<const Order> orders, const Traces& traces);
  void download(const WalkLaunch& walks, std::span<Alignment> alignments, Buffer<Run>* runs);

  const Scheme& scheme_;
  Stream& stream_;
  size_t record_budget_;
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
  DeviceBuffer<std::byte> scratch_;
  DeviceBuffer<Walk> walks_;
  DeviceBuffer<Alignment> alignments_;
  DeviceBuffer<Run> runs_;
  DeviceBuffer<unsigned long long> run_count_;  // NOLINT(google-runtime-int): the type that atomicAdd takes.
};

}  // namespace pairwave::gpu
