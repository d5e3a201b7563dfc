// The one rule for which of a pair's hits stands for it: that with the higher score, and among equals that of the
// earlier view.
#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "core/engine/results.hpp"

namespace pairwave {

inline bool is_better_view(const ScoredPair& a, const ScoredPair& b) {
  return a.score != b.score ? a.score > b.score : a.view < b.view;
}

inline ScoredPair in_view(const Hit& hit, uint32_t view) {
  return {.query = hit.query, .target = hit.target, .score = hit.score, .view = view};
}

/// Sorts the hits by query and target, moves the one that stands for each pair to the front, and returns their number.
inline size_t keep_best_views(std::span<ScoredPair> hits) {
  const auto pair_of = [](const ScoredPair& hit) { return uint64_t{hit.query} << 32 | hit.target; };
  std::ranges::sort(hits, [&](const ScoredPair& a, const ScoredPair& b) {
    return pair_of(a) != pair_of(b) ? pair_of(a) < pair_of(b) : is_better_view(a, b);
  });
  return hits.size() - std::ranges::unique(hits, {}, pair_of).size();
}

}  // namespace pairwave
