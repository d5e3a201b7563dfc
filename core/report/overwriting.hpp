#pragma once

#include "core/input/parser.hpp"
#include "pairwave/job.hpp"

namespace pairwave {

/// Throws a UsageError if an output would destroy an input, another output, or a file of sequences that is none of
/// pairwave's. The last happens when a shell's * follows an option that has lost its value.
void check_outputs(const Job& job, const ParserOptions& parsing = {});

}  // namespace pairwave
