// Listed pairs in the bit-parallel modes, LCS and edit distance.
#include "kernels/cpu/pair_task.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/pair_bits.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pairwave::cpu::HWY_NAMESPACE {
namespace {

#include "kernels/cpu/pair_task-inl.h"

template <template <class, int> class Recurrence>
unsigned run_bits(const PairTask& task, std::vector<uint32_t> indices) {
  using Ops = BitOps<uint64_t>;
  using Strip = Recurrence<Ops, kBitWords>;
  unsigned kernels = score_close_pairs(task, Strip::kRows, indices);
  if (!task.scheme->tokens) kernels |= run_in_lanes<Strip, OwnColumns<Strip, GatheredMatches<Strip>>>(task, indices);
  for (const uint32_t index : indices) {
    kernels |= task.pairs[index].m < kVeryLongRows
                   ? run_alone<Recurrence<Ops, kLongBitWords>, GatheredMatches>(task, index)
                   : run_alone<Strip, GatheredMatches>(task, index);
  }
  return kernels;
}

}  // namespace

unsigned run_pair_bits(const PairTask& task) {
  std::vector<uint32_t> indices(task.indices.begin(), task.indices.end());
  if (task.scheme->mode == Mode::lcs) return run_bits<Lcs>(task, std::move(indices));
  return run_bits<Myers>(task, std::move(indices));
}

}  // namespace pairwave::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pairwave::cpu {

HWY_EXPORT(run_pair_bits);

unsigned run_pair_task_in_bits(const PairTask& task) { return HWY_DYNAMIC_DISPATCH(run_pair_bits)(task); }

}  // namespace pairwave::cpu
#endif
