#include <algorithm>

#include "core/engine/steps.hpp"
#include "kernels/errors.hpp"

namespace pairwave {
namespace {

/// Runs work(hits), in halves, quarters and so on where the device lacks the memory for more.
template <class Work>
void in_fitting_parts(std::span<Hit> hits, Work work) {
  for (size_t size = hits.size(); !hits.empty();) {
    const std::span<Hit> part = hits.first(std::min(size, hits.size()));
    try {
      work(part);
      hits = hits.subspan(part.size());
    } catch (const DeviceMemoryError&) {
      if (part.size() == 1) throw;
      size = part.size() / 2;
    }
  }
}

Sides sides_of(const Batch& batch, uint32_t strand) {
  return {&batch.results.queries->strand(strand == 1), &batch.results.targets->sequences};
}

void score_listed(Batch& batch, const Selector& selector, Backend& backend) {
  const Selection& selection = selector.selection();
  for (uint32_t strand = 0; strand < batch.results.scoring->strands(); ++strand) {
    Hits& hits = batch.hits[strand];
    hits.resize(batch.slots.size());
    std::ranges::transform(batch.slots, hits.begin(), [](const QuerySlot& slot) {
      return Hit{slot.query, slot.target, kRejected};
    });
    in_fitting_parts(hits, [&](std::span<Hit> part) { backend.score(sides_of(batch, strand), selection, part); });
  }
}

bool try_rectangle(Batch& batch, const Selector& selector, Backend& backend) {
  const Records& targets = *batch.results.targets;
  std::vector<uint32_t> queries;
  int shortest = INT32_MAX;
  for (const QuerySlot& slot : batch.results.slots) {
    queries.push_back(slot.query);
    shortest = std::min(shortest, batch.results.queries->length(slot.query));
  }
  const Selection selection = selector.selection(batch.results, shortest);
  for (uint32_t strand = 0; strand < batch.results.scoring->strands(); ++strand) {
    const Rectangle rectangle = {sides_of(batch, strand), queries, batch.first_target(queries[0]), targets.size(),
                                 batch.shape.value()};
    batch.hits[strand].clear();
    if (!selector.sparse()) batch.hits[strand].reserve(batch.pairs);
    try {
      if (!backend.score(rectangle, selection, batch.results.slots.size() > 1 ? batch.max_hits : SIZE_MAX,
                         batch.hits[strand]))
        return false;
    } catch (const DeviceMemoryError&) {
      if (batch.results.slots.size() == 1) throw;
      return false;
    }
  }
  return true;
}

}  // namespace

void score(Batch& batch, const Selector& selector, Backend& backend) {
  for (Hits& hits : batch.hits) hits.clear();
  if (batch.shape) {
    std::span<QuerySlot>& slots = batch.results.slots;
    while (!try_rectangle(batch, selector, backend)) slots = slots.first(divide_up<size_t>(slots.size(), 4));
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
  const Selection& selection = selector.selection();
  for (uint32_t strand = 0; strand < batch.results.scoring->strands(); ++strand) {
    size_t done = alignments.list.size();
    in_fitting_parts(batch.hits[strand], [&](std::span<Hit> part) {
      alignments.list.resize(done);
      backend.align(sides_of(batch, strand), selection, part, selector.detail() == Detail::cigar, alignments);
      done += part.size();
    });
  }
}

}  // namespace pairwave
