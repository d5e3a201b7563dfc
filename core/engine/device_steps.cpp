#include "core/engine/fitting_parts.hpp"
#include "core/engine/steps.hpp"
#include "core/filters/cascade.hpp"

namespace pairwave {
namespace {

void score_listed(Batch& batch, const Selector& selector, Backend& backend) {
  const Selection& selection = selector.selection();
  for (Hits& hits : batch.hits) hits.clear();
  for (uint32_t strand = 0; strand < batch.results.scoring->strands(); ++strand) {
    Hits& hits = batch.hits[strand];
    hits.resize(batch.slots.size());
    std::ranges::transform(batch.slots, hits.begin(), [](const QuerySlot& slot) {
      return Hit{slot.query, slot.target, kRejected};
    });
    in_fitting_parts(hits, [&](std::span<Hit> part) { backend.score(batch.results.sides(strand), selection, part); });
  }
  batch.candidates = batch.slots.size();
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
  score_listed(batch, selector, backend);
  rank(batch, selector);
  if (batch.results.traced) align(batch, selector, backend);
}

void align(Batch& batch, const Selector& selector, Backend& backend) {
  Alignments& alignments = batch.results.alignments;
  alignments.list.clear();
  alignments.runs.clear();
  for (uint32_t strand = 0; strand < batch.results.scoring->strands(); ++strand) {
    align_in_fitting_parts(backend, batch.results.sides(strand), selector.selection(), batch.hits[strand],
                           selector.detail() == Detail::cigar, alignments);
  }
}

}  // namespace pairwave
