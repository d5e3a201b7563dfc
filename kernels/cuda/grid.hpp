// What the kernels for grids are given. A grid pairs every row sequence with every column sequence (see Grid in
// dispatcher.hpp). All pointers are to GPU memory.
#pragma once

#include "kernels/cuda/runtime.hpp"
#include "kernels/cuda/stop_flag.hpp"

namespace pairwave::gpu {

/// One sequence of a grid.
struct alignas(16) Entry {
  const uint8_t* symbols;
  int length;
  uint32_t index;  ///< In its set.
};

struct GridCounters {
  unsigned long long tickets;  // NOLINT(google-runtime-int): the type that atomicAdd takes.
  unsigned long long hits;     // NOLINT(google-runtime-int)
};

struct GridWork {
  const Scheme* scheme;
  Selection selection;
  Shape shape;
  bool swapped;
  const Entry* rows;  ///< The row sequences, longest first.
  const Entry* columns;
  uint32_t row_count;
  uint32_t column_count;

  StopFlag* stop_flag;
  GridCounters* counters;
  Hit* hits;
  uint64_t hit_capacity;
  int* scores;  ///< If set, scores go here, by query and target, for launch_best_hits() to choose from.

  // Set from the kernel's plan.
  uint64_t items;
  uint32_t columns_per_item;
  std::byte* edges;
  size_t edge_bytes_per_block;
};

/// A kernel, and how it divides a grid into items of a few row sequences by a few column sequences. Only as many blocks
/// are launched as the GPU holds at once. Each block or warp draws a ticket from a shared counter, does the item with
/// that number, and draws again, so that uneven items balance out.
struct GridKernel {
  const char* name;
  void (*function)(GridWork);
  uint32_t rows_per_item;
  uint32_t columns_per_item;
  size_t shared_bytes;
  size_t edge_bytes_per_block;
};

GridKernel bit_grid_kernel(const Scheme& scheme, int longest_row, int longest_column);
GridKernel cell_grid_kernel(const Scheme& scheme, int relaxed_block, int longest_column);
GridKernel hamming_grid_kernel(const Scheme& scheme, int longest_row, int longest_column);

/// Turns `scores` into hits: each query's best, and all that tie with the last of those.
void launch_best_hits(const GridWork& work, cudaStream_t stream);

}  // namespace pairwave::gpu
