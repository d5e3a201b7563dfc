#include "core/output/renderer.hpp"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include "kernels/support/prefetch.hpp"

namespace pairwave {
namespace {

constexpr size_t kUsualPassage = size_t{1} << 17;
constexpr size_t kFullPassage = size_t{1} << 19;
constexpr size_t kPassagesPerHelper = 3;
/// What a row takes beside its names and letters.
constexpr size_t kBytesOfNumbers = 48;
/// No format takes more for each byte of a pair's records.
constexpr size_t kMostBytesPerByte = 4;

size_t mean_name(const Records& records) {
  return records.names.bytes_of(0, records.size()) / std::max<size_t>(1, records.size());
}

/// Among very many targets, each row would wait for its target's name to come from memory. This fetches the names for
/// the first few slots, since more would not stay in the cache, and returns how many slots those are.
size_t prefetch_targets(const Results& results, std::span<const Slot> slots) {
  constexpr size_t kTargetsInCache = size_t{1} << 16;
  constexpr size_t kMaxScatteredPairs = 1024;
  constexpr size_t kPairsAtOnce = 64;
  if (results.layout != Layout::by_query || results.targets->size() <= kTargetsInCache) return slots.size();
  size_t count = 0;
  for (size_t pairs = 0; count < slots.size() && pairs < kPairsAtOnce; ++count) {
    const std::span<const ScoredPair> own = results.pairs_of(slots[count]);
    pairs += std::max<size_t>(1, own.size());
    if (own.size() > kMaxScatteredPairs) continue;
    for (const ScoredPair& pair : own) {
      touch(results.targets->names[pair.target].data());
      touch(&results.targets->sequences.lengths()[pair.target]);
    }
  }
  return count;
}

}  // namespace

Renderer::Renderer(Format& format, const Rendering& rendering, int threads)
    : format_(format), rendering_(rendering), passages_(1 + kPassagesPerHelper * (threads - 1)) {}

void Renderer::render(const Results& results, const Write& write) {
  format_.prepare(results);
  Place next;
  size_t taken = 0;
  const auto divide = [&](tbb::flow_control& control) {
    if (next.slot == results.slots.size()) control.stop();
    const Place start = std::exchange(next, end_of_passage(results, next));
    return Share{start, next, &passages_[taken++ % passages_.size()]};
  };
  const auto print = [&](Share share) {
    fill(results, share);
    return share;
  };
  const auto hand_over = [&](Share share) {
    for (write(*share.passage); share.next < share.end; write(*share.passage)) fill(results, share);
  };
  // If this thread took up another batch's kernels while it waits, the output would stall.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_pipeline(passages_.size(),
                           tbb::make_filter<void, Share>(tbb::filter_mode::serial_in_order, divide) &
                               tbb::make_filter<Share, Share>(tbb::filter_mode::parallel, print) &
                               tbb::make_filter<Share, void>(tbb::filter_mode::serial_in_order, hand_over));
  });
}

Renderer::Place Renderer::end_of_passage(const Results& results, Place start) const {
  const size_t names = rendering_.square ? 0 : mean_name(*results.queries) + mean_name(*results.targets);
  const bool spells = format_.detail() == Detail::cigar && results.layout != Layout::by_target;
  size_t room = kUsualPassage;
  for (Place place = start; place.slot < results.slots.size(); place = {place.slot + 1}) {
    const Slot& slot = results.slots[place.slot];
    const size_t per_row = kBytesOfNumbers + names + (spells ? results.queries->length(slot.query) : 0);
    const size_t bytes = std::max<size_t>(1, slot.end - slot.begin - place.pair) * per_row;
    if (bytes >= room) {
      place.pair += divide_up(room, per_row);
      return slot.begin + place.pair < slot.end ? place : Place{place.slot + 1};
    }
    room -= bytes;
  }
  return {results.slots.size()};
}

void Renderer::fill(const Results& results, Share& share) const {
  Passage& passage = *share.passage;
  passage.text.clear();
  passage.ends.clear();
  passage.counts.clear();
  passage.rows = 0;
  const size_t largest_row =
      kBytesOfNumbers + kMostBytesPerByte * (results.queries->largest + results.targets->largest);
  const size_t safe_rows = std::max<size_t>(1, kFullPassage / largest_row);
  size_t fetched = share.next.slot;
  for (Place& next = share.next; next < share.end && passage.text.size() < kFullPassage;) {
    if (next.slot == fetched) fetched += prefetch_targets(results, results.slots.subspan(fetched));
    const Slot& slot = results.slots[next.slot];
    const size_t last = next.slot == share.end.slot ? share.end.pair : slot.end - slot.begin;
    const SlotResults query = {results, slot,
                               results.pairs_of(slot).subspan(next.pair, std::min(safe_rows, last - next.pair))};
    add(query, passage);
    next = query.has_last() ? Place{next.slot + 1} : Place{next.slot, next.pair + query.pairs.size()};
  }
}

void Renderer::add(const SlotResults& query, Passage& passage) const {
  bool has_rows = query.slot.end > query.slot.begin;
  if (row_filter_ == nullptr) {
    if (has_rows) add_rows(query, passage);
  } else {
    const auto has_row = [&](const ScoredPair& pair) { return row_filter_({query.results, pair}); };
    for (const ScoredPair& pair : query.pairs) {
      if (has_row(pair)) add_rows({query.results, query.slot, {&pair, 1}}, passage);
    }
    has_rows = !query.has_last() || std::ranges::any_of(query.results.pairs_of(query.slot), has_row);
  }
  if (!has_rows && rendering_.keep_unmatched && !query.slot.continued && !query.slot.follows_hits) {
    format_.write_unmatched(query, passage.text);
    passage.rows += rendering_.square ? 0 : 1;
  }
  if (rendering_.mark_queries && query.has_last() && !query.slot.continued) passage.ends.push_back(passage.text.size());
}

void Renderer::add_rows(const SlotResults& query, Passage& passage) const {
  format_.write_pairs(query, passage.text);
  passage.rows += query.pairs.size();
  if (rendering_.key == nullptr) return;
  for (const ScoredPair& pair : query.pairs) {
    if (const Result result(query.results, pair); result.comparable()) ++passage.counts[rendering_.key(result)];
  }
}

}  // namespace pairwave
