#include "core/compare/rectangles.hpp"

#include <algorithm>

#include "core/engine/scorer.hpp"
#include "core/filters/likely_strand.hpp"

namespace pairwave {
namespace {

void list_pairs(std::span<const uint32_t> queries, TargetRange range, Shape shape, std::vector<Lead>& leads) {
  for (const uint32_t query : queries) {
    for (uint32_t target = range.first; target < range.last; ++target) {
      if (in_shape(shape, query, target)) leads.push_back({query, target});
    }
  }
}

}  // namespace

bool Rectangles::score(Backend& backend, const Selection& selection, std::span<const uint32_t> queries,
                       TargetRange range, size_t limit, std::span<Hits> hits, int relaxed_block) const {
  range = queries.empty() ? TargetRange() : targets_of(queries[0], shape_, range);
  for (uint32_t view = 0; view < batch_.results.scoring->views.size() && range.size() > 0; ++view) {
    const Rectangle rectangle = {batch_.results.sides(view), queries, range.first, range.last, shape_, relaxed_block};
    if (!backend.score(rectangle, selection, limit, hits[view])) return false;
  }
  return true;
}

bool Rectangles::find_hits(Backend& backend, const Selection& selection, std::span<const uint32_t> queries,
                           TargetRange range, size_t limit) const {
  // Up to here, a grid does both strands in less time than a list takes for one.
  constexpr double kLongestInGrid = 8000;
  Results& results = batch_.results;
  if (!tells_strands_apart(results.sequences()) || results.targets->mean_length() < kLongestInGrid) {
    return score(backend, selection, queries, range, limit, batch_.hits);
  }
  std::vector<Lead> leads;
  list_pairs(queries, range, shape_, leads);
  find_likely_strands(results.sequences(), leads, for_each_);
  return find_hits(backend, selection, leads, limit);
}

bool Rectangles::find_hits(Backend& backend, const Selection& selection, std::span<const Lead> leads,
                           size_t limit) const {
  Buffer<ScoredPair> pairs(leads.size());
  Scorer(batch_.results, selection, backend).score(leads, pairs);
  std::ranges::copy_if(pairs, std::back_inserter(batch_.found),
                       [](const ScoredPair& pair) { return pair.score != kRejected; });
  return batch_.hit_count() <= limit;
}

void Rectangles::by_group(std::span<const uint32_t> queries, TargetRange range,
                          const std::function<void(std::span<const uint32_t>, TargetRange)>& use,
                          const std::function<void(std::vector<Lead>)>& list) const {
  constexpr uint64_t kFewestPairs = 1024;
  constexpr size_t kLeadsAtOnce = size_t{1} << 16;
  if (batch_.groups == nullptr) return use(queries, range);
  const auto group_of = [&](uint32_t query) { return batch_.results.queries->groups[query]; };
  std::vector<uint32_t> sorted(queries.begin(), queries.end());
  std::ranges::stable_sort(sorted, {}, group_of);
  std::vector<Lead> leads;
  for (auto first = sorted.begin(), last = first; first != sorted.end(); first = last) {
    last = std::find_if(first, sorted.end(), [&](uint32_t query) { return group_of(query) != group_of(*first); });
    const std::span<const uint32_t> own(first, last);
    const TargetRange targets = range.within(batch_.group_of(*first));
    if (pairs(own, targets) >= kFewestPairs) {
      use(own, targets);
      continue;
    }
    list_pairs(own, targets, shape_, leads);
    if (leads.size() >= kLeadsAtOnce) list(std::exchange(leads, {}));
  }
  if (!leads.empty()) list(std::move(leads));
}

uint64_t Rectangles::pairs(std::span<const uint32_t> queries, TargetRange range) const {
  uint64_t total = 0;
  for (const uint32_t query : queries) {
    const bool meets_itself = shape_ == Shape::others && query >= range.first && query < range.last;
    total += targets_of(query, shape_, range).size() - (meets_itself ? 1 : 0);
  }
  return total;
}

std::vector<Lead> leads_of(std::span<const Hits> hits) {
  Buffer<ScoredPair> pairs;
  for (uint32_t view = 0; view < hits.size(); ++view) {
    for (const Hit& hit : hits[view]) pairs.push_back(in_view(hit, view));
  }
  sort_by_pair_and_view(pairs);
  std::vector<Lead> leads;
  for (const ScoredPair& pair : pairs) {
    if (leads.empty() || leads.back().query != pair.query || leads.back().target != pair.target) {
      leads.push_back({pair.query, pair.target, pair.score, kRejected, static_cast<uint8_t>(pair.view)});
    } else {
      leads.back().runner_up = std::max(leads.back().runner_up, pair.score);
    }
  }
  return leads;
}

}  // namespace pairwave
