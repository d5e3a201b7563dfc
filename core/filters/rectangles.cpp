#include "core/filters/rectangles.hpp"

#include <algorithm>
#include <tuple>

namespace pairwave {

bool Rectangles::score(Backend& backend, const Selection& selection, std::span<const uint32_t> queries,
                       TargetRange range, size_t limit, std::array<Hits, 2>& hits) const {
  range = queries.empty() ? TargetRange() : targets_of(queries[0], shape_, range);
  for (uint32_t strand = 0; strand < batch_.results.scoring->strands() && range.size() > 0; ++strand) {
    const Rectangle rectangle = {batch_.results.sides(strand), queries, range.first, range.last, shape_};
    if (!backend.score(rectangle, selection, limit, hits[strand])) return false;
  }
  return true;
}

uint64_t Rectangles::pairs(std::span<const uint32_t> queries, TargetRange range) const {
  uint64_t total = 0;
  for (const uint32_t query : queries) {
    const bool meets_itself = shape_ == Shape::others && query >= range.first && query < range.last;
    total += targets_of(query, shape_, range).size() - (meets_itself ? 1 : 0);
  }
  return total;
}

Buffer<ScoredPair> merge_strands(const std::array<Hits, 2>& hits) {
  Buffer<ScoredPair> pairs;
  for (const uint32_t strand : {0, 1}) {
    for (const Hit& hit : hits[strand]) pairs.push_back({hit.query, hit.target, hit.score, 0, strand});
  }
  std::ranges::sort(pairs, {}, [](const ScoredPair& pair) {
    return std::tuple(pair.query, pair.target, -int64_t{pair.score}, uint32_t{pair.reverse});
  });
  const auto both = [](const ScoredPair& pair) { return std::pair(pair.query, pair.target); };
  pairs.resize(pairs.size() - std::ranges::unique(pairs, {}, both).size());
  return pairs;
}

}  // namespace pairwave
