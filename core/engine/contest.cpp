#include "core/engine/contest.hpp"

#include <algorithm>

namespace pairwave {

void Contest::run(std::span<Field> fields) const {
  std::vector<Field*> open;
  for (Field& field : fields) open.push_back(&field);
  for (size_t size = selector_.top(); !open.empty(); size = std::min<size_t>(4 * size, UINT32_MAX)) {
    score_round(open, size);
    if (selector_.needs_proof()) prove_round(open, size);
    std::erase_if(open, [&](const Field* field) {
      return field->waiting.empty() && (bar(*field) != nullptr || all_count(field->leaders));
    });
  }
}

void Contest::score_round(std::span<Field*> fields, size_t size) const {
  std::vector<Lead> leads;
  for (Field* field : fields) {
    for (size_t taken = 0; taken < size && !field->waiting.empty(); field->waiting.pop_back()) {
      if (!could_lead(*field, field->waiting.back())) continue;
      leads.push_back(field->waiting.back());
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
    if (bar(*field) != nullptr) continue;
    size_t proven = 0;
    for (ScoredPair& leader : std::span(field->leaders).first(std::min(size, field->leaders.size()))) {
      if (leader.proven != 0 && ++proven == selector_.top()) break;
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
  if (const ScoredPair* last = bar(field)) {
    while (!survives(field.leaders.back(), *last)) field.leaders.pop_back();
  }
}

bool Contest::all_count(std::span<const ScoredPair> pairs) const {
  return !selector_.needs_proof() ||
         std::ranges::all_of(pairs, [](const ScoredPair& pair) { return pair.proven != 0; });
}

const ScoredPair* Contest::bar(const Field& field) const {
  const size_t top = selector_.top();
  return field.leaders.size() >= top && all_count(std::span(field.leaders).first(top)) ? &field.leaders[top - 1]
                                                                                       : nullptr;
}

std::optional<float> Contest::rank_to_reach(const Field& field) const {
  const ScoredPair* last = bar(field);
  if (last == nullptr) return std::nullopt;
  return selector_.selection().rank(results_.queries->length(last->query), results_.targets->length(last->target),
                                    last->score);
}

bool Contest::could_lead(const Field& field, const Lead& lead) const {
  const ScoredPair* last = bar(field);
  return last == nullptr || survives({lead.query, lead.target, lead.ceiling}, *last);
}

}  // namespace pairwave
