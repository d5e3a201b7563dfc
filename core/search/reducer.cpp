#include "core/search/reducer.hpp"

#include <tuple>

#include "core/search/loci.hpp"

namespace pairwave::search {

Selector selector_for(const Scoring& scoring, const Request& request) {
  SelectionOptions options = request.criteria.options;
  options.max_evalue.reset();
  options.top.reset();
  return {{options}, scoring, Detail::cigar};
}

bool meets_thresholds(const Selector& selector, const Result& hit) {
  return selector.selection().keeps_score(hit.query_length(), hit.target_length(), static_cast<int>(hit.score().top)) &&
         (!selector.reads_alignments() || selector.keeps_alignment(hit));
}

void sort_along_target(const Results& results, std::span<ScoredPair> hits) {
  std::ranges::sort(hits, {}, [&](const ScoredPair& hit) {
    const Span span = Result(results, hit).target_span();
    return std::tuple(span.first, span.last, hit.query, uint32_t{hit.view});
  });
}

void arrange_by_target(const Stretches& batch, Results& results, std::vector<Slot>& slots) {
  std::ranges::sort(results.pairs, {}, &ScoredPair::target);
  slots.clear();
  for (const Stretch& stretch : batch.list) {
    const auto own = std::ranges::equal_range(results.pairs, stretch.target, {}, &ScoredPair::target);
    const auto begin = static_cast<size_t>(own.begin() - results.pairs.begin());
    slots.push_back({.target = stretch.target, .begin = begin, .end = begin + own.size()});
    sort_along_target(results, own);
  }
  results.slots = slots;
}

Reducer::Reducer(const Scoring& scoring, const Records& patterns, const Request& request, size_t samples)
    : request_(request),
      selector_(selector_for(scoring, request)),
      gathers_(request.options.best_per_locus || request.counts != nullptr),
      gathered_{.scoring = &scoring, .queries = &patterns, .layout = Layout::by_target} {
  const SelectionOptions& rows = request.criteria.options;
  if (rows.top) top_.emplace(*rows.top, rows.keep_ties);
  if (request.counts != nullptr) request.counts->assign(samples, std::vector<uint64_t>(patterns.size()));
}

Results& Reducer::reduce(const Stretches& batch, Results& found) {
  for (Slot& slot : found.slots) {
    const auto passes = [&](const ScoredPair& hit) { return meets_thresholds(selector_, {found, hit}); };
    slot.end = slot.begin + keep_if(found.pairs_of(slot), passes).size();
  }
  if (gathers_) {
    gather(batch, found);
    return gathered_;
  }
  for (size_t k = 0; k < found.slots.size(); ++k) {
    Slot& slot = found.slots[k];
    const Stretch::Pass pass = batch.list[k].pass;
    if (top_ && pass != Stretch::Pass::listing) top_->count(found.pairs_of(slot));
    if (top_) slot.end = slot.begin + (pass == Stretch::Pass::counting ? 0 : top_->keep(found.pairs_of(slot)));
    slot.follows_hits = had_hits_;
    had_hits_ = slot.continued && (had_hits_ || slot.end > slot.begin);
  }
  return found;
}

void Reducer::gather(const Stretches& batch, const Results& found) {
  const auto add = [&](const Results& from, std::span<const ScoredPair> hits) {
    for (const ScoredPair& hit : hits) {
      const Alignment& alignment = from.alignments.list[hit.place - 1];
      gathered_.add_alignment(gathered_.pairs.emplace_back(hit), alignment, from.alignments.cigar(alignment));
    }
  };
  // Of what has been gathered, only the hits of a target that goes on are still needed.
  if (!slots_.empty()) {
    const Results old = {.alignments = std::exchange(gathered_.alignments, {}),
                         .pairs = std::exchange(gathered_.pairs, {})};
    add(old, std::span(old.pairs).subspan(slots_.back().end));
    slots_.clear();
  }
  gathered_.targets = found.targets;
  for (const Slot& slot : found.slots) {
    add(found, found.pairs_of(slot));
    if (slot.continued) continue;
    const size_t begin = slots_.empty() ? 0 : slots_.back().end;
    gathered_.pairs.resize(begin + choose(std::span(gathered_.pairs).subspan(begin), batch.sample));
    slots_.push_back({.target = slot.target, .begin = begin, .end = gathered_.pairs.size()});
  }
  gathered_.slots = slots_;
}

size_t Reducer::choose(std::span<ScoredPair> hits, size_t sample) {
  if (request_.options.best_per_locus)
    hits = hits.first(keep_best_per_locus(gathered_, hits, request_.criteria.options.keep_ties));
  if (top_) {
    top_->count(hits);
    hits = hits.first(top_->keep(hits));
  }
  if (request_.counts == nullptr) return hits.size();
  std::vector<ScoredPair> by_pattern(hits.begin(), hits.end());
  std::ranges::stable_sort(by_pattern, {}, &ScoredPair::query);
  for (auto first = by_pattern.begin(), last = first; first != by_pattern.end(); first = last) {
    last = std::ranges::upper_bound(first, by_pattern.end(), first->query, {}, &ScoredPair::query);
    (*request_.counts)[sample][first->query] += keep_best_per_locus(gathered_, {first, last}, false);
  }
  return hits.size();
}

}  // namespace pairwave::search
