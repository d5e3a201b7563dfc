#include "core/filters/contest.hpp"

#include <algorithm>

namespace pairwave {

void Contest::run(std::span<Field> fields) {
  std::vector<Field*> open;
  for (Field& field : fields) open.push_back(&field);
  for (size_t size = selector_.top(); !open.empty(); size = std::min<size_t>(4 * size, UINT32_MAX)) {
    score_round(open, size);
    if (selector_.reads_alignments()) trace_round(open, size);
    std::erase_if(open, [&](const Field* field) {
      const bool decided = bar(*field) != nullptr || std::ranges::all_of(field->leaders, &Leader::proven);
      return field->waiting.empty() && decided;
    });
  }
}

void Contest::score_round(std::span<Field*> fields, size_t size) {
  Buffer<ScoredPair> pairs;
  for (Field* field : fields) {
    for (size_t taken = 0; taken < size && !field->waiting.empty(); field->waiting.pop_back()) {
      if (!could_lead(*field, field->waiting.back())) continue;
      pairs.push_back({field->query, field->waiting.back().target});
      ++taken;
    }
  }
  scorer_.apply_bound(pairs);
  scorer_.score(pairs);
  auto pair = pairs.begin();
  for (Field* field : fields) {
    for (; pair != pairs.end() && pair->query == field->query; ++pair) enter(*field, *pair);
    settle(*field);
  }
}

/// A high score is no bar until its alignment is known to pass.
void Contest::trace_round(std::span<Field*> fields, size_t size) const {
  std::vector<ScoredPair> pairs;
  std::vector<Leader*> leaders;
  for (Field* field : fields) {
    if (bar(*field) != nullptr) continue;
    size_t proven = 0;
    for (Leader& leader : std::span(field->leaders).first(std::min(size, field->leaders.size()))) {
      if (leader.proven && ++proven == selector_.top()) break;
      if (leader.proven) continue;
      pairs.push_back(leader.pair);
      leaders.push_back(&leader);
    }
  }
  const std::vector<bool> passes = scorer_.trace(pairs);
  for (size_t k = 0; k < leaders.size(); ++k) {
    leaders[k]->proven = passes[k];
    if (!passes[k]) leaders[k]->pair.score = kRejected;
  }
  for (Field* field : fields) {
    std::erase_if(field->leaders, [](const Leader& leader) { return leader.pair.score == kRejected; });
    settle(*field);
  }
}

/// Orders the leaders, and drops those that are below the bar.
void Contest::settle(Field& field) const {
  const auto in_order = [&](const Leader& a, const Leader& b) { return selector_.precedes(results_, a.pair, b.pair); };
  if (!std::ranges::is_sorted(field.leaders, in_order)) std::ranges::sort(field.leaders, in_order);
  if (const ScoredPair* last = bar(field)) {
    while (!survives(field.leaders.back().pair, *last)) field.leaders.pop_back();
  }
}

const ScoredPair* Contest::bar(const Field& field) const {
  const size_t top = selector_.top();
  if (field.leaders.size() < top) return nullptr;
  const bool proven =
      !selector_.reads_alignments() || std::ranges::all_of(std::span(field.leaders).first(top), &Leader::proven);
  return proven ? &field.leaders[top - 1].pair : nullptr;
}

std::optional<float> Contest::rank_to_reach(const Field& field) const {
  const ScoredPair* last = bar(field);
  if (last == nullptr) return std::nullopt;
  return selector_.selection().rank(results_.queries->length(last->query), results_.targets->length(last->target),
                                    last->score);
}

bool Contest::could_lead(const Field& field, const Candidate& candidate) const {
  const ScoredPair* last = bar(field);
  if (last == nullptr) return true;
  const int m = results_.queries->length(field.query);
  const int n = results_.targets->length(candidate.target);
  return survives({field.query, candidate.target, limit_.ceiling(m, n, candidate.edits)}, *last);
}

}  // namespace pairwave
