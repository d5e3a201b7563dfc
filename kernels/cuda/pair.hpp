// What the kernels for listed pairs are given. All pointers are to GPU memory. recurrences-inl.h explains strips, edges
// and records, and wavefront.cuh explains teams.
#pragma once

#include "kernels/cuda/stop_flag.hpp"
#include "kernels/cuda/walk_results.hpp"
#include "kernels/recurrence/walk.hpp"

namespace pairwave::gpu {

/// Some strips of one pair's band. The offsets are in bytes, from the start of the launch's scratch memory.
struct PairWork {
  Pair pair;
  Tiling tiling;
  int team;  ///< The threads that share a strip: a power of two.
  int first_strip;
  int last_strip;
  size_t edges;
  size_t records;
  size_t runs;
};

/// What one block does: the strips of `count` pairs with equal teams, or one strip of a pair that many blocks share.
struct BlockWork {
  static constexpr int kAllStrips = -1;
  /// All strips of one pair, which the block's warps take in turn.
  static constexpr int kStripsInTurn = -2;

  uint32_t first_pair;
  int count;
  int strip = kAllStrips;
  uint32_t progress = 0;            ///< Its first strip's place in PairLaunch::progress.
  std::byte* checkpoint = nullptr;  ///< If set, it gets a copy of the edges that leave the strip.
};

struct PairLaunch {
  const Scheme* scheme;
  const PairWork* pairs;
  uint32_t pair_count;
  std::byte* scratch;
  Outcome* outcomes;
  StopFlag* stop_flag;

  const BlockWork* blocks;
  uint32_t block_count;
  int threads;
  /// Starts as zeros. Strips that follow each other have consecutive places here, where each says how many tiles it has
  /// finished. The counter from which blocks draw their tickets comes after those places.
  int* progress;
  uint32_t progress_count;
};

/// Pairs that all get the team and the scratch memory that the largest would need.
struct AlikePairs {
  const Scheme* scheme;
  const Pair* pairs;
  uint32_t count;
  PairWork largest;
  size_t bytes_per_pair;
  bool tracing;

  // What launch_layout() writes, for a PairLaunch.
  PairWork* works;
  BlockWork* blocks;
  Outcome* outcomes;
};

struct WalkLaunch {
  WalkResults results;
  Walk* walks = nullptr;  ///< Where walks that take several launches are kept in between.
  bool resume = false;    ///< The walks have begun in an earlier launch.
  bool unproven = false;  ///< A pair may score above its floor. It then gets no walk, and an alignment without runs.
};

/// The sizes of one thread's strip.
struct StripShape {
  int rows;
  int tile_columns;
  int edge_bytes;    ///< For each tile.
  int record_bytes;  ///< For each column.
};

StripShape strip_shape(const Scheme& scheme);

void launch_layout(const AlikePairs& alike, cudaStream_t stream);
/// Fills the strips, and offers the ends that lie in them to the outcomes.
void launch_fill(const Scheme& scheme, const PairLaunch& launch, bool record, cudaStream_t stream);
/// Offers the ends in the last row and the borders, once every strip is filled.
void launch_find_ends(const Scheme& scheme, const PairLaunch& launch, cudaStream_t stream);
/// Walks through the recorded strips. A walk that arrives leaves its alignment.
void launch_walk(const Scheme& scheme, const PairLaunch& launch, const WalkLaunch& walk, cudaStream_t stream);

}  // namespace pairwave::gpu
