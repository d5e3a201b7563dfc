#pragma once

#include "core/input/input.hpp"
#include "core/scoring/scoring.hpp"

namespace pairwave {

/// Warns of a job that is valid, but whose results are probably not what was meant. No record may have been read.
void warn_of_likely_mistakes(const Job& job, std::span<const Input> inputs, const Scoring& scoring, const Warn& warn);

}  // namespace pairwave
