// Listed pairs in the affine modes, global and local.
#include "kernels/cpu/pair_task.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/pair_cells.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pairwave::cpu::HWY_NAMESPACE {
namespace {

#include "kernels/cpu/pair_task-inl.h"
#include "kernels/cpu/shared_query-inl.h"
#if HWY_TARGET != HWY_SCALAR
#include "kernels/cpu/matrix_columns-inl.h"
#endif

template <bool Local, int GapCosts>
unsigned run_affine(const PairTask& task, std::vector<uint32_t> indices) {
  using Long = Gotoh<CellOps<int32_t>, kLongCellRows, Local, GapCosts>;
  const Scheme& scheme = *task.scheme;
  using Short = Gotoh<CellOps<int16_t>, kCellRows, Local, GapCosts>;
  const bool compares = scheme.uniform && scheme.symbols < 16 && scheme.worst_score <= 0;
  const bool shares = Local && GapCosts == 1 && task.scores != nullptr;
  unsigned kernels = 0;
  if (shares && scheme.fits_8_bits()) kernels |= run_sharing_queries<int8_t>(task, indices, 2);
  if (compares && !scheme.free_query.end)
    kernels |= run_in_lanes<Short, OwnColumns<Short, ComparedScores<Short>>>(task, indices);
#if HWY_TARGET != HWY_SCALAR
  if constexpr (GapCosts == 1) {
    if (!compares && !scheme.free_query.end && MatrixColumns<Short>::suits(scheme))
      kernels |= run_in_lanes<Short, MatrixColumns<Short>>(task, indices);
  }
#endif
  // What is left would run alone, and gather its scores.
  if (shares && !compares) kernels |= run_sharing_queries<int16_t>(task, indices, 4);
  for (const uint32_t index : indices) {
    kernels |=
        scheme.uniform ? run_alone<Long, ComparedScores>(task, index) : run_alone<Long, GatheredScores>(task, index);
  }
  return kernels;
}

}  // namespace

unsigned run_pair_cells(const PairTask& task) {
  std::vector<uint32_t> indices(task.indices.begin(), task.indices.end());
  return with_affine_form(*task.scheme,
                          [&]<bool Local, int GapCosts>() { return run_affine<Local, GapCosts>(task, indices); });
}

}  // namespace pairwave::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pairwave::cpu {

HWY_EXPORT(run_pair_cells);

unsigned run_pair_task_in_cells(const PairTask& task) { return HWY_DYNAMIC_DISPATCH(run_pair_cells)(task); }

}  // namespace pairwave::cpu
#endif
