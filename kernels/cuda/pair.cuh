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

}  // namespace pairwave::gpu
