#include "core/engine/steps.hpp"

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
  return {&batch.findings.queries->strand(strand == 1), &batch.findings.targets->sequences};
}

void score_listed(Batch& batch, const Criteria& criteria, Backend& backend) {
  const Selection selection = criteria.selection();
  for (uint32_t strand = 0; strand < batch.findings.scoring->strands(); ++strand) {
    Hits& hits = batch.hits[strand];
    for (const QuerySlot& slot : batch.in_hand()) hits.push_back({slot.query, slot.target, kRejected});
    in_fitting_parts(hits, [&](std::span<Hit> part) { backend.score(sides_of(batch, strand), selection, part); });
  }
}

bool try_rectangle(Batch& batch, const Criteria& criteria, Backend& backend) {
  const Records& targets = *batch.findings.targets;
  std::vector<uint32_t> queries;
  int shortest = INT32_MAX;
  for (const QuerySlot& slot : batch.in_hand()) {
    queries.push_back(slot.query);
    shortest = std::min(shortest, batch.findings.queries->length(slot.query));
  }
  const Selection selection = criteria.selection(shortest * static_cast<double>(targets.residues));
  for (uint32_t strand = 0; strand < batch.findings.scoring->strands(); ++strand) {
    const Rectangle rectangle = {sides_of(batch, strand), queries, batch.first_target(queries[0]), targets.size(),
                                 batch.shape.value()};
    batch.hits[strand].clear();
    if (!criteria.sparse()) batch.hits[strand].reserve(batch.pairs);
    try {
      if (!backend.score(rectangle, selection, batch.count > 1 ? batch.max_hits : SIZE_MAX, batch.hits[strand]))
        return false;
    } catch (const DeviceMemoryError&) {
      if (batch.count == 1) throw;
      return false;
    }
  }
  return true;
}

}  // namespace

void score(Batch& batch, const Criteria& criteria, Backend& backend) {
  for (Hits& hits : batch.hits) hits.clear();
  if (!batch.shape) return score_listed(batch, criteria, backend);
  while (!try_rectangle(batch, criteria, backend)) batch.count = divide_up<size_t>(batch.count, 4);
}

void align(Batch& batch, const Criteria& criteria, Backend& backend) {
  Alignments& alignments = batch.findings.alignments;
  alignments.list.clear();
  alignments.runs.clear();
  const Selection selection = criteria.selection();
  for (uint32_t strand = 0; strand < batch.findings.scoring->strands(); ++strand) {
    size_t done = alignments.list.size();
    in_fitting_parts(batch.hits[strand], [&](std::span<Hit> part) {
      alignments.list.resize(done);
      backend.align(sides_of(batch, strand), selection, part, criteria.need() == Need::cigar, alignments);
      done += part.size();
    });
  }
}

}  // namespace pairwave
