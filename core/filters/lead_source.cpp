#include "core/filters/lead_source.hpp"

#include <bitset>

#include "core/filters/costs.hpp"

namespace pairwave {
namespace {

/// A family's leads come from one of these two, or from exact pieces whose length is the way's number.
constexpr int kByScore = 0;
constexpr int kByProbes = 1;
constexpr int kWays = 13;
using Costs = std::array<double, kWays>;
using Ways = std::bitset<kWays>;

int cheapest(const Costs& costs, Ways ways) {
  int best = kByScore;
  for (int way = 0; way < kWays; ++way) {
    if (ways[way] && costs.at(way) < costs.at(best)) best = way;
  }
  return best;
}

/// Each way that is used at all has a cost of its own: an index, or a scan that may leave most lanes empty. So ways are
/// added or dropped one at a time, while that lowers the total.
Ways cheapest_ways(std::span<const Costs> families) {
  const auto total = [&](Ways ways) {
    double sum = 0;
    for (int way = kByProbes; way < kWays; ++way)
      sum += !ways[way] ? 0 : way == kByProbes ? cost::kProbeScan : cost::kTextKey;
    for (const Costs& costs : families) sum += costs.at(cheapest(costs, ways));
    return sum;
  };
  for (Ways ways;;) {
    Ways best = ways;
    for (int way = kByProbes; way < kWays; ++way) best = std::ranges::min(best, Ways(ways).flip(way), {}, total);
    if (std::exchange(ways, best) == best) return ways;
  }
}

}  // namespace

double lead_cost(const Demands& demands, const Family& family) {
  const double m = demands.patterns().length(family[0]);
  return static_cast<double>(family.size()) * (cost::kLead + cost::in_list(demands.scoring().scheme, m, 2 * m));
}

std::vector<std::unique_ptr<LeadSource>> choose_lead_sources(const Demands& demands, bool exhaustive) {
  const std::vector<Family> families = families_of(demands.patterns().sequences);
  const bool filters = !exhaustive && demands.limits_edits();
  const auto cost_of = [&](const Family& family, int way) {
    return way == kByScore    ? score_cost(demands, family)
           : way == kByProbes ? probe_cost(demands, family)
                              : piece_cost(demands, family, way);
  };
  std::vector<Costs> costs(families.size());
  for (size_t f = 0; f < families.size(); ++f) {
    for (int way = 0; way < kWays; ++way)
      costs[f].at(way) = filters || way == kByScore ? cost_of(families[f], way) : INFINITY;
  }
  const Ways ways = cheapest_ways(costs);
  std::array<std::vector<Family>, kWays> by_way;
  for (size_t f = 0; f < families.size(); ++f) by_way.at(cheapest(costs[f], ways)).push_back(families[f]);

  std::vector<std::unique_ptr<LeadSource>> sources;
  for (int k = kByProbes + 1; k < kWays; ++k) {
    if (!by_way.at(k).empty()) sources.push_back(piece_leads(demands, by_way.at(k), k));
  }
  if (!by_way[kByProbes].empty()) sources.push_back(probe_leads(demands, by_way[kByProbes]));
  if (!by_way[kByScore].empty()) sources.push_back(score_leads(demands, by_way[kByScore], !exhaustive));
  return sources;
}

}  // namespace pairwave
