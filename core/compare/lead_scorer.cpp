#include "core/compare/lead_scorer.hpp"

#include <unordered_map>

#include "core/filters/piece_locator.hpp"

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
    if (bound.passes(result.query_length(), result.target_length(), pairs[k].score)) leads[kept++] = leads[k];
  }
  leads.resize(kept);
}

void LeadScorer::locate(std::span<Lead> leads, bool guess) const {
  constexpr size_t kLeadsPerTask = 512;
  plan_.for_each()(divide_up(leads.size(), kLeadsPerTask), [&](size_t task) {
    PieceLocator locator(results_.scoring->scheme);
    const std::span<Lead> rest = leads.subspan(task * kLeadsPerTask);
    for (Lead& lead : rest.first(std::min(kLeadsPerTask, rest.size()))) {
      const Sides sides = results_.sides(lead.view);
      const int m = sides.queries->length(lead.query);
      const int n = sides.targets->length(lead.target);
      if (!PieceLocator::suits(m, n)) continue;
      locator.find(symbols_of(*sides.queries, lead.query), symbols_of(*sides.targets, lead.target));
      if (guess) lead.floor = std::max(lead.floor, locator.likely_floor());
      const std::optional<Span> window = locator.window(std::max(lead.floor, selection_.score_floor(m, n)));
      lead.window = window.value_or(Span());
      if (!window) lead.ceiling = kRejected;
    }
  });
}

void LeadScorer::score_in_windows(std::span<Lead> leads, std::span<ScoredPair> pairs) const {
  const Scorer scorer(results_, selection_, backend_, selector_.detail());
  if (!plan_.locates()) return scorer.score(leads, pairs);
  std::vector<Lead> hopeful(leads.begin(), leads.end());
  locate(hopeful, true);
  scorer.score(hopeful, pairs);

  std::vector<Lead> again;
  std::vector<size_t> places;
  for (size_t k = 0; k < leads.size(); ++k) {
    if (pairs[k].score != kRejected || hopeful[k].floor == leads[k].floor) continue;
    again.push_back(leads[k]);
    places.push_back(k);
  }
  locate(again, false);
  Buffer<ScoredPair> late(again.size());
  scorer.score(again, late);
  for (size_t k = 0; k < late.size(); ++k) pairs[places[k]] = late[k];
}

Buffer<ScoredPair> LeadScorer::score(std::vector<Lead> leads) {
  drop_needless(leads);
  Buffer<ScoredPair> pairs(leads.size());
  scored_ += without_twins(leads, pairs, std::bind_front(&LeadScorer::score_in_windows, this));
  std::erase_if(pairs, [](const ScoredPair& pair) { return pair.score == kRejected; });
  return pairs;
}

}  // namespace pairwave
