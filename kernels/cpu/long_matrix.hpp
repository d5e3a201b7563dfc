#pragma once

#include "kernels/cpu/sweeper.hpp"

namespace pairwave::cpu {

/// Scores or traces one of a task's pairs, whose cells the sweeper computes. At least `slack` letters are known to stay
/// unpaired, so bands too narrow for that are not tried.
void run_long_pair(const PairTask& task, uint32_t index, int slack, Sweeper& sweeper);

}  // namespace pairwave::cpu
