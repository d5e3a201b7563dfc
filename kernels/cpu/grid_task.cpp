// Chooses the kernel for a part of a grid. Every one of these kernels puts a different row sequence in each lane, or in
// each bit, of a vector, and runs them all against one column sequence at a time.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <utility>

#include "kernels/cpu/lane_bands.hpp"
#include "kernels/cpu/tuning.hpp"
#include "kernels/cpu/vector_kernels.hpp"
#include "kernels/recurrence/walk.hpp"
#include "kernels/support/prefetch.hpp"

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
#include "kernels/recurrence/relaxed-inl.h"
#include "kernels/cpu/vectors-inl.h"
#include "kernels/cpu/substitutions-inl.h"
#include "kernels/cpu/lane_matrices-inl.h"
#include "kernels/cpu/grid_scorer-inl.h"
#include "kernels/cpu/profiled_matrices-inl.h"
#include "kernels/cpu/sliced_bits-inl.h"
#include "kernels/cpu/taper-inl.h"
#include "kernels/cpu/sliced_matrices-inl.h"
#include "kernels/cpu/token_matrices-inl.h"
// clang-format on

/// Scores some of the task's row sequences against its column sequences. Returns the pairs that saturated their cells.
template <int Lanes>
HWY_NOINLINE std::vector<Place> score_with(GridMatrices<Lanes>& matrices, const GridTask& task,
                                           std::span<const uint32_t> rows, const std::stop_token& stop) {
  constexpr size_t kLanes = Lanes;
  GridScorer<Lanes> scorer(task, matrices, stop);
  std::vector<Place> too_high;
  for (size_t first = 0; first < rows.size() && !task.collector.overflowed(); first += kLanes) {
    scorer.score(rows.subspan(first, lesser(kLanes, rows.size() - first)), task.first_column, task.last_column,
                 too_high);
  }
  return too_high;
}

template <class Matrices>
std::vector<Place> score_rows(const GridTask& task, std::span<const uint32_t> rows, Workspace& workspace) {
  Matrices matrices(task.grid.scheme, workspace);
  return score_with(matrices, task, rows, workspace.stop);
}

bool can_slice(const Scheme& scheme) {
  return scheme.unit_costs() && (scheme.end_to_end() || scheme.free_target.both());
}

/// How many of the row sequences, from the longest on, are best run with a pair in each bit. The rest get a lane each.
size_t count_sliced(const GridTask& task, int edge_parts) {
  const auto length = [&](size_t k) { return task.grid.row_set->length(task.grid.rows[task.rows[k]]); };
  const int longest_column = task.grid.column_set->length(task.grid.columns[task.first_column]);
  if (!can_slice(task.grid.scheme) || longest_column > SlicedCounter::kMaxWords / edge_parts) return 0;

  // Work is counted in matrix rows of a whole vector. All bits share one band, which a few short sequences can widen
  // for all the others, so it may pay to leave those out.
  size_t best_count = 0;
  double least_work = INFINITY;
  double work_in_lanes = 0;
  for (size_t count = task.rows.size(); count > 0; --count) {
    const double work = work_in_lanes + length(0) + kBandPerLengthGap * (length(0) - length(count - 1));
    if (work < least_work) best_count = count;
    least_work = lesser(least_work, work);
    work_in_lanes += kLaneCostPerBitCost * length(count - 1) / SlicedOps::kLanes;
  }
  return least_work <= work_in_lanes ? best_count : 0;
}

/// Most words of a text fit in lanes of 16 bits.
template <template <class, int> class Recurrence>
unsigned score_tokens(const GridTask& task, Workspace& workspace) {
  using Narrow = Recurrence<BitOps<uint16_t>, 1>;
  using Wide = Recurrence<BitOps<uint32_t>, 1>;
  const bool narrow = task.grid.row_set->length(task.grid.rows[task.rows[0]]) <= Narrow::kRows;
  (narrow ? score_rows<TokenMatrices<Narrow>> : score_rows<TokenMatrices<Wide>>)(task, task.rows, workspace);
  return kSharedLanes;
}

