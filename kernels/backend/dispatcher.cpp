#include "kernels/backend/dispatcher.hpp"

#include <algorithm>
#include <numeric>

#include "kernels/recurrence/walk.hpp"

namespace pairwave {
namespace {

constexpr size_t kPairsListedAtOnce = size_t{1} << 17;
constexpr int64_t kMaxSharedLength = 1 << 16;
constexpr int64_t kRelaxedLengthFactor = 3;

// The bit-parallel kernels see free ends only along the last row, so the free sequence goes in the columns.
bool must_swap(const Scheme& scheme) { return scheme.unit_costs() && scheme.free_query.any(); }
bool must_not_swap(const Scheme& scheme) { return scheme.unit_costs() && scheme.free_target.any(); }

}  // namespace

/// A list of sequences, longest first, and the part of it that a grid may take.
class Dispatcher::SortedSide {
 public:
  SortedSide(const SequenceSet& set, std::span<const uint32_t> indices) : set_(set), indices_(indices) {}

  [[nodiscard]] std::span<const uint32_t> all() const { return indices_; }
  /// Empty sequences never fit.
  void set_limit(int64_t longest) { fitting_ = {first_up_to(longest), first_up_to(0)}; }
  [[nodiscard]] int longest() const { return fitting_.empty() ? 0 : set_.length(fitting_[0]); }
  [[nodiscard]] std::span<const uint32_t> fitting() const { return fitting_; }
  [[nodiscard]] std::vector<uint32_t> misfits() const {
    std::vector<uint32_t> others(indices_.data(), fitting_.data());
    others.insert(others.end(), fitting_.data() + fitting_.size(), indices_.data() + indices_.size());
    return others;
  }

 private:
  [[nodiscard]] const uint32_t* first_up_to(int64_t length) const {
    return std::to_address(std::ranges::partition_point(indices_, [&](uint32_t k) { return set_.length(k) > length; }));
  }

