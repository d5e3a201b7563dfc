#pragma once

#include "core/job.hpp"

namespace pairwave {

/// Throws a UsageError for options that make no sense together, whatever the input holds.
void check(const Job& job);

}  // namespace pairwave
