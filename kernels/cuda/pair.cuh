// What the kernels for listed pairs share.
#pragma once

#include "kernels/cuda/pair.hpp"
#include "kernels/cuda/wavefront.cuh"

namespace pairwave::gpu {

/// Calls run.operator()<Strip>() with the scheme's kind of strip. Tokens are compared one by one, in a single word.
template <class Run>
auto with_strip(const Scheme& scheme, Run run) {
  if (scheme.mode == Mode::lcs) {
    return scheme.tokens ? run.template operator()<Lcs<BitOps, 1>>()
                         : run.template operator()<Lcs<BitOps, kPairWords>>();
  }
  if (scheme.mode == Mode::edit) {
    return scheme.tokens ? run.template operator()<Myers<BitOps, 1>>()
                         : run.template operator()<Myers<BitOps, kPairWords>>();
  }
  // Hamming distance has a backend of its own, and never comes here.
  return with_affine_form(scheme, [&]<bool Local, int GapCosts>() {
    return run.template operator()<Gotoh<WideCells, kPairRows, Local, GapCosts>>();
  });
}

template <class Strip>
using Record = Words<typename Strip::Word, Strip::kRecordWords>;

/// Adds what one thread found to a pair's outcome.
PAIRWAVE_STEP void merge_into(Outcome* shared, const Outcome& own) {
  if (own.score != kRejected) atomicMax(&shared->score, own.score);
  if (own.end != UINT64_MAX) atomicMin(reinterpret_cast<unsigned long long*>(&shared->end), own.end);
}

/// Where a walk stores its runs: in `room`, or nowhere if only their counts matter.
PAIRWAVE_STEP Run* room_for_runs(const Scheme& scheme, const WalkResults& results, std::byte* room) {
  return results.runs != nullptr || Walk::needs_runs(scheme) ? reinterpret_cast<Run*>(room) : nullptr;
}

PAIRWAVE_STEP void deliver(Alignment alignment, const Run* runs, uint32_t index, const WalkResults& results) {
  if (results.runs != nullptr && alignment.selected) {
    alignment.first_run = atomicAdd(results.run_count, alignment.run_count);
    for (int k = 0; k < alignment.run_count; ++k) results.runs[alignment.first_run + k] = runs[k];
  }
  results.alignments[index] = alignment;
}

}  // namespace pairwave::gpu