template <template <class, int> class Recurrence>
unsigned score_bits(const GridTask& task, Workspace& workspace) {
  using Sliced = Recurrence<SlicedOps, kRegisters * kSlicedStatePercent / 100 / Recurrence<SlicedOps, 1>::kEdgeParts>;
  using Short = Recurrence<BitOps<uint64_t>, 1>;
  using Long = Recurrence<BitOps<uint64_t>, kBitWords>;
  const std::span<const uint32_t> rows = task.rows;
  if (task.grid.scheme.tokens) return score_tokens<Recurrence>(task, workspace);
  const size_t sliced = count_sliced(task, Sliced::kEdgeParts);
  if (sliced > 0) score_rows<SlicedMatrices<Sliced>>(task, rows.first(sliced), workspace);
  if (sliced == rows.size()) return kBitLanes;
  const bool short_rows = task.grid.row_set->length(task.grid.rows[rows[sliced]]) <= 2 * Short::kRows;
  (short_rows ? score_rows<ProfiledMatrices<Short>> : score_rows<ProfiledMatrices<Long>>)(task, rows.subspan(sliced),
                                                                                          workspace);
  return kSharedLanes | (sliced > 0 ? kBitLanes : 0);
}

/// A bound that saturates its cells is only known to be high.
template <int Block>
void score_relaxed(const GridTask& task, Workspace& workspace) {
  const Grid& grid = task.grid;
  Hits high;
  for (const auto [column, row] :
       score_rows<ProfiledMatrices<Relaxed<CellOps<int8_t>, kRegisters / 2, Block>>>(task, task.rows, workspace)) {
    Hit& hit = high.emplace_back(grid.rows[row], grid.columns[column], kUnknown);
    if (grid.scheme.swapped) std::swap(hit.query, hit.target);
  }
  task.collector.take(high);
}

/// Most local scores fit in 8 bits. Those that saturate are redone in 16.
void score_local(const GridTask& task, Workspace& workspace) {
  using Narrow = ProfiledMatrices<Gotoh<CellOps<int8_t>, kGridCellRows, true>>;
  using Wide = ProfiledMatrices<Gotoh<CellOps<int16_t>, kGridCellRows, true>>;
  if (task.grid.relaxed_block > 0)
    return (task.grid.relaxed_block == 4 ? score_relaxed<4> : score_relaxed<8>)(task, workspace);
  if (task.wide || !task.grid.scheme.fits_8_bits()) {
    score_rows<Wide>(task, task.rows, workspace);
    return;
  }
  for (const GridTask& redo : wide_tasks(task.grid, task.collector, score_rows<Narrow>(task, task.rows, workspace))) {
    if (redo.rows.size() < kFewWideRows) {
      task.collector.put_off(redo.rows, redo.first_column, redo.last_column);
    } else {
      score_rows<Wide>(redo, redo.rows, workspace);
    }
  }
}

}  // namespace

size_t rows_per_task(const Scheme& scheme) { return can_slice(scheme) ? SlicedOps::kLanes : kRowsPerTask; }

unsigned run_grid(const GridTask& task, Workspace& workspace) {
  if (task.grid.scheme.mode == Mode::lcs) return score_bits<Lcs>(task, workspace);
  if (task.grid.scheme.mode == Mode::edit) return score_bits<Myers>(task, workspace);
  // Hamming distance has a backend of its own, and never comes here.
  with_affine_form(task.grid.scheme, [&]<bool Local, int GapCosts>() {
    if constexpr (Local && GapCosts == 1) {
      score_local(task, workspace);
    } else {
      score_rows<ProfiledMatrices<Gotoh<CellOps<int16_t>, kGridCellRows, Local, GapCosts>>>(task, task.rows, workspace);
    }
  });
  return task.grid.relaxed_block > 0 ? kRelaxedLanes : kSharedLanes;
}

}  // namespace pairwave::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pairwave::cpu {

HWY_EXPORT(rows_per_task);
HWY_EXPORT(run_grid);

size_t rows_per_grid_task(const Scheme& scheme) { return HWY_DYNAMIC_DISPATCH(rows_per_task)(scheme); }
unsigned run_grid_task(const GridTask& task, Workspace& workspace) {
  return HWY_DYNAMIC_DISPATCH(run_grid)(task, workspace);
}

}  // namespace pairwave::cpu
#endif
