#pragma once

#include "core/engine/results.hpp"

namespace pairwave::search {

/// Takes a target's hits best first, and drops each of which a kept one covers over half. With `keep_ties`, one with
/// the same stretch and score hides nothing. Moves those that stay to the front, in order, and returns their number.
size_t keep_best_per_locus(const Results& results, std::span<ScoredPair> hits, bool keep_ties);

/// Whether it matches its whole pattern without a difference.
bool is_perfect(const Result& hit);

}  // namespace pairwave::search
