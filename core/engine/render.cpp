#include <tbb/parallel_for.h>

#include "core/engine/steps.hpp"

namespace pairwave {
namespace {

constexpr size_t kRowsPerPassage = 8192;
constexpr size_t kCigarsPerPassage = 512;

std::vector<std::span<QuerySlot>> divide(std::span<QuerySlot> slots, size_t rows_per_part) {
  std::vector<std::span<QuerySlot>> parts;
  size_t first = 0;
  size_t rows = 0;
  for (size_t k = 0; k < slots.size(); ++k) {
    rows += std::max<size_t>(1, slots[k].end - slots[k].begin);
    if (rows < rows_per_part && k + 1 < slots.size()) continue;
    parts.push_back(slots.subspan(first, k + 1 - first));
    first = k + 1;
    rows = 0;
  }
  return parts;
}

void render_query(const QueryRows& query, const Rendering& rendering, Passage& passage) {
  if (!query.rows.empty()) {
    rendering.format->write_rows(query, passage.text);
    passage.rows += query.rows.size();
  } else if (rendering.keep_unmatched) {
    rendering.format->write_unmatched(query, passage.text);
    passage.rows += rendering.square ? 0 : 1;
  }
  if (rendering.mark_queries) passage.ends.push_back(passage.text.size());
  if (rendering.key == nullptr) return;
  for (const Row& row : query.rows) ++passage.counts[rendering.key({query.findings, row})];
}

}  // namespace

void render(Batch& batch, const Criteria& criteria, const Rendering& rendering) {
  const auto parts = divide(batch.in_hand(), criteria.need() == Need::cigar ? kCigarsPerPassage : kRowsPerPassage);
  batch.passages_used = parts.size();
  batch.passages.resize(std::max(batch.passages.size(), parts.size()));
  tbb::parallel_for(size_t{0}, parts.size(), [&](size_t k) {
    // Neighbours in the vector share cache lines, so each thread writes in a passage on its own stack.
    Passage passage = std::move(batch.passages[k]);
    passage.text.clear();
    passage.ends.clear();
    passage.counts.clear();
    passage.rows = 0;
    for (QuerySlot& slot : parts[k]) {
      slot.end = slot.begin + criteria.sift_by_alignment(batch.findings, batch.rows_of(slot));
      render_query({batch.findings, slot.query, batch.rows_of(slot)}, rendering, passage);
    }
    batch.passages[k] = std::move(passage);
  });
}

}  // namespace pairwave