  const SequenceSet& set_;
  std::span<const uint32_t> indices_;
  std::span<const uint32_t> fitting_;
};

Dispatcher::Dispatcher(const Scheme& scheme, const GridPolicy& policy, std::stop_token stop)
    : scheme_(scheme),
      pair_scheme_(must_swap(scheme) ? scheme.transposed() : scheme),
      policy_(policy),
      stop_(std::move(stop)) {}

bool Dispatcher::score(const Rectangle& rectangle, const Selection& selection, size_t limit, Hits& hits) {
  throw_if_cancelled(stop_);
  const SequenceSet* query_set = rectangle.sides.queries;
  const SequenceSet* target_set = rectangle.sides.targets;
  if (rectangle.queries.empty() || rectangle.first_target == rectangle.last_target) return true;
  const std::vector<uint32_t> all_queries =
      query_set->longest_first({rectangle.queries.begin(), rectangle.queries.end()});
  const std::vector<uint32_t> all_targets = target_set->longest_first(rectangle.first_target, rectangle.last_target);
  SortedSide queries(*query_set, all_queries);
  SortedSide targets(*target_set, all_targets);

  const int max_tokens = scheme_.end_to_end() ? policy_.max_tokens : 0;
  const int64_t max_length = !policy_.enabled ? 0 : scheme_.tokens ? max_tokens : policy_.max_length;
  queries.set_limit(max_length);
  // A few long proteins leave most lanes empty, so the long tiles that they are sought in must fill them.
  targets.set_limit(max_length * (rectangle.relaxed_block > 0 && policy_.many_rows ? kRelaxedLengthFactor : 1));
  const bool more_targets = targets.fitting().size() >= queries.fitting().size();
  const bool swap = must_swap(scheme_) || (!must_not_swap(scheme_) && more_targets == policy_.many_rows);
  const SortedSide& parallel = swap == policy_.many_rows ? targets : queries;
  SortedSide& shared = swap == policy_.many_rows ? queries : targets;
  shared.set_limit(lesser(max_length * max_length / greater(1, parallel.longest()), kMaxSharedLength));
  // Affine grids use 16-bit cells, so the longest sequences are left out until every score is sure to fit.
  while (!scheme_.unit_costs() && queries.longest() + targets.longest() > 0 &&
         !scheme_.fits_16_bits(queries.longest(), targets.longest())) {
    SortedSide& longer = queries.longest() > targets.longest() ? queries : targets;
    longer.set_limit(longer.longest() * 15 / 16);
  }

  const Call call = {rectangle, selection, limit, hits};
  return score_listed(call, queries.misfits(), targets.misfits()) &&
         score_misfits(call, {*target_set, targets.misfits()}, {*query_set, queries.fitting()}, false) &&
         score_misfits(call, {*query_set, queries.misfits()}, {*target_set, targets.fitting()}, true) &&
         score_part(call, queries.fitting(), targets.fitting(), swap);
}

// A few very long proteins hold much of a collection's letters. They can still be shared by the others that are short.
bool Dispatcher::score_misfits(const Call& call, SortedSide misfits, SortedSide others, bool of_queries) {
  const auto in_order = [&](std::span<const uint32_t> own, std::span<const uint32_t> other) {
    return of_queries ? std::pair(own, other) : std::pair(other, own);
  };
  const auto list = [&](std::span<const uint32_t> own, std::span<const uint32_t> other) {
    const auto [queries, targets] = in_order(own, other);
    return score_listed(call, queries, targets);
  };
  if (!scheme_.local() || !policy_.enabled) return list(misfits.all(), others.all());

  misfits.set_limit(kMaxSharedLength);
  others.set_limit(lesser(policy_.max_length, policy_.max_length * policy_.max_length / greater(1, misfits.longest())));
  while (others.longest() > 0 && !scheme_.fits_16_bits(misfits.longest(), others.longest()))
    others.set_limit(others.longest() * 15 / 16);
  const auto [queries, targets] = in_order(misfits.fitting(), others.fitting());
  return list(misfits.all(), others.misfits()) && list(misfits.misfits(), others.fitting()) &&
         score_part(call, queries, targets, of_queries == policy_.many_rows);
}

bool Dispatcher::score_part(const Call& call, std::span<const uint32_t> queries, std::span<const uint32_t> targets,
                            bool swap) {
  const Sides& sides = call.rectangle.sides;
  if ((swap == policy_.many_rows ? targets : queries).size() < policy_.min_parallel ||
      queries.size() * targets.size() < policy_.min_pairs || are_close(sample_of(sides, queries, targets))) {
    return score_listed(call, queries, targets);
  }
  Grid grid = {
      scheme_, sides.queries, sides.targets, queries, targets, call.rectangle.shape, call.rectangle.relaxed_block};
  if (swap) {
    grid.scheme = scheme_.transposed();
    std::swap(grid.row_set, grid.column_set);
    std::swap(grid.rows, grid.columns);
  }
  return score_grid(grid, call.selection, call.limit, call.hits);
}

std::vector<Pair> Dispatcher::sample_of(const Sides& sides, std::span<const uint32_t> queries,
                                        std::span<const uint32_t> targets) const {
  constexpr size_t kSampleSize = 4;
  const Addresses host = {sides.queries->bytes().data(), sides.targets->bytes().data()};
  std::vector<Pair> sample(kSampleSize);
  for (size_t k = 0; k < kSampleSize; ++k) {
    // The two lists may be one, so they are walked in opposite directions.
    const Hit hit = {queries[k * queries.size() / kSampleSize],
                     targets[targets.size() - 1 - k * targets.size() / kSampleSize]};
    sample[k] = orient(sides, host, hit, kRejected);
  }
  return sample;
}

bool Dispatcher::score_listed(const Call& call, std::span<const uint32_t> queries, std::span<const uint32_t> targets) {
  Hits listed;
  const auto flush = [&] {
    score({call.rectangle.sides, listed}, call.selection);
    std::ranges::copy_if(listed, std::back_inserter(call.hits), [](const Hit& hit) { return hit.score != kRejected; });
    listed.clear();
    return call.hits.size() <= call.limit;
  };
  for (const uint32_t query : queries) {
    for (const uint32_t target : targets) {
      if (in_shape(call.rectangle.shape, query, target)) listed.push_back({query, target, kRejected});
      if (listed.size() == kPairsListedAtOnce && !flush()) return false;
    }
  }
  return flush();
}

Pair Dispatcher::orient(const Sides& sides, const Addresses& addresses, const Hit& hit, int floor) const {
  const uint8_t* query = addresses.queries + sides.queries->offset(hit.query);
  const uint8_t* target = addresses.targets + sides.targets->offset(hit.target);
  const int m = sides.queries->length(hit.query);
  const int n = sides.targets->length(hit.target);
  return pair_scheme_.swapped ? Pair{target, query, n, m, floor} : Pair{query, target, m, n, floor};
}

void Dispatcher::score(const List& list, const Selection& selection) {
  score_with([this](auto work, auto /*owners*/, auto scores) { score_pairs(work, scores); }, list, selection);
}

void Dispatcher::score_with(const ScorePairs& kernel, const List& list, const Selection& selection) {
  throw_if_cancelled(stop_);
  if (list.hits.empty()) return;
  const Sides& sides = list.sides;
  const Addresses addresses = place(sides);
  std::vector<Pair> work;
  std::vector<Hit*> owners;
  std::vector<Pair> searches;
  std::vector<Span> windows;
  std::vector<size_t> searchers;
  work.reserve(list.hits.size());
  owners.reserve(list.hits.size());
  const auto settle = [&](Hit& hit, int score, int floor) {
    const bool kept = score >= floor &&
                      selection.keeps_score(sides.queries->length(hit.query), sides.targets->length(hit.target), score);
    hit.score = kept ? score : kRejected;
  };

  for (size_t k = 0; k < list.hits.size(); ++k) {
    Hit& hit = list.hits[k];
    const int floor =
        greater(hit.score, selection.score_floor(sides.queries->length(hit.query), sides.targets->length(hit.target)));
    const Pair pair = orient(sides, addresses, hit, floor);
    hit.score = kRejected;
    if (!pair_scheme_.can_align(pair.m, pair.n)) continue;
    if (pair.m == 0 || pair.n == 0) {
      Outcome outcome;
      outcome.offer_borders(pair_scheme_, pair.m, pair.n);
      settle(hit, outcome.score, floor);
    } else if (!can_reach(pair_scheme_, pair.m, pair.n, floor)) {
      continue;
    } else if (list.window(k).empty() && windows_of(pair).count() == 1) {
      work.push_back(pair);
      owners.push_back(&hit);
    } else {
      searches.push_back(pair);
      windows.push_back(list.window(k));
      searchers.push_back(k);
    }
  }

  std::vector<int> scores(work.size(), kRejected);
  if (!work.empty()) kernel(work, owners, scores);
  for (size_t k = 0; k < work.size(); ++k) settle(*owners[k], scores[k], work[k].floor);

  const std::vector<BestWindow> best = search_windows(searches, windows);
  for (size_t k = 0; k < best.size(); ++k) {
    settle(list.hits[searchers[k]], best[k].score, searches[k].floor);
    if (!list.windows.empty()) list.windows[searchers[k]] = best[k].window;
  }
}

std::vector<Dispatcher::BestWindow> Dispatcher::search_windows(std::span<const Pair> pairs,
                                                               std::span<const Span> within) {
  std::vector<BestWindow> best(pairs.size());
  std::vector<Pair> work;
  std::vector<std::pair<size_t, Span>> origins;
  const auto flush = [&] {
    std::vector<int> scores(work.size(), kRejected);
    if (!work.empty()) score_pairs(work, scores);
    for (size_t k = 0; k < work.size(); ++k) {
      const auto [index, window] = origins[k];
      if (scores[k] > best[index].score) best[index] = {scores[k], window};
    }
    work.clear();
    origins.clear();
  };
  for (size_t index = 0; index < pairs.size(); ++index) {
    const Pair pair = Windows::cut(pair_scheme_, pairs[index], within[index]);
    const int start = Windows::start_of(within[index]);
    const Windows windows = windows_of(pair);
    for (int number = 0; number < windows.count(); ++number) {
      const Span window = windows.count() > 1 ? windows.at(number) : Span{0, pair.n};
      const Pair part = Windows::cut(pair_scheme_, pair, window);
      if (!can_reach(pair_scheme_, part.m, part.n, part.floor)) continue;
      work.push_back(part);
      origins.emplace_back(index, Span{start + window.first, start + window.first + part.n});
      if (work.size() == kPairsListedAtOnce) flush();
    }
  }
  flush();
  return best;
}

void Dispatcher::align(const List& list, const Selection& selection, bool cigars, Alignments& alignments) {
  throw_if_cancelled(stop_);
  const std::span<const Hit> hits = list.hits;
  if (hits.empty()) return;
  const Addresses addresses = place(list.sides);
  std::vector<Pair> work;
  std::vector<size_t> places;
  std::vector<Search> searches;
  work.reserve(hits.size());
  places.reserve(hits.size());
  for (const Hit& hit : hits) {
    const Pair pair = orient(list.sides, addresses, hit, hit.score);
    Alignment& alignment = alignments.list.emplace_back();
    if (!pair_scheme_.can_align(pair.m, pair.n)) {
      alignment.selected = false;
      continue;
    }
    if (pair.m > 0 && pair.n > 0 && !(pair_scheme_.local() && hit.score == 0)) {
      const Span window = list.window(&hit - hits.data());
      if (!window.empty() || windows_of(pair).count() > 1) searches.push_back({work.size(), window});
      work.push_back(pair);
      places.push_back(alignments.list.size() - 1);
      continue;
    }
    // This alignment is empty or a single gap, so the host can make it without reading a symbol.
    Outcome outcome{.wanted = hit.score};
    outcome.offer_borders(pair_scheme_, pair.m, pair.n);
    Run runs[2] = {};
    alignment = Walk(outcome, runs).finish(pair_scheme_, pair, selection);
    alignment.first_run = alignments.runs.size();
    if (cigars && alignment.run_count > 0) alignments.runs.push_back(runs[0]);
  }
  // Usually every pair needs the device, which can then put the alignments in their places.
  std::vector<Alignment> apart(work.size() < hits.size() ? work.size() : 0);
  const std::span<Alignment> traced = apart.empty() ? std::span(alignments.list).last(work.size()) : apart;
  if (!work.empty()) trace_in_windows({work, &selection, traced, cigars ? &alignments.runs : nullptr}, searches);
  for (size_t k = 0; k < apart.size(); ++k) alignments.list[places[k]] = apart[k];
}

bool Dispatcher::try_score_and_align(const List& list, const Selection& selection, bool cigars,
                                     Alignments& alignments) {
  const std::span<Hit> pairs = list.hits;
  const auto gains = [&](const Hit& hit) {
    return traces_while_scoring(list.sides.queries->length(hit.query), list.sides.targets->length(hit.target));
  };
  if (std::ranges::none_of(pairs, gains)) return false;

  std::vector<Alignment> early(pairs.size());
  const auto score_and_trace = [&](std::span<const Pair> work, std::span<Hit* const> owners, std::span<int> scores) {
    std::vector<Alignment> traced(work.size());
    trace_pairs({work, &selection, traced, cigars ? &alignments.runs : nullptr, scores});
    for (size_t k = 0; k < work.size(); ++k) early[owners[k] - pairs.data()] = traced[k];
  };
  score_with(score_and_trace, list, selection);

  Hits untraced;
  std::vector<Span> windows;
  for (size_t k = 0; k < pairs.size(); ++k) {
    if (pairs[k].score == kRejected || early[k].run_count > 0) continue;
    untraced.push_back(pairs[k]);
    windows.push_back(list.window(k));
  }
  Alignments late = {.runs = std::move(alignments.runs)};
  align({list.sides, untraced, windows}, selection, cigars, late);
  alignments.runs = std::move(late.runs);
  auto next = late.list.begin();
  for (size_t k = 0; k < pairs.size(); ++k) {
    if (pairs[k].score != kRejected) alignments.list.push_back(early[k].run_count > 0 ? early[k] : *next++);
  }
  return true;
}

bool Dispatcher::prefers_one_pass(const Rectangle& rectangle) {
  std::vector<uint32_t> targets(rectangle.last_target - rectangle.first_target);
  if (rectangle.queries.empty() || targets.empty()) return false;
  std::iota(targets.begin(), targets.end(), rectangle.first_target);
  const std::vector<Pair> sample = sample_of(rectangle.sides, rectangle.queries, targets);
  const auto gains = [&](const Pair& pair) { return traces_while_scoring(pair.m, pair.n); };
  const auto too_long = [&](const Pair& pair) { return lesser(pair.m, pair.n) > policy_.max_length; };
  // Scoring in a grid first is usually faster, since the traceback then knows its band. The exceptions are a device
  // that says so, and the three cases in which score() would use no grid.
  return std::ranges::all_of(sample, gains) &&
         (outruns_grid(rectangle) || greater(rectangle.queries.size(), targets.size()) < policy_.min_parallel ||
          std::ranges::all_of(sample, too_long) || are_close(sample));
}

void Dispatcher::trace_in_windows(const Traces& traces, std::span<const Search> searches) {
  if (searches.empty()) return trace_pairs(traces);
  std::vector<Pair> unknown;
  for (const Search& search : searches) {
    if (search.window.empty()) unknown.push_back(traces.pairs[search.place]);
  }
  const std::vector<BestWindow> found = search_windows(unknown, std::vector<Span>(unknown.size()));
  std::vector<Pair> narrowed(traces.pairs.begin(), traces.pairs.end());
  std::vector<int> offsets;
  for (auto next = found.begin(); const Search& search : searches) {
    Pair& pair = narrowed[search.place];
    Span window = search.window.empty() ? next++->window : search.window;
    // Walk::prefer_mismatches() may move the end to the right, by at most a column for each row, so the window grows.
    if (Walk::needs_runs(pair_scheme_)) window.last += lesser(pair.m, pair.n - window.last);
    pair = Windows::cut(pair_scheme_, pair, window);
    offsets.push_back(Windows::start_of(window));
  }
  trace_pairs({narrowed, traces.selection, traces.alignments, traces.runs});

  const bool swapped = pair_scheme_.swapped;
  for (size_t k = 0; k < searches.size(); ++k) {
    const Pair& pair = traces.pairs[searches[k].place];
    Alignment& alignment = traces.alignments[searches[k].place];
    (swapped ? alignment.query_start : alignment.target_start) += offsets[k];
    (swapped ? alignment.query_end : alignment.target_end) += offsets[k];
    // Coverage and identity can only look better in a window than in the whole pair. So the kernel has rejected
    // nothing that should stay, but what it kept must be tested again.
    alignment.selected = traces.selection->keeps(swapped ? pair.n : pair.m, swapped ? pair.m : pair.n, alignment);
  }
}

}  // namespace pairwave
