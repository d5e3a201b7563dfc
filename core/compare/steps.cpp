// The steps that occupy a device.
#include "core/compare/steps.hpp"

#include "core/compare/cascade.hpp"
#include "core/compare/circles.hpp"
#include "core/compare/contest.hpp"
#include "core/engine/scorer.hpp"
#include "core/filters/likely_strand.hpp"
#include "kernels/support/errors.hpp"

namespace pairwave {
namespace {

/// One pass wastes a traceback on each pair that is dropped for its score, or that another view beats.
bool allows_one_pass(const Results& results, const Selector& selector) {
  return selector.detail() != Detail::score && !selector.sifts_scores() && !selector.top_has_bar() &&
         (results.scoring->views.size() == 1 || tells_strands_apart(results.sequences()));
}

/// A list bypasses the filters, so this is only for a rectangle in which every pair has a hit.
bool is_better_listed(const Batch& batch, const Selector& selector, Backend& backend) {
  const Results& results = batch.results;
  if (selector.sparse() || batch.groups != nullptr || !allows_one_pass(results, selector)) return false;
  std::vector<uint32_t> queries(results.slots.size());
  std::ranges::transform(results.slots, queries.begin(), &Slot::query);
  const uint32_t first_target = batch.first_target(queries.front());
  return backend.prefers_one_pass({results.sides(0), queries, first_target, results.targets->size()});
}

/// Gives each pair in hand its place among the results, with or without a score.
void score_each(Batch& batch, const Steps& steps, Backend& backend) {
  Results& results = batch.results;
  batch.leads.clear();
  for (Slot& slot : results.slots) {
    slot.begin = batch.leads.size();
    for (uint32_t place = 0, count = batch.target_count(slot.query); place < count; ++place) {
      batch.leads.push_back({slot.query, batch.target_at(slot, place)});
    }
    slot.end = batch.leads.size();
  }
  batch.candidates = batch.leads.size();
  results.pairs.resize(batch.leads.size());
  if (seeks_rotations(results.sequences()))
    return score_on_circles(results, batch.leads, steps.selector, backend, steps.for_each, !steps.exhaustive);
  if (tells_strands_apart(results.sequences())) find_likely_strands(results.sequences(), batch.leads, steps.for_each);
  Scorer(results, steps.selector.selection(), backend, steps.selector.detail())
      .score(batch.leads, results.pairs, allows_one_pass(results, steps.selector));
}

bool try_rectangle(Batch& batch, const Steps& steps, Backend& backend) {
  try {
    return find_hits(batch, steps, backend);
  } catch (const DeviceMemoryError&) {
    if (batch.results.slots.size() == 1) throw;
    return false;
  }
}

/// Proves each query's pairs, best first, until it has its top, and drops the rest.
void narrow_to_tops(Results& results, const Contest& contest) {
  std::vector<Contest::Field> fields;
  fields.reserve(results.slots.size());
  for (const Slot& slot : results.slots) {
    fields.push_back({.query = slot.query, .leaders = {results.pairs_of(slot).begin(), results.pairs_of(slot).end()}});
  }
  contest.run(fields);
  for (auto field = fields.begin(); Slot & slot : results.slots) {
    slot.end = std::ranges::copy(field++->leaders, results.pairs.data() + slot.begin).out - results.pairs.data();
  }
}

void close_gaps(Results& results) {
  size_t total = 0;
  for (Slot& slot : results.slots) {
    if (slot.begin > total) std::ranges::copy(results.pairs_of(slot), results.pairs.data() + total);
    slot.end = total + (slot.end - slot.begin);
    slot.begin = std::exchange(total, slot.end);
  }
  results.pairs.resize(total);
}

}  // namespace

void Steps::score(Batch& batch, Backend& backend) const {
  Results& results = batch.results;
  results.drop_places();
  batch.listed = !batch.shape || seeks_rotations(results.sequences()) || is_better_listed(batch, selector, backend);
  if (!batch.listed) {
    while (!try_rectangle(batch, *this, backend)) {
      results.slots = results.slots.first(divide_up<size_t>(results.slots.size(), 4));
      results.drop_places();
    }
    return;
  }
  score_each(batch, *this, backend);
  if (batch.shape) return;
  rank(batch);
  if (examines()) examine(batch, backend);
}

void Steps::examine(Batch& batch, Backend& backend) const {
  Results& results = batch.results;
  if (selector.top_has_bar() && selector.needs_proof()) narrow_to_tops(results, {results, selector, prover, backend});
  close_gaps(results);
  prover.examine(results, results.pairs, backend);
}

}  // namespace pairwave
