// Gathers listed pairs into bundles (see bundle.hpp), and shares out scratch memory among those.
#pragma once

#include "kernels/cuda/bundle.hpp"

namespace pairwave::gpu {

/// Whether the kernels for bundles can take this scheme.
bool suits_bundles(const Scheme& scheme);
/// Whether they can then trace a pair of these lengths.
bool can_trace_in_bundle(const Scheme& scheme, int m, int n);

struct BundlePlan {
  /// The bundles [first, first + count), which share the scratch memory.
  struct Launch {
    uint32_t first;
    uint32_t count;
  };

  std::vector<Pair> pairs;         ///< Those of a bundle are neighbours.
  std::vector<uint32_t> places;    ///< Of those, in the caller's list.
  std::vector<uint32_t> left_out;  ///< The places of the other pairs.
  std::vector<Bundle> bundles;     ///< The largest come first.
  std::vector<Launch> launches;
  size_t scratch_bytes = 0;  ///< The most that a launch needs.
  size_t max_runs = 0;
};

enum class BundleTask : uint8_t { scores, counts, cigars };

/// Returns false if too few pairs can be bundled to be worth it. No launch needs more scratch memory than the budget.
bool plan_bundles(const Scheme& scheme, std::span<const Pair> pairs, BundleTask task, size_t budget, BundlePlan& plan);

}  // namespace pairwave::gpu
