#pragma once

#include <array>

#include "core/compare/groups.hpp"
#include "core/engine/results.hpp"
#include "core/filters/lead.hpp"
#include "core/sequences/source.hpp"

namespace pairwave {

/// Some queries on their way through the pipeline. Batches are reused, so that their memory is taken only once.
struct Batch {
  uint64_t number = 0;

  // The plan.
  std::array<std::vector<Slice>, 2> slices;  ///< Streamed queries and targets that are still to be copied.
  Records own_queries;
  Records own_targets;
  std::optional<Shape> shape;      ///< Absent if the pairs are listed.
  const Groups* groups = nullptr;  ///< With them, the slots may come in any order of their queries.
  std::vector<Slot> slots;
  size_t max_hits = 0;
  size_t bytes = 0;  ///< An estimate of the memory that the batch will take.
  uint64_t pairs = 0;
  uint64_t cells = 0;

  /// Its slots are the ones in hand. That is all of the batch's, unless their hits turn out not to fit in memory. Then
  /// the batch goes round again for the rest.
  Results results;
  bool listed = false;       ///< The pairs in hand have been scored one by one, and are in their places already.
  std::vector<Hits> hits;    ///< Otherwise: what rectangles have given, by view,
  Buffer<ScoredPair> found;  ///< and what the filters' leads have.
  Buffer<Lead> leads;        ///< This and the next are working memory.
  Buffer<int> scores;
  size_t hits_found = 0;
  uint64_t candidates = 0;  ///< The pairs in hand that reached a kernel of the chosen mode.

  [[nodiscard]] size_t hit_count() const {
    return std::ranges::max_element(hits, {}, &Hits::size)->size() + found.size();
  }
  /// Thrown when the batch has more hits than it has room for.
  struct Overflow {};
  /// Adds to `found`. Throws Overflow if the batch then has more than `limit` hits.
  void keep(std::span<const ScoredPair> more, size_t limit) {
    const size_t known = found.size();
    found.resize(known + more.size());
    std::ranges::copy(more, found.data() + known);
    if (hit_count() > limit) throw Overflow();
  }

  [[nodiscard]] bool first_round() const { return results.slots.data() == slots.data(); }
  /// Takes the next slots in hand, or returns false if there are none.
  bool next_round() {
    const std::span<Slot> rest(results.slots.data() + results.slots.size(), slots.data() + slots.size());
    results.slots = rest.first(std::min(rest.size(), results.slots.size()));
    return !rest.empty();
  }

  /// The targets that a query meets are numbered from zero, and that number is a target's place.
  [[nodiscard]] uint32_t target_count(uint32_t query) const {
    if (!shape) return 1;
    return group_of(query).last - first_target(query) - (shape == Shape::others ? 1 : 0);
  }
  [[nodiscard]] uint32_t first_target(uint32_t query) const {
    if (shape == Shape::later) return query + 1;
    return shape == Shape::later_and_self ? query : group_of(query).first;
  }
  /// All targets, if there are no groups.
  [[nodiscard]] TargetRange group_of(uint32_t query) const {
    return groups != nullptr ? groups->range_of(results.queries->groups[query])
                             : TargetRange{0, results.targets->size()};
  }
  [[nodiscard]] uint32_t target_at(const Slot& slot, uint32_t place) const {
    if (!shape) return slot.target;
    return first_target(slot.query) + place +
           (shape == Shape::others && first_target(slot.query) + place >= slot.query ? 1 : 0);
  }
  [[nodiscard]] uint32_t place_of(uint32_t query, uint32_t target) const {
    return target - first_target(query) - (shape == Shape::others && target > query ? 1 : 0);
  }
  [[nodiscard]] uint64_t pairs_in_hand() const {
    if (!shape) return results.slots.size();
    uint64_t total = 0;
    for (const Slot& slot : results.slots) total += target_count(slot.query);
    return total;
  }
};

}  // namespace pairwave
