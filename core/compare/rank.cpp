#include <algorithm>
#include <utility>

#include "core/compare/steps.hpp"
#include "core/engine/reduction.hpp"
#include "core/engine/scorer.hpp"
#include "core/system/for_each.hpp"
#include "core/system/messages.hpp"
#include "kernels/support/errors.hpp"

namespace pairwave {
namespace {

constexpr size_t kHitsPerTask = size_t{1} << 15;

/// Calls visit(slot) for each slot in hand. Listed pairs are ranked on a device's own thread, which is outside the
/// pool, and their slots are too little work to share.
template <class Visit>
void for_each_slot(Batch& batch, Visit visit) {
  const std::span<Slot> slots = batch.results.slots;
  const auto visit_range = [&](size_t first, size_t last) {
    for (Slot& slot : slots.subspan(first, last - first)) visit(slot);
  };
  batch.shape ? for_each_range(slots.size(), 1, visit_range) : visit_range(0, slots.size());
}

void keep(Slot& slot, const Selector::Kept& kept) {
  slot.end = slot.begin + kept.count;
  slot.tied = slot.tied || kept.hides_tie;
}

/// Finds a query's slot.
class SlotIndex {
 public:
  explicit SlotIndex(std::span<Slot> slots)
      : first_(std::ranges::min(slots, {}, &Slot::query).query),
        slots_(std::ranges::max(slots, {}, &Slot::query).query - first_ + 1) {
    for (Slot& slot : slots) slots_[slot.query - first_] = &slot;
  }
  Slot& operator[](uint32_t query) const { return *slots_[query - first_]; }

