#include "core/filters/scorer.hpp"

#include <unordered_map>

#include "core/engine/fitting_parts.hpp"

namespace pairwave {

size_t Scorer::score_on(Backend& backend, const Selection& selection, std::span<ScoredPair> pairs) const {
  if (pairs.empty()) return 0;
  Hits hits;
  hits.reserve(pairs.size());
  std::unordered_map<uint64_t, uint32_t> places;
  // Until the scores are known, `alignment` is the place of the hit that stands for a pair.
  for (ScoredPair& pair : pairs) {
    pair.score = kRejected;
    pair.alignment = hits.size();
    if (!parts_.first_twins.empty()) {
      const uint64_t twins = uint64_t{pair.query} << 32 | parts_.first_twins[pair.target];
      pair.alignment = places.try_emplace(twins, hits.size()).first->second;
    }
    if (pair.alignment == hits.size()) hits.push_back({pair.query, pair.target, kRejected});
  }
  for (uint32_t strand = 0; strand < parts_.results.scoring->strands(); ++strand) {
    in_fitting_parts(hits, [&](std::span<Hit> part) { backend.score(parts_.results.sides(strand), selection, part); });
    for (ScoredPair& pair : pairs) {
      if (hits[pair.alignment].score <= pair.score) continue;
      pair.score = hits[pair.alignment].score;
      pair.reverse = strand;
    }
  }
  return hits.size();
}

void Scorer::apply_bound(Buffer<ScoredPair>& pairs) const {
  if (!parts_.bound) return;
  pairs.resize(parts_.selector.drop_needless(pairs));
  if (pairs.empty()) return;
  const Bound& bound = *parts_.bound;
  parts_.bound_devices->call([&](Backend& backend) { score_on(backend, bound.selection, pairs); });
  std::erase_if(pairs, [&](const ScoredPair& pair) {
    return !bound.passes(parts_.results.queries->length(pair.query), parts_.results.targets->length(pair.target),
                         pair.score);
  });
}

void Scorer::score(Buffer<ScoredPair>& pairs) {
  pairs.resize(parts_.selector.drop_needless(pairs));
  scored_ += score_on(parts_.backend, parts_.selector.selection(), pairs);
  std::erase_if(pairs, [](const ScoredPair& pair) { return pair.score == kRejected; });
}

std::vector<bool> Scorer::trace(std::span<const ScoredPair> pairs) const {
  const Results& results = parts_.results;
  std::vector<bool> passes(pairs.size());
  for (uint32_t strand = 0; strand < results.scoring->strands(); ++strand) {
    Hits hits;
    for (const ScoredPair& pair : pairs) {
      if (pair.reverse == strand) hits.push_back({pair.query, pair.target, pair.score});
    }
    Alignments alignments;
    align_in_fitting_parts(parts_.backend, results.sides(strand), parts_.selector.selection(), hits, false, alignments);
    for (size_t k = 0, next = 0; k < pairs.size(); ++k) {
      if (pairs[k].reverse != strand) continue;
      passes[k] = parts_.selector.keeps(results.queries->length(pairs[k].query),
                                        results.targets->length(pairs[k].target), alignments.list[next++]);
    }
  }
  return passes;
}

}  // namespace pairwave
