#include "core/filters/lead_source.hpp"

#include "core/filters/costs.hpp"

namespace pairwave {

double lead_cost(const Demands& demands, const Family& family) {
  const double m = demands.patterns().length(family[0]);
  return static_cast<double>(family.size()) * (cost::kLead + cost::in_list(demands.scoring().scheme, m, 2 * m));
}

std::vector<std::unique_ptr<LeadSource>> choose_lead_sources(const Demands& demands, bool exhaustive) {
  constexpr int kLongestPiece = 12;
  const std::vector<Family> families = families_of(demands.patterns().sequences);
  const bool filters = !exhaustive && demands.limits_edits();
  std::vector<double> fallbacks;
  fallbacks.reserve(families.size());
  for (const Family& family : families)
    fallbacks.push_back(std::min(score_cost(demands, family), filters ? probe_cost(demands, family) : INFINITY));

  // Each length of piece would need an index of its own, so there is only one.
  int best_length = 0;
  double best_saving = cost::kTextKey;
  for (int k = 2; filters && k <= kLongestPiece; ++k) {
    double saving = 0;
    for (size_t f = 0; f < families.size(); ++f)
      saving += std::max(0.0, fallbacks[f] - piece_cost(demands, families[f], k));
    if (saving > best_saving) std::tie(best_length, best_saving) = std::pair(k, saving);
  }

  std::vector<Family> by_pieces;
  std::vector<Family> by_probes;
  std::vector<Family> by_score;
  for (size_t f = 0; f < families.size(); ++f) {
    const bool pieces_pay = best_length > 0 && piece_cost(demands, families[f], best_length) < fallbacks[f];
    (pieces_pay                                        ? by_pieces
     : fallbacks[f] < score_cost(demands, families[f]) ? by_probes
                                                       : by_score)
        .push_back(families[f]);
  }
  // A scan for a few probes leaves most lanes empty.
  double extra = 0;
  for (const Family& family : by_probes)
    extra += best_length > 0 ? piece_cost(demands, family, best_length) - probe_cost(demands, family) : INFINITY;
  if (extra < cost::kProbeScan) std::ranges::move(std::exchange(by_probes, {}), std::back_inserter(by_pieces));

  std::vector<std::unique_ptr<LeadSource>> sources;
  if (!by_pieces.empty()) sources.push_back(piece_leads(demands, by_pieces, best_length));
  if (!by_probes.empty()) sources.push_back(probe_leads(demands, by_probes));
  if (!by_score.empty()) sources.push_back(score_leads(demands, by_score, !exhaustive));
  return sources;
}

}  // namespace pairwave
