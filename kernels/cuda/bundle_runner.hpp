#pragma once

#include "kernels/cuda/bundle_plan.hpp"

namespace pairwave::gpu {

/// Scores and traces the pairs of a list that can be bundled, on one backend's stream.
class BundleRunner {
 public:
  BundleRunner(const Scheme& scheme, Stream& stream, Scratch& scratch);

  /// These two set the results of all pairs but those that are left_out(). If too few can be bundled, they set none,
  /// and return false.
  bool try_score(std::span<const Pair> pairs, std::span<int> scores);
  bool try_trace(const Traces& traces);
  [[nodiscard]] std::span<const uint32_t> left_out() const { return plan_.left_out; }

 private:
  /// Queues the kernels of the whole plan, with walks if there is a place for their results.
  void launch(const WalkResults* results, bool scored);
  void download_scores(std::span<int> scores);

  const Scheme& scheme_;
  Stream& stream_;
  Scratch& scratch_;
  BundlePlan plan_;
  std::vector<Outcome> outcomes_;
  std::vector<Alignment> alignments_;

  DeviceBuffer<Scheme> device_scheme_;
  DeviceBuffer<Pair> pairs_;
  DeviceBuffer<Bundle> bundles_;
  DeviceBuffer<Outcome> device_outcomes_;
  WalkBuffers results_{stream_};
};

}  // namespace pairwave::gpu
