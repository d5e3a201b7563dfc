#include "core/engine/fitting_parts.hpp"
#include "core/engine/steps.hpp"
#include "core/filters/cascade.hpp"
#include "kernels/best_windows.hpp"

namespace pairwave {
namespace {

/// Lists the pairs in hand on each strand, in the order of their results.
void list_pairs(Batch& batch) {
  for (Hits& hits : batch.hits) hits.clear();
  batch.candidates = batch.pairs_in_hand();
  for (Hits& hits : std::span(batch.hits).first(batch.results.scoring->strands())) {
    hits.resize(batch.candidates);
    Hit* next = hits.data();
    for (const QuerySlot& slot : batch.results.slots) {
      for (uint32_t place = 0, count = batch.target_count(slot.query); place < count; ++place) {
        *next++ = {slot.query, batch.target_at(slot, place), kRejected};
      }
    }
  }
}

void score_listed(Batch& batch, const Selection& selection, Backend& backend) {
  for (uint32_t strand = 0; strand < batch.results.scoring->strands(); ++strand) {
    in_fitting_parts(batch.hits[strand],
                     [&](std::span<Hit> part) { backend.score(batch.results.sides(strand), selection, part); });
  }
}

/// One pass needs every pair that passes to be aligned, which it is if it has no rival in a ranking or on a strand.
bool allows_one_pass(const Batch& batch, const Selector& selector) {
  return selector.detail() != Detail::score && !selector.sifts_scores() && !batch.results.scoring->both_strands;
}

bool try_in_one_pass(Batch& batch, const Selector& selector, Backend& backend) {
  batch.results.alignments.clear();
  try {
    return backend.try_score_and_align(batch.results.sides(0), selector.selection(), batch.hits[0],
                                       selector.detail() == Detail::cigar, batch.results.alignments);
  } catch (const DeviceMemoryError&) {
    return false;  // The two separate passes can work in parts.
  }
}

/// A list bypasses the filters, so this is only for a rectangle in which every pair has a hit.
bool try_rectangle_in_one_pass(Batch& batch, const Selector& selector, Backend& backend) {
  if (selector.sparse() || !allows_one_pass(batch, selector)) return false;
  const Results& results = batch.results;
  std::vector<uint32_t> queries(results.slots.size());
  std::ranges::transform(results.slots, queries.begin(), &QuerySlot::query);
  const uint32_t first_target = batch.first_target(queries.front());
  if (!backend.prefers_one_pass({results.sides(0), queries, first_target, results.targets->size()})) return false;
  list_pairs(batch);
  if (!try_in_one_pass(batch, selector, backend)) return false;
  // A pair without a score is no hit, so that rank() notices its loss.
  std::erase_if(batch.hits[0], [](const Hit& hit) { return hit.score == kRejected; });
  return true;
}

bool try_rectangle(Batch& batch, const Selector& selector, FilterPlan* filters, Backend& backend) {
  try {
    return find_hits(batch, selector, filters, backend);
  } catch (const DeviceMemoryError&) {
    if (batch.results.slots.size() == 1) throw;
    return false;
  }
}

}  // namespace

void score(Batch& batch, const Selector& selector, FilterPlan* filters, Backend& backend) {
  const bool traced = selector.detail() != Detail::score;
  batch.results.best_windows = traced ? std::make_shared<BestWindows>(batch.results.scoring->scheme.mode) : nullptr;
  if (batch.shape) {
    batch.aligned = try_rectangle_in_one_pass(batch, selector, backend);
    if (batch.aligned) return;
    std::span<QuerySlot>& slots = batch.results.slots;
    while (!try_rectangle(batch, selector, filters, backend)) slots = slots.first(divide_up<size_t>(slots.size(), 4));
    return;
  }
  list_pairs(batch);
  batch.aligned = allows_one_pass(batch, selector) && try_in_one_pass(batch, selector, backend);
  if (!batch.aligned) score_listed(batch, selector.selection(), backend);
  rank(batch, selector);
  if (batch.results.traced) align(batch, selector, backend);
}

void align(Batch& batch, const Selector& selector, Backend& backend) {
  if (batch.aligned) return;
  Alignments& alignments = batch.results.alignments;
  alignments.clear();
  for (uint32_t strand = 0; strand < batch.results.scoring->strands(); ++strand) {
    align_in_fitting_parts(backend, batch.results.sides(strand), selector.selection(), batch.hits[strand],
                           selector.detail() == Detail::cigar, alignments);
  }
}

}  // namespace pairwave
