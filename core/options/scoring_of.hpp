#pragma once

#include "core/scoring/scoring.hpp"
#include "pairwave/job.hpp"

namespace pairwave {

/// The scoring of a job whose alphabet is known. It loads the matrix, and throws a UsageError for any option that does
/// not suit the alphabet or the scoring.
Scoring scoring_of(const Job& job);

}  // namespace pairwave
