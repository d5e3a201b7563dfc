// What the kernels for bundles are given. All pointers are to GPU memory.
//
// A bundle is up to eight listed pairs with the same row sequence, under affine scores that fit in 16 bits. One block
// fills their matrices in one band, from one profile. It has four teams, each with two pairs in its packed cells.
//
// Making records would take three times as long as scoring, and a walk reads only those along its path. So the fill
// makes none. It cuts each lane's strip into patches of 32 columns, and saves what enters a patch from the left and
// from above. From that, the walk recomputes just the patches that it crosses.
#pragma once

#include "kernels/cuda/stop_flag.hpp"
#include "kernels/cuda/tuning.hpp"
#include "kernels/cuda/walk_results.hpp"
#include "kernels/recurrence/walk.hpp"

namespace pairwave::gpu {

inline constexpr int kBundleTeams = 4;
inline constexpr int kBundlePairs = 2 * kBundleTeams;
/// A team has one of these sizes. Only bundles with small teams are traced.
inline constexpr int kSmallTeam = kWarp / kBundleTeams;
inline constexpr int kLargeTeam = kWarp;
/// A lane's strip has a multiple of the first number of rows, and at most the second.
inline constexpr int kRowsPerRecord = 8;
inline constexpr int kBundleRows = 32;
inline constexpr int kBundleTileColumns = kLoweredTileColumns;
inline constexpr int kPatchSteps = 16;

/// What the threads of a block save during kPatchSteps steps. Each part is laid out by thread, so that the stores of
/// a warp are contiguous.
struct alignas(16) Patch {
  uint32_t score[kBundleRows / 4][kWarp][4];  ///< These three are the strip before its first step in the patch.
  uint32_t across[kBundleRows / 4][kWarp][4];
  uint32_t corner[kWarp];
  uint32_t edges[kPatchSteps][kWarp][2 * kBundleTileColumns];
};

struct Bundle {
  uint32_t first_pair;
  int count;
  Tiling tiling;  ///< It holds the band of each pair. Its columns are those of the longest, rounded up to whole tiles.
  size_t edges;   ///< These three are offsets in bytes, from the start of the launch's scratch memory.
  size_t runs;
  size_t patches;

  [[nodiscard]] PAIRWAVE_PORTABLE int team() const { return tiling.strip_rows / kBundleRows; }
  /// The first strip of the tiling may have shorter lanes, which spares most of its pad rows.
  [[nodiscard]] PAIRWAVE_PORTABLE int rows_per_lane(int strip) const {
    return strip > 0 ? kBundleRows : round_up(divide_up(tiling.strip_rows - tiling.pad, team()), kRowsPerRecord);
  }
  /// The index of a lane's first row, which is negative for a pad row.
  [[nodiscard]] PAIRWAVE_PORTABLE int first_row(int strip, int lane) const {
    return tiling.first_row(strip + 1) - (team() - lane) * rows_per_lane(strip);
  }

  [[nodiscard]] PAIRWAVE_PORTABLE size_t edge_bytes_per_team() const { return sizeof(uint32_t) * 2 * tiling.columns; }
  [[nodiscard]] PAIRWAVE_PORTABLE size_t run_bytes_per_pair() const {
    return sizeof(Run) * Walk::max_runs({.m = tiling.first_row(tiling.strips), .n = tiling.columns});
  }
  [[nodiscard]] PAIRWAVE_PORTABLE size_t patches_per_strip() const {
    return divide_up<size_t>(tiling.steps(team()), size_t{kPatchSteps} * kBundleTileColumns);
  }
};

/// Bundles whose teams have the same size.
struct BundleLaunch {
  const Scheme* scheme;
  const Pair* pairs;
  Outcome* outcomes;  ///< One for each pair.
  StopFlag* stop_flag;
  std::byte* scratch;
  bool scored;  ///< The floors are the pairs' scores.
  const Bundle* bundles;
  uint32_t bundle_count;
  int team;
};

/// Fills the matrices and sets the outcomes. With `tracing`, it also finds their end cells and saves the patches.
void launch_bundle_fill(const Scheme& scheme, const BundleLaunch& launch, bool tracing, cudaStream_t stream);
void launch_bundle_walk(const Scheme& scheme, const BundleLaunch& launch, const WalkResults& results,
                        cudaStream_t stream);

}  // namespace pairwave::gpu
