// What the command tells its users, in the terms of its options.
#pragma once

#include "core/job/job_inputs.hpp"

namespace pairwave {

/// Warns of a job that is valid, but whose results are probably not what was meant.
void warn_of_likely_mistakes(const Job& job, const JobInputs& inputs, const Scoring& scoring, const Warn& warn);

/// The error's message, and what to try next.
std::string with_remedy(const DeviceError& error);

}  // namespace pairwave
