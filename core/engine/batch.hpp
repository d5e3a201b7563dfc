#pragma once

#include <array>

#include "core/results.hpp"

namespace pairwave {

/// A query, and where its rows are. In `pairs`, each pair is a query of its own.
struct QuerySlot {
  uint32_t query = 0;
  uint32_t target = 0;  ///< For a listed pair.
  size_t begin = 0;
  size_t end = 0;
};

/// Some queries on their way from input to output. Batches are reused, and their number bounds the memory.
struct Batch {
  uint64_t number = 0;

  // The plan.
  Records own_queries;
  Records own_targets;
  Findings findings;
  std::optional<Shape> shape;  ///< Absent if the pairs are listed.
  std::vector<QuerySlot> slots;
  size_t max_hits = 0;
  uint64_t pairs = 0;
  uint64_t cells = 0;
  std::optional<double> progress;  ///< The share of the job that is done with this batch.

  /// The slots in hand. That is all of them, unless their hits turn out not to fit: then the batch goes round again.
  size_t first = 0;
  size_t count = 0;

  // The results for those.
  std::array<Hits, 2> hits;  ///< By strand.
  size_t hits_found = 0;
  Buffer<Row> rows;

  [[nodiscard]] std::span<QuerySlot> in_hand() { return std::span(slots).subspan(first, count); }
  [[nodiscard]] std::span<const QuerySlot> in_hand() const { return std::span(slots).subspan(first, count); }
  [[nodiscard]] std::span<Row> rows_of(const QuerySlot& slot) {
    return {rows.data() + slot.begin, rows.data() + slot.end};
  }
  [[nodiscard]] std::span<const Row> rows_of(const QuerySlot& slot) const {
    return {rows.data() + slot.begin, rows.data() + slot.end};
  }

  /// The targets of a query, numbered from zero.
  [[nodiscard]] uint32_t target_count(uint32_t query) const {
    if (!shape) return 1;
    return findings.targets->size() - first_target(query) - (shape == Shape::others ? 1 : 0);
  }
  [[nodiscard]] uint32_t first_target(uint32_t query) const {
    if (shape == Shape::later) return query + 1;
    return shape == Shape::later_and_self ? query : 0;
  }
  [[nodiscard]] uint32_t target_at(const QuerySlot& slot, uint32_t place) const {
    if (!shape) return slot.target;
    return first_target(slot.query) + place + (shape == Shape::others && place >= slot.query ? 1 : 0);
  }
  [[nodiscard]] uint32_t place_of(uint32_t query, uint32_t target) const {
    return target - first_target(query) - (shape == Shape::others && target > query ? 1 : 0);
  }
  [[nodiscard]] uint64_t pairs_in_hand() const {
    uint64_t total = 0;
    for (const QuerySlot& slot : in_hand()) total += target_count(slot.query);
    return total;
  }
};

}  // namespace pairwave
