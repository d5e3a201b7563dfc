#include "core/engine/fitting_parts.hpp"
#include "core/engine/steps.hpp"
#include "core/filters/cascade.hpp"

namespace pairwave {
namespace {

void list_pairs(Batch& batch) {
  for (Hits& hits : batch.hits) hits.clear();
  for (Hits& hits : std::span(batch.hits).first(batch.results.scoring->strands())) {
    hits.resize(batch.slots.size());
    std::ranges::transform(batch.slots, hits.begin(), [](const QuerySlot& slot) {
      return Hit{slot.query, slot.target, kRejected};
    });
  }
  batch.candidates = batch.slots.size();
}

void score_listed(Batch& batch, const Selection& selection, Backend& backend) {
  for (uint32_t strand = 0; strand < batch.results.scoring->strands(); ++strand) {
    in_fitting_parts(batch.hits[strand],
                     [&](std::span<Hit> part) { backend.score(batch.results.sides(strand), selection, part); });
  }
}

/// This needs every listed pair that passes to be aligned, which it is if it has no rival in a ranking or on a strand.
bool try_in_one_pass(Batch& batch, const Selector& selector, Backend& backend) {
  if (selector.detail() == Detail::score || selector.sifts_scores() || batch.results.scoring->both_strands)
    return false;
  batch.results.alignments.clear();
  return backend.try_score_and_align(batch.results.sides(0), selector.selection(), batch.hits[0],
                                     selector.detail() == Detail::cigar, batch.results.alignments);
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
  if (batch.shape) {
    std::span<QuerySlot>& slots = batch.results.slots;
    while (!try_rectangle(batch, selector, filters, backend)) slots = slots.first(divide_up<size_t>(slots.size(), 4));
    return;
  }
  list_pairs(batch);
  const bool aligned = try_in_one_pass(batch, selector, backend);
  if (!aligned) score_listed(batch, selector.selection(), backend);
  rank(batch, selector);
  if (batch.results.traced && !aligned) align(batch, selector, backend);
}

void align(Batch& batch, const Selector& selector, Backend& backend) {
  Alignments& alignments = batch.results.alignments;
  alignments.clear();
  for (uint32_t strand = 0; strand < batch.results.scoring->strands(); ++strand) {
    align_in_fitting_parts(backend, batch.results.sides(strand), selector.selection(), batch.hits[strand],
                           selector.detail() == Detail::cigar, alignments);
  }
}

}  // namespace pairwave
