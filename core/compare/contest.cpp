#include "core/compare/contest.hpp"

#include <algorithm>

namespace pairwave {

void Contest::run(std::span<Field> fields) const {
  std::vector<Field*> open;
  for (Field& field : fields) open.push_back(&field);
  for (size_t size = selector_.top(); !open.empty(); size = std::min<size_t>(4 * size, UINT32_MAX)) {
    score_round(open, size);
    if (selector_.needs_proof()) prove_round(open, size);
    std::erase_if(open, [&](const Field* field) {
      return field->waiting.empty() && proven_leaders(*field) == std::min(places(), field->leaders.size());
    });
  }
}

void Contest::score_round(std::span<Field*> fields, size_t size) const {
  std::vector<Lead> leads;
  for (Field* field : fields) {
    const std::optional<Bar> bar = field->waiting.empty() ? std::nullopt : bar_of(*field);
    for (size_t taken = 0; taken < size && !field->waiting.empty(); field->waiting.pop_back()) {
      if (!could_lead(*field, field->waiting.back())) continue;
      Lead& lead = leads.emplace_back(field->waiting.back());
      if (bar) {
        lead.floor = selector_.selection().floor_for_rank(results_.queries->length(lead.query),
                                                          results_.targets->length(lead.target), bar->rank);
      }
      ++taken;
    }
  }
  const Buffer<ScoredPair> pairs = leads.empty() ? Buffer<ScoredPair>() : score_(std::move(leads));
  auto pair = pairs.begin();
  for (Field* field : fields) {
    for (; pair != pairs.end() && pair->query == field->query; ++pair) {
      if (selector_.is_significant({results_, *pair})) field->leaders.push_back(*pair);
    }
    settle(*field);
  }
}

/// A high score is no bar until its pair is known to pass.
void Contest::prove_round(std::span<Field*> fields, size_t size) const {
  std::vector<ScoredPair> pairs;
  std::vector<ScoredPair*> leaders;
  for (Field* field : fields) {
    size_t proven = 0;
    for (ScoredPair& leader : std::span(field->leaders).first(std::min(size, field->leaders.size()))) {
      if (leader.proven != 0 && ++proven == places()) break;
      if (leader.proven != 0) continue;
      pairs.push_back(leader);
      leaders.push_back(&leader);
    }
  }
  prover_.examine(results_, pairs, backend_);
  for (size_t k = 0; k < pairs.size(); ++k) {
    if (!prover_.judge(results_, pairs[k])) pairs[k].score = kRejected;
    *leaders[k] = pairs[k];
  }
  for (Field* field : fields) {
    std::erase_if(field->leaders, [](const ScoredPair& leader) { return leader.score == kRejected; });
    settle(*field);
  }
}

/// Orders the leaders, and drops those that are below the bar.
void Contest::settle(Field& field) const {
  const auto in_order = [&](const ScoredPair& a, const ScoredPair& b) { return selector_.precedes(results_, a, b); };
  if (!std::ranges::is_sorted(field.leaders, in_order)) std::ranges::sort(field.leaders, in_order);
  if (const ScoredPair* last = last_of_top(field)) {
    while (selector_.outranks(results_, *last, field.leaders.back())) field.leaders.pop_back();
    if (proven_leaders(field) == places()) field.leaders.resize(places());
  }
}

size_t Contest::proven_leaders(const Field& field) const {
  const std::span leaders = std::span(field.leaders).first(std::min(places(), field.leaders.size()));
  if (!selector_.needs_proof()) return leaders.size();
  return std::ranges::find_if(leaders, [](const ScoredPair& pair) { return pair.proven == 0; }) - leaders.begin();
}

const ScoredPair* Contest::last_of_top(const Field& field) const {
  const size_t top = selector_.top();
  const auto is_proven = [&](const ScoredPair& pair) { return pair.proven != 0 || !selector_.needs_proof(); };
  const bool full = field.leaders.size() >= top && std::ranges::all_of(std::span(field.leaders).first(top), is_proven);
  return full ? &field.leaders[top - 1] : nullptr;
}

std::optional<Bar> Contest::bar_of(const Field& field) const {
  const ScoredPair* last = last_of_top(field);
  if (last == nullptr) return std::nullopt;
  const auto rank = [&](int score) {
    return selector_.selection().rank(results_.queries->length(last->query), results_.targets->length(last->target),
                                      score);
  };
  const bool by_score = selector_.rank_by() == Rank::score;
  return Bar{rank(last->score), by_score ? std::optional(rank(last->score + 1)) : std::nullopt,
             wants_tie(field) ? Reach::kAll : last->target};
}

bool Contest::could_lead(const Field& field, const Lead& lead) const {
  const ScoredPair* last = last_of_top(field);
  const ScoredPair at_best = {lead.query, lead.target, lead.ceiling};
  return last == nullptr || selector_.precedes(results_, at_best, *last) ||
         (!selector_.outranks(results_, *last, at_best) && wants_tie(field));
}

}  // namespace pairwave
