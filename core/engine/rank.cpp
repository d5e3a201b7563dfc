#include <tbb/parallel_for.h>

#include <algorithm>
#include <utility>

#include "core/engine/steps.hpp"

namespace pairwave {
namespace {

constexpr size_t kHitsPerTask = size_t{1} << 15;

Row row_of(const Hit& hit, uint32_t strand) { return {hit.query, hit.target, hit.score, 0, strand}; }

void place_listed(Batch& batch) {
  const auto& [forward, reverse] = batch.hits;
  const std::span<QuerySlot> slots = batch.in_hand();
  batch.rows.resize(slots.size());
  for (size_t k = 0; k < slots.size(); ++k) {
    const bool flipped = !reverse.empty() && reverse[k].score > forward[k].score;
    batch.rows[k] = flipped ? row_of(reverse[k], 1) : row_of(forward[k], 0);
    slots[k].begin = k;
    slots[k].end = batch.rows[k].score == kRejected ? k : k + 1;
  }
}

/// Finds a query's slot.
class SlotIndex {
 public:
  explicit SlotIndex(std::span<QuerySlot> slots)
      : first_(slots.front().query), slots_(slots.back().query - first_ + 1) {
    for (QuerySlot& slot : slots) slots_[slot.query - first_] = &slot;
  }
  QuerySlot& operator[](uint32_t query) const { return *slots_[query - first_]; }

 private:
  uint32_t first_;
  std::vector<QuerySlot*> slots_;
};

/// Where every pair has a hit, each hit's place is known at once.
void place_dense(Batch& batch) {
  size_t total = 0;
  for (QuerySlot& slot : batch.in_hand()) {
    slot.begin = total;
    slot.end = total += batch.target_count(slot.query);
  }
  batch.rows.resize(total);
  const SlotIndex slots(batch.in_hand());
  for (const uint32_t strand : {0, 1}) {
    const Hits& hits = batch.hits[strand];
    tbb::parallel_for(tbb::blocked_range<size_t>(0, hits.size(), kHitsPerTask), [&](const auto& range) {
      for (const Hit& hit : std::span(hits).subspan(range.begin(), range.size())) {
        Row& row = batch.rows[slots[hit.query].begin + batch.place_of(hit.query, hit.target)];
        if (strand == 0 || hit.score > row.score) row = row_of(hit, strand);
      }
    });
  }
}

void place_sparse(Batch& batch) {
  const SlotIndex slots(batch.in_hand());
  for (QuerySlot& slot : batch.in_hand()) slot.end = 0;
  for (const Hits& hits : batch.hits) {
    for (const Hit& hit : hits) ++slots[hit.query].end;
  }
  size_t total = 0;
  for (QuerySlot& slot : batch.in_hand()) {
    slot.begin = total;
    total += std::exchange(slot.end, total);
  }
  batch.rows.resize(total);
  for (const uint32_t strand : {0, 1}) {
    for (const Hit& hit : batch.hits[strand]) batch.rows[slots[hit.query].end++] = row_of(hit, strand);
  }
  tbb::parallel_for(size_t{0}, batch.count, [&](size_t k) {
    QuerySlot& slot = batch.in_hand()[k];
    const std::span<Row> rows = batch.rows_of(slot);
    std::ranges::sort(rows, [](const Row& a, const Row& b) {
      if (a.target != b.target) return a.target < b.target;
      return a.score != b.score ? a.score > b.score : a.reverse < b.reverse;
    });
    slot.end -= std::ranges::unique(rows, {}, &Row::target).size();
  });
}

/// Replaces the hits with the rows that are left, and tells each row where its alignment will be.
void list_for_tracing(Batch& batch) {
  uint32_t next = 0;
  for (const uint32_t strand : {0, 1}) {
    batch.hits[strand].clear();
    for (const QuerySlot& slot : batch.in_hand()) {
      for (Row& row : batch.rows_of(slot)) {
        if (row.reverse != strand) continue;
        row.alignment = next++;
        batch.hits[strand].push_back({row.query, row.target, row.score});
      }
    }
  }
}

/// Without a threshold every pair has a score, so a device that skipped some work gives itself away.
void require_every_pair(const Batch& batch) {
  for (const Hits& hits : std::span(batch.hits).first(batch.findings.scoring->strands())) {
    const bool unscored = !batch.shape && std::ranges::count(hits, kRejected, &Hit::score) > 0;
    if (unscored || hits.size() != batch.pairs_in_hand()) {
      throw DeviceError("the device lost or repeated a pair; run pairwave doctor, and try another device");
    }
  }
}

}  // namespace

void rank(Batch& batch, const Criteria& criteria) {
  if (!criteria.sparse()) require_every_pair(batch);
  batch.hits_found = std::max(batch.hits[0].size(), batch.hits[1].size());
  if (!batch.shape) {
    place_listed(batch);
  } else if (batch.hits[0].size() == batch.pairs_in_hand()) {
    place_dense(batch);
  } else {
    place_sparse(batch);
  }
  if (criteria.sparse()) {
    tbb::parallel_for(size_t{0}, batch.count, [&](size_t k) {
      QuerySlot& slot = batch.in_hand()[k];
      slot.end = slot.begin + criteria.sift_by_score(batch.findings, batch.rows_of(slot));
    });
  }
  batch.findings.traced = criteria.need() != Need::score;
  if (batch.findings.traced) list_for_tracing(batch);
}

}  // namespace pairwave
