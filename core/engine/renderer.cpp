#include "core/engine/renderer.hpp"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

namespace pairwave {
namespace {

constexpr size_t kRowsPerPassage = 2048;
/// A CIGAR over this many letters takes about as long to print as a row of scores.
constexpr size_t kLettersPerRow = 32;
constexpr size_t kPassagesPerHelper = 3;

struct Part {
  std::span<QuerySlot> slots;
  Passage* passage = nullptr;
};

}  // namespace

Renderer::Renderer(const Criteria& criteria, const Rendering& rendering)
    : criteria_(criteria),
      rendering_(rendering),
      passages_(1 + kPassagesPerHelper * (tbb::this_task_arena::max_concurrency() - 1)) {}

void Renderer::render(Batch& batch, const Write& write) {
  std::span<QuerySlot> left = batch.in_hand();
  size_t taken = 0;
  const auto divide = [&](tbb::flow_control& control) {
    if (left.empty()) control.stop();
    return Part{take_slots(batch, left), &passages_[taken++ % passages_.size()]};
  };
  const auto print = [&](Part part) {
    fill(batch, part.slots, *part.passage);
    return part.passage;
  };
  // If this thread took up another batch's kernels while it waits, the output would stall.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_pipeline(passages_.size(),
                           tbb::make_filter<void, Part>(tbb::filter_mode::serial_in_order, divide) &
                               tbb::make_filter<Part, Passage*>(tbb::filter_mode::parallel, print) &
                               tbb::make_filter<Passage*, void>(tbb::filter_mode::serial_in_order,
                                                                [&](const Passage* passage) { write(*passage); }));
  });
}

std::span<QuerySlot> Renderer::take_slots(const Batch& batch, std::span<QuerySlot>& slots) const {
  size_t count = 0;
  for (size_t rows = 0; count < slots.size() && rows < kRowsPerPassage; ++count) {
    const QuerySlot& slot = slots[count];
    const size_t letters = criteria_.need() == Need::cigar ? batch.findings.queries->length(slot.query) : 0;
    rows += std::max<size_t>(1, slot.end - slot.begin) * (1 + letters / kLettersPerRow);
  }
  return std::exchange(slots, slots.subspan(count)).first(count);
}

void Renderer::fill(Batch& batch, std::span<QuerySlot> slots, Passage& passage) const {
  passage.text.clear();
  passage.ends.clear();
  passage.counts.clear();
  passage.rows = 0;
  for (QuerySlot& slot : slots) {
    slot.end = slot.begin + criteria_.sift_by_alignment(batch.findings, batch.rows_of(slot));
    add({batch.findings, slot.query, batch.rows_of(slot)}, passage);
  }
}

void Renderer::add(const QueryRows& query, Passage& passage) const {
  if (!query.rows.empty()) {
    rendering_.format->write_rows(query, passage.text);
    passage.rows += query.rows.size();
  } else if (rendering_.keep_unmatched) {
    rendering_.format->write_unmatched(query, passage.text);
    passage.rows += rendering_.square ? 0 : 1;
  }
  if (rendering_.mark_queries) passage.ends.push_back(passage.text.size());
  if (rendering_.key == nullptr) return;
  for (const Row& row : query.rows) ++passage.counts[rendering_.key({query.findings, row})];
}

}  // namespace pairwave
