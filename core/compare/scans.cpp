#include "core/compare/scans.hpp"

#include <algorithm>

#include "core/filters/costs.hpp"

namespace pairwave {

double Scans::cost(std::span<const uint32_t> queries, TargetRange range) const {
  const Results& results = batch_.results;
  double total = 0;
  for (const uint32_t query : queries) {
    total += targets_of(query, shape_, range.within(batch_.group_of(query))).size() *
             cost::in_rectangle(plan_.limit().first_scheme(), results.queries->length(query),
                                results.targets->mean_length());
  }
  return total * static_cast<double>(results.scoring->views.size());
}

void Scans::run(std::span<const uint32_t> queries, TargetRange range) {
  rectangles_.by_group(queries, range, std::bind_front(&Scans::scan_group, this), [&](std::vector<Lead> leads) {
    batch_.keep(scorer_.bound_and_score(std::move(leads)), max_hits_);
  });
}

void Scans::scan_group(std::span<const uint32_t> queries, TargetRange range) {
  Queries rest(queries.begin(), queries.end());
  if (!rest.empty() && plan_.bound() && plan_.bound()->sifts_rectangles && plan_.bound_backoff().should_try()) {
    rest = scan_in_cheaper_mode(*plan_.bound(), queries, range);
    plan_.bound_backoff().record(queries.size(), rest.size());
  }
  if (!rest.empty() && plan_.relaxed_block() > 0) rest = scan_relaxed(rest, range);
  if (!rest.empty()) score_all(rest, range);
}

Scans::Queries Scans::scan_in_cheaper_mode(const Bound& bound, std::span<const uint32_t> queries, TargetRange range) {
  const auto score = [&](std::span<const uint32_t> group, size_t limit, std::span<Hits> hits) {
    bool fits = false;
    plan_.bound_devices()->call(
        [&](Backend& backend) { fits = rectangles_.score(backend, bound.selection, group, range, limit, hits); });
    return fits;
  };
  return scan_with(score, bound.selection.bounds_scores(), false, queries, range, [&](Lead& lead) {
    const ScoredPair pair = {lead.query, lead.target, lead.ceiling, lead.view};
    const Result result(batch_.results, pair);
    lead.ceiling = lead.runner_up = kUnknown;  // They are scores of the other mode.
    return bound.passes(result.rows(), result.columns(), pair.score);
  });
}

Scans::Queries Scans::scan_relaxed(std::span<const uint32_t> queries, TargetRange range) {
  const auto score = [&](std::span<const uint32_t> group, size_t limit, std::span<Hits> hits) {
    return rectangles_.score(backend_, selection_.without_top(), group, range, limit, hits, plan_.relaxed_block());
  };
  return scan_with(score, true, true, queries, range, [&](const Lead& lead) {
    return selector_.could_be_significant(batch_.results, {lead.query, lead.target, lead.ceiling});
  });
}

/// Calls score(queries, limit, hits) for groups whose hits fit in the room, and scores the leads that pass.
template <class Score, class Passes>
Scans::Queries Scans::scan_with(Score score, bool sparse, bool then_bound, std::span<const uint32_t> queries,
                                TargetRange range, Passes passes) {
  const size_t room = 4 * plan_.room();
  size_t size = sparse ? queries.size() : std::max<size_t>(1, room / std::max(1U, range.size()));
  Queries rest;
  while (!queries.empty()) {
    const std::span<const uint32_t> group = queries.first(std::min(size, queries.size()));
    std::vector<Hits> hits(batch_.hits.size());
    if (!score(group, group.size() > 1 ? room : SIZE_MAX, hits)) {
      size = divide_up<size_t>(group.size(), 4);
      continue;
    }
    std::vector<Lead> leads;
    for (Lead& lead : leads_of(hits)) {
      if (passes(lead)) leads.push_back(lead);
    }
    if (then_bound) scorer_.apply_bound(leads);
    batch_.keep(scorer_.score(without_crowded(leads, range, rest)), max_hits_);
    queries = queries.subspan(group.size());
  }
  return rest;
}

/// A rectangle is faster for each pair than a list, so a query with many leads goes to `crowded`. But without a
/// floor, all of a rectangle's pairs would be traced.
std::vector<Lead> Scans::without_crowded(std::span<const Lead> leads, TargetRange range, Queries& crowded) const {
  const bool has_floor = selection_.bounds_scores();
  std::vector<Lead> kept;
  for (auto first = leads.begin(), last = first; first != leads.end(); first = last) {
    last = std::ranges::upper_bound(first, leads.end(), first->query, {}, &Lead::query);
    const size_t pairs = targets_of(first->query, shape_, range).size() * batch_.hits.size();
    if (has_floor && static_cast<size_t>(4 * (last - first)) > pairs) {
      crowded.push_back(first->query);
    } else {
      kept.insert(kept.end(), first, last);
    }
  }
  return kept;
}

void Scans::score_all(std::span<const uint32_t> queries, TargetRange range) {
  scored_ += rectangles_.pairs(queries, range);
  if (!rectangles_.find_hits(backend_, selection_, queries, range, max_hits_)) throw Batch::Overflow();
}

}  // namespace pairwave
