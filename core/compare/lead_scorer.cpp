#include "core/compare/lead_scorer.hpp"

#include <unordered_map>

namespace pairwave {

void LeadScorer::drop_needless(std::vector<Lead>& leads) const {
  std::erase_if(leads, [&](const Lead& lead) { return selector_.is_needless(lead.query, lead.target); });
}

size_t LeadScorer::without_twins(std::span<Lead> leads, std::span<ScoredPair> pairs, const Score& score) const {
  if (plan_.first_twins().empty()) {
    score(leads, pairs);
    return leads.size();
  }
  std::vector<Lead> distinct;
  std::vector<uint32_t> places;
  std::unordered_map<uint64_t, uint32_t> known;
  for (const Lead& lead : leads) {
    const auto [place, is_new] =
        known.try_emplace(uint64_t{lead.query} << 32 | plan_.first_twins()[lead.target], distinct.size());
    if (is_new) distinct.push_back(lead);
    places.push_back(place->second);
  }
  Buffer<ScoredPair> scored(distinct.size());
  score(distinct, scored);
  for (size_t k = 0; k < leads.size(); ++k) {
    pairs[k] = scored[places[k]];
    pairs[k].target = leads[k].target;
  }
  return distinct.size();
}

void LeadScorer::apply_bound(std::vector<Lead>& leads) const {
  if (!plan_.bound()) return;
  drop_needless(leads);
  if (leads.empty()) return;
  const Bound& bound = *plan_.bound();
  // The ceilings and floors are those of the chosen mode, and say nothing of the bound's scores.
  std::vector<Lead> plain = leads;
  for (Lead& lead : plain) lead = {lead.query, lead.target, kUnknown, lead.has_rival ? kUnknown : kRejected, lead.view};
  Buffer<ScoredPair> pairs(leads.size());
  plan_.bound_devices()->call([&](Backend& backend) {
    const Scorer scorer(results_, bound.selection, backend);
    without_twins(plain, pairs, [&](std::span<Lead> some, std::span<ScoredPair> out) { scorer.score(some, out); });
  });
  size_t kept = 0;
  for (size_t k = 0; k < leads.size(); ++k) {
    const Result result(results_, pairs[k]);
    if (bound.passes(result.rows(), result.columns(), pairs[k].score)) leads[kept++] = leads[k];
  }
  leads.resize(kept);
}

Buffer<ScoredPair> LeadScorer::score(std::vector<Lead> leads) {
  drop_needless(leads);
  Buffer<ScoredPair> pairs(leads.size());
  const Scorer scorer(results_, selection_, backend_, selector_.detail());
  scored_ += without_twins(leads, pairs, [&](std::span<Lead> some, std::span<ScoredPair> out) {
    plan_.locates() ? scorer.score_in_windows(some, out, plan_.for_each()) : scorer.score(some, out);
  });
  std::erase_if(pairs, [](const ScoredPair& pair) { return pair.score == kRejected; });
  return pairs;
}

}  // namespace pairwave
