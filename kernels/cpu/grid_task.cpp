// Chooses the kernel for part of a grid. Each has a row sequence in each lane or bit, and one column sequence for all.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <numeric>
#include <utility>

#include "kernels/cpu/tuning.hpp"
#include "kernels/cpu/vector_kernels.hpp"
#include "kernels/recurrence/walk.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/grid_task.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pairwave::cpu::HWY_NAMESPACE {
namespace {

// clang-format off
#include "kernels/recurrence/recurrences-inl.h"
#include "kernels/cpu/vectors-inl.h"
#include "kernels/cpu/substitutions-inl.h"
#include "kernels/cpu/lane_matrices-inl.h"
#include "kernels/cpu/profiled_matrices-inl.h"
#include "kernels/cpu/sliced_bits-inl.h"
#include "kernels/cpu/sliced_matrices-inl.h"
#include "kernels/cpu/grid_scorer-inl.h"
// clang-format on

constexpr int kRegisters = HWY_TARGET <= HWY_AVX3 ? 32 : 16;
constexpr int kGridCellRows = kRegisters / kRegistersPerCellRow;

/// Scores some of the task's rows against its columns.
template <class Matrices>
std::vector<Place> score_rows(const GridTask& task, std::span<const uint32_t> rows) {
  constexpr size_t kLanes = Matrices::kLanes;
  GridScorer<Matrices> scorer(task.grid, task.collector);
  std::vector<Place> too_high;
  for (size_t first = 0; first < rows.size() && !task.collector.overflowed(); first += kLanes) {
    scorer.score(rows.subspan(first, lesser(kLanes, rows.size() - first)), task.first_column, task.last_column,
                 too_high);
  }
  return too_high;
}

bool can_slice(const Scheme& scheme) { return scheme.bit_parallel() && scheme.end_to_end(); }

/// How many of the rows, from the longest on, are best run with a pair in each bit.
size_t count_sliced(const GridTask& task, std::span<const uint32_t> rows, int edge_parts) {
  const auto length = [&](size_t k) { return task.grid.row_set->length(task.grid.rows[rows[k]]); };
  const int longest_column = task.grid.column_set->length(task.grid.columns[task.first_column]);
  if (!can_slice(task.grid.scheme) || longest_column > SlicedCounter::kMaxWords / edge_parts) return 0;

  // Work is counted in rows of a whole vector. A few short sequences can widen the band that all share.
  size_t best_count = 0;
  double least_work = INFINITY;
  double work_in_lanes = 0;
  for (size_t count = rows.size(); count > 0; --count) {
    const double work = work_in_lanes + length(0) + kBandPerLengthGap * (length(0) - length(count - 1));
    if (work < least_work) best_count = count;
    least_work = lesser(least_work, work);
    work_in_lanes += kLaneCostPerBitCost * length(count - 1) / SlicedOps::kLanes;
  }
  return least_work <= work_in_lanes ? best_count : 0;
}

template <template <class, int> class Recurrence>
unsigned score_bits(const GridTask& task, std::span<const uint32_t> rows) {
  using Sliced = Recurrence<SlicedOps, kRegisters * kSlicedStatePercent / 100 / Recurrence<SlicedOps, 1>::kEdgeParts>;
  using Short = Recurrence<BitOps<uint64_t>, 1>;
  using Long = Recurrence<BitOps<uint64_t>, kBitWords>;
  const size_t sliced = count_sliced(task, rows, Sliced::kEdgeParts);
  if (sliced > 0) score_rows<SlicedMatrices<Sliced>>(task, rows.first(sliced));
  if (sliced == rows.size()) return kBitLanes;
  const bool short_rows = task.grid.row_set->length(task.grid.rows[rows[sliced]]) <= 2 * Short::kRows;
  (short_rows ? score_rows<ProfiledMatrices<Short>> : score_rows<ProfiledMatrices<Long>>)(task, rows.subspan(sliced));
  return kSharedLanes | (sliced > 0 ? kBitLanes : 0);
}

/// Most local scores fit in 8 bits. Those that saturate are redone in 16.
void score_local(const GridTask& task, std::span<const uint32_t> rows) {
  using Narrow = ProfiledMatrices<Gotoh<CellOps<int8_t>, kGridCellRows, true>>;
  using Wide = ProfiledMatrices<Gotoh<CellOps<int16_t>, kGridCellRows, true>>;
  const Scheme& scheme = task.grid.scheme;
  if (std::max({scheme.best_score, -scheme.worst_score, scheme.gap_open + scheme.gap_extend}) > INT8_MAX / 2) {
    score_rows<Wide>(task, rows);
    return;
  }
  std::vector<Place> too_high = score_rows<Narrow>(task, rows);
  std::ranges::sort(too_high);

  // Neighbouring columns that saturate with the same rows share a profile.
  std::vector<uint32_t> redo;
  std::vector<uint32_t> next;
  GridTask part = task;
  for (auto place = too_high.begin(); place != too_high.end();) {
    const uint32_t column = place->column;
    next.clear();
    for (; place != too_high.end() && place->column == column; ++place) next.push_back(place->row);
    if (column != part.last_column || next != redo) {
      score_rows<Wide>(part, redo);
      redo.swap(next);
      part.first_column = column;
    }
    part.last_column = column + 1;
  }
  score_rows<Wide>(part, redo);
}

}  // namespace

size_t rows_per_task(const Scheme& scheme) { return can_slice(scheme) ? SlicedOps::kLanes : kRowsPerTask; }

unsigned run_grid(const GridTask& task) {
  std::vector<uint32_t> rows(task.last_row - task.first_row);
  std::iota(rows.begin(), rows.end(), task.first_row);
  switch (task.grid.scheme.mode) {
    case Mode::lcs: return score_bits<Lcs>(task, rows);
    case Mode::edit: return score_bits<Myers>(task, rows);
    case Mode::global: score_rows<ProfiledMatrices<Gotoh<CellOps<int16_t>, kGridCellRows, false>>>(task, rows); break;
    case Mode::local: score_local(task, rows); break;
  }
  return kSharedLanes;
}

}  // namespace pairwave::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pairwave::cpu {

HWY_EXPORT(rows_per_task);
HWY_EXPORT(run_grid);

size_t rows_per_grid_task(const Scheme& scheme) { return HWY_DYNAMIC_DISPATCH(rows_per_task)(scheme); }
unsigned run_grid_task(const GridTask& task) { return HWY_DYNAMIC_DISPATCH(run_grid)(task); }

}  // namespace pairwave::cpu
#endif
