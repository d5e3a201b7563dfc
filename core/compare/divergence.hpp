#pragma once

#include "core/compare/planner.hpp"

namespace pairwave {

/// Whether a sample shows the pairs to be long and nearly equal. The CPU then aligns them by furthest points, and a few
/// cores do that faster than a GPU fills their bands.
bool pairs_are_close(const Scoring& scoring, const Overview& overview, const std::stop_token& stop);

}  // namespace pairwave