 private:
  uint32_t first_;
  std::vector<Slot*> slots_;
};

template <class Visit>
void for_each_hit(const Hits& hits, Visit visit) {
  for_each_range(hits.size(), kHitsPerTask, [&](size_t first, size_t last) {
    std::ranges::for_each(std::span(hits).subspan(first, last - first), visit);
  });
}

/// With many targets, a kernel gives the hits of a few of them with every query, and then those of the next few. Put
/// straight in their places, each would miss the cache. So the scores go by way of a table with a line for each target.
void place_by_target(Batch& batch) {
  constexpr uint32_t kTargetsAtOnce = 128;
  const std::span<Slot> slots = batch.results.slots;
  const uint32_t first_query = slots.front().query;
  const uint32_t first_target = batch.first_target(first_query);
  const uint32_t targets = batch.results.targets->size();
  const size_t width = slots.size();
  batch.scores.resize((targets - first_target) * width);
  const auto score_of = [=, scores = batch.scores.data()](uint32_t query, uint32_t target) -> int& {
    return scores[(target - first_target) * width + (query - first_query)];
  };
  for_each_hit(batch.hits[0], [=](const Hit& hit) { score_of(hit.query, hit.target) = hit.score; });
  const auto place_from = [&](uint32_t start) {
    const uint32_t last = std::min(start + kTargetsAtOnce, targets);
    for (const Slot& slot : slots) {
      const uint32_t query = slot.query;
      const uint32_t first = std::max(start, batch.first_target(query));
      ScoredPair* next = batch.results.pairs.data() + slot.begin + batch.place_of(query, first);
      for (uint32_t target = first; target < last; ++target) *next++ = {query, target, score_of(query, target)};
    }
  };
  on_callers_pool(divide_up(targets - first_target, kTargetsAtOnce),
                  [&](size_t k) { place_from(first_target + k * kTargetsAtOnce); });
}

/// Where every pair has a hit, each hit's place is known at once.
void place_dense(Batch& batch) {
  const std::span<Slot> in_hand = batch.results.slots;
  size_t total = 0;
  for (Slot& slot : in_hand) {
    slot.begin = total;
    slot.end = total += batch.target_count(slot.query);
  }
  batch.results.pairs.resize(total);
  const bool consecutive = in_hand.back().query - in_hand.front().query + 1 == in_hand.size();
  const bool by_target =
      batch.groups == nullptr && consecutive && batch.shape != Shape::others && total > in_hand.size() * in_hand.size();
  if (by_target) place_by_target(batch);
  const SlotIndex slots(in_hand);
  for (uint32_t view = by_target ? 1 : 0; view < batch.hits.size(); ++view) {
    for_each_hit(batch.hits.at(view), [&](const Hit& hit) {
      ScoredPair& pair = batch.results.pairs[slots[hit.query].begin + batch.place_of(hit.query, hit.target)];
      if (view == 0 || is_better_view(in_view(hit, view), pair)) pair = in_view(hit, view);
    });
  }
}

void place_sparse(Batch& batch) {
  const SlotIndex slots(batch.results.slots);
  for (Slot& slot : batch.results.slots) slot.end = 0;
  for (const Hits& hits : batch.hits) {
    for (const Hit& hit : hits) ++slots[hit.query].end;
  }
  for (const ScoredPair& pair : batch.found) ++slots[pair.query].end;
  size_t total = 0;
  for (Slot& slot : batch.results.slots) {
    slot.begin = total;
    total += std::exchange(slot.end, total);
  }
  batch.results.pairs.resize(total);
  for (uint32_t view = 0; view < batch.hits.size(); ++view) {
    for (const Hit& hit : batch.hits[view]) batch.results.pairs[slots[hit.query].end++] = in_view(hit, view);
  }
  for (const ScoredPair& pair : batch.found) batch.results.pairs[slots[pair.query].end++] = pair;
  for_each_slot(batch, [&](Slot& slot) { slot.end = slot.begin + keep_best_views(batch.results.pairs_of(slot)); });
}

[[noreturn]] void throw_lost_pair() {
  throw DeviceError("the device lost or repeated a pair", DeviceError::Remedy::run_doctor);
}

/// Without a threshold every pair has a score, so a device that skipped some work gives itself away.
void require_every_hit(const Batch& batch) {
  for (const Hits& hits : batch.hits) {
    if (hits.size() + batch.found.size() != batch.pairs_in_hand()) throw_lost_pair();
  }
}

}  // namespace

void require_every_pair(const Batch& batch) {
  const Results& results = batch.results;
  for (const Slot& slot : results.slots) {
    const uint32_t count = batch.target_count(slot.query);
    if (slot.end - slot.begin == count) continue;
    for (uint32_t place = 0; place < count; ++place) {
      const ScoredPair pair = {slot.query, batch.target_at(slot, place)};
      const Result result(results, pair);
      if (results.scoring->scheme.can_align(result.query_length(), result.target_length())) continue;
      throw InputError(results.queries->origin + ": record " + quote(result.query()) + " has length " +
                       std::to_string(result.query_length()) + " and " + quote(result.target()) + " has " +
                       std::to_string(result.target_length()) +
                       ", so they have no Hamming distance; a threshold would skip such pairs");
    }
    throw_lost_pair();
  }
}

void Steps::rank(Batch& batch) const {
  Results& results = batch.results;
  const bool all_are_hits = !selector.sparse() && results.scoring->scheme.mode != Mode::hamming;
  if (batch.listed) {
    batch.hits_found = results.pairs.size();
    if (std::ranges::count(results.pairs, kRejected, &ScoredPair::score) > 0) {
      if (all_are_hits) throw_lost_pair();
      for (Slot& slot : results.slots) {
        keep(slot,
             {keep_if(results.pairs_of(slot), [](const ScoredPair& pair) { return pair.score != kRejected; }).size()});
      }
    }
  } else {
    if (all_are_hits) require_every_hit(batch);
    batch.hits_found = batch.hit_count();
    batch.found.empty() && batch.hits[0].size() == batch.pairs_in_hand() ? place_dense(batch) : place_sparse(batch);
  }
  if (!selector.sifts_scores()) return;
  for_each_slot(batch, [&](Slot& slot) { keep(slot, selector.sift_by_score(results, results.pairs_of(slot))); });
}

void Steps::sift(Batch& batch) const {
  Results& results = batch.results;
  const bool finds_best = selector.detail() == Detail::cigar;
  const bool judges = selector.needs_proof() || results.scoring->options.min_compared;
  const bool ranks = selector.top() > 0 && !selector.ranks_by_score();
  if (!judges && !ranks && !finds_best) return;
  for_each_slot(batch, [&](Slot& slot) {
    if (judges) {
      const size_t end = std::exchange(slot.end, slot.begin);
      for (size_t k = slot.begin; k < end; ++k) {
        if (prover.judge(results, results.pairs[k])) results.pairs[slot.end++] = results.pairs[k];
      }
    }
    if (ranks) keep(slot, selector.keep_best(results, results.pairs_of(slot)));
    const std::span<ScoredPair> pairs = results.pairs_of(slot);
    if (!finds_best || pairs.empty()) return;
    slot.best = std::ranges::max_element(pairs, {}, &ScoredPair::score) - pairs.begin();
    slot.tied = slot.tied || std::ranges::count(pairs, pairs[slot.best].score, &ScoredPair::score) > 1;
  });
}

}  // namespace pairwave
