// The entry points of the code that is compiled once for each instruction set.
#pragma once

#include "kernels/cpu/collector.hpp"
#include "kernels/cpu/cpu_backend.hpp"
#include "kernels/recurrence/walk.hpp"

namespace pairwave::cpu {

/// What a task borrows from its backend while it runs: memory that earlier tasks have used, and the stop token.
struct Workspace {
  Scratch edges;
  Scratch borders;
  Scratch profile;
  Scratch codes;
  Scratch records;
  Scratch runs;
  Scratch points;

  std::stop_token stop;
};

/// The kernels that a task used, as a set of bits.
enum Kernel : uint8_t {
  kSharedLanes = 1,
  kPairLanes = 2,
  kWithinPair = 4,
  kFurthestPoints = 8,
  kBitLanes = 16,
  kRelaxedLanes = 32
};

/// Some pairs of a list, for one thread. They are scored, or traced if there is no place for scores. With a place for
/// both, they are scored, and a method may trace a pair on the way.
struct PairTask {
  const Scheme* scheme = nullptr;
  Workspace* workspace = nullptr;
  std::span<const Pair> pairs;
  std::span<const uint32_t> indices;
  const Threads* helpers = nullptr;  ///< For a pair that is worth several threads.
  int* scores = nullptr;

  const Selection* selection = nullptr;
  Alignment* alignments = nullptr;
  Buffer<Run>* runs = nullptr;  ///< The task's own; null if no CIGAR is wanted.
  size_t trace_bytes = 0;

  /// Takes the pairs that fit a lane out of `among`, and returns them.
  std::vector<uint32_t> take_short_pairs(std::vector<uint32_t>& among) const;
  [[nodiscard]] Run* room_for_runs(const Pair& pair) const;
  /// Finishes the walk of a pair, whose runs are at `walked`, and stores its alignment.
  void deliver(uint32_t index, Walk walk, const Run* walked) const;
};

/// Some of a grid's row sequences, longest first, against its column sequences [first_column, last_column).
struct GridTask {
  const Grid& grid;
  std::vector<uint32_t> rows;
  size_t first_column;
  size_t last_column;
  Collector& collector;
  bool wide = false;  ///< The pairs are known to saturate 8-bit cells.
};

/// Makes tasks that redo the pairs in `places` with 16-bit cells. Neighbouring column sequences that need the same row
/// sequences go in one task, so that they share a profile.
std::vector<GridTask> wide_tasks(const Grid& grid, Collector& collector, std::vector<Place> places);

/// The row sequences that one task should have.
size_t rows_per_grid_task(const Scheme& scheme);

/// These return the set of Kernel bits that they used. They throw Cancelled soon after a stop request.
unsigned run_grid_task(const GridTask& task, Workspace& workspace);
unsigned run_pair_task(const PairTask& task);
unsigned run_pair_task_in_bits(const PairTask& task);
unsigned run_pair_task_in_cells(const PairTask& task);

}  // namespace pairwave::cpu
