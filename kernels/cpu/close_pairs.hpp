// Settles nearly equal pairs by furthest points, where that is faster than a band with strips of `strip_rows`.
#pragma once

#include "kernels/cpu/vector_kernels.hpp"

namespace pairwave::cpu {

/// Returns whether that settled the task's pair. If not, `slack` letters or more stay unpaired.
bool try_furthest_points(const PairTask& task, uint32_t index, int strip_rows, int& slack);

/// Scores the short pairs that are close even without gaps, as reads and their references mostly are, and leaves the
/// others in `indices`. Returns the Kernel bits that it used.
unsigned score_close_pairs(const PairTask& task, int strip_rows, std::vector<uint32_t>& indices);

/// Whether furthest points score the pair faster than a grid would.
bool is_close_pair(const Scheme& scheme, const Pair& pair, Workspace& workspace);

}  // namespace pairwave::cpu
