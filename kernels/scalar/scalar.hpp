// The plainest way to an answer, for checking the others: the whole matrix, in 32-bit integers, with no vectors,
// bit tricks or bands. LCS and edit distance are computed as the global alignments that they are. Hamming distance
// needs no matrix, and is counted letter by letter.
#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "kernels/model/selection.hpp"

namespace pairwave::scalar {

struct Answer {
  int score = 0;                       ///< kRejected, with no alignment, if the pair fails Scheme::can_align().
  std::optional<Alignment> alignment;  ///< Absent if it was not asked for, or would take over 256 MiB.
  std::vector<Run> cigar;
};

Answer compare(const Scheme& scheme, const Pair& pair, const Selection& selection, bool trace,
               const std::stop_token& stop = {});

}  // namespace pairwave::scalar
