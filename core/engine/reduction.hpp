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

inline uint64_t pair_of(const ScoredPair& hit) { return uint64_t{hit.query} << 32 | hit.target; }

/// By query and target, with the one that stands for each pair first.
inline void sort_by_pair_and_view(std::span<ScoredPair> hits) {
  std::ranges::sort(hits, [](const ScoredPair& a, const ScoredPair& b) {
    return pair_of(a) != pair_of(b) ? pair_of(a) < pair_of(b) : is_better_view(a, b);
  });
}

/// Sorts the hits, moves the one that stands for each pair to the front, and returns their number.
inline size_t keep_best_views(std::span<ScoredPair> hits) {
  sort_by_pair_and_view(hits);
  return hits.size() - std::ranges::unique(hits, {}, [](const ScoredPair& hit) { return pair_of(hit); }).size();
}

}  // namespace pairwave
