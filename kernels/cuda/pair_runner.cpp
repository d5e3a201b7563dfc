#include "kernels/cuda/pair_runner.hpp"

#include <algorithm>
#include <utility>

#include "kernels/cuda/tuning.hpp"

namespace pairwave::gpu {

PairRunner::PairRunner(const Scheme& scheme, Stream& stream, Scratch& scratch, bool block_per_pair)
    : scheme_(scheme),
      stream_(stream),
      scratch_(scratch),
      planner_(scheme, stream.processors(), block_per_pair, stream.launch_cells(scheme)) {
  launch_.scheme = stream_.upload(std::span(&scheme, 1), device_scheme_);
  launch_.stop_flag = stream_.stop_flag();
}

void PairRunner::score(std::span<const Pair> pairs, std::span<int> scores) {
  if (fill_alike(pairs, false)) {
    outcomes_.resize(pairs.size());
    stream_.download(launch_.outcomes, std::span(outcomes_));
    std::ranges::transform(outcomes_, scores.begin(), &Outcome::score);
    if (std::ranges::count(scores, kRejected) > 0) fail_incomplete();
  } else {
    search_bands(pairs, scores, false);
  }
}

bool PairRunner::traces_while_scoring(int m, int n) const {
  // A grid scores shorter pairs faster than a band would.
  return !scheme_.unit_costs() && std::min(m, n) > kGridPolicy.max_length;
}

std::vector<Order> PairRunner::search_bands(std::span<const Pair> pairs, std::span<int> scores, bool tracing) {
  // If a score calls for only a narrow band, the sequences are so alike that a better score is unlikely.
  const auto worth_tracing = [&](const Pair& pair, int score, int steps) {
    return tracing && traces_while_scoring(pair.m, pair.n) && score >= pair.floor && !is_wide(pair, steps) &&
           planner_.records_fit(pair, steps, scratch_.trace_budget);
  };
  const int64_t slack = std::max<int64_t>(kFirstSlack, planner_.free_band_width(pairs.size()) / 2);
  std::vector<BandSearch> searches;
  std::vector<Order> orders;
  std::vector<Order> unproven;
  searches.reserve(pairs.size());
  orders.reserve(pairs.size());
  for (const Pair& pair : pairs) {
    BandSearch& search = searches.emplace_back(scheme_, pair, slack);
    search.skip_wide_guess(pair);
    orders.push_back({static_cast<uint32_t>(orders.size()), search.steps()});
  }
  // Each round fills the pairs' bands. Those whose score is not yet proven optimal go round again with a wider one.
  for (std::vector<Order> wider; !orders.empty(); orders.swap(wider)) {
    wider.clear();
    planner_.share_threads(pairs, orders, 0);
    for (std::span<const Order> left = orders; !left.empty(); left = left.subspan(plan_.pairs.size())) {
      planner_.plan(pairs, left, false, stream_.scratch_bytes(), plan_);
      begin(plan_.scratch_bytes, false);
      fill(false);
      find_ends();
      stream_.download(launch_.outcomes, std::span(outcomes_));
      for (size_t k = 0; k < outcomes_.size(); ++k) {
        const uint32_t index = left[k].index;
        scores[index] = outcomes_[k].score;
        if (scores[index] == kRejected) fail_incomplete();
        BandSearch& search = searches[index];
        if (search.settled_by(scheme_, pairs[index], scores[index], kBandGrowth)) continue;
        if (worth_tracing(pairs[index], scores[index], search.enough())) {
          unproven.push_back({index, search.enough()});
        } else {
          wider.push_back({index, search.steps()});
        }
      }
    }
  }
  return unproven;
}

void PairRunner::score_and_trace(const Traces& traces) {
  if (std::ranges::none_of(traces.pairs, [&](const Pair& pair) { return traces_while_scoring(pair.m, pair.n); }))
    return score(traces.pairs, traces.scores);
  std::vector<Order> unproven = search_bands(traces.pairs, traces.scores, true);
  std::vector<Pair> pairs(traces.pairs.begin(), traces.pairs.end());
  for (const Order& order : unproven) pairs[order.index].floor = traces.scores[order.index];
  trace_bands({pairs, traces.selection, traces.alignments, traces.runs, traces.scores}, unproven);
}

void PairRunner::trace(const Traces& traces) {
  if (!traces.scores.empty()) return score_and_trace(traces);
  if (fill_alike(traces.pairs, true)) {
    walk(begin_walks(traces));
    return results_.download(traces.alignments, traces.runs);
  }
  std::vector<Order> orders;
  orders.reserve(traces.pairs.size());
  for (const Pair& pair : traces.pairs) {
    orders.push_back({static_cast<uint32_t>(orders.size()), steps_to_reach(scheme_, pair.m, pair.n, pair.floor)});
  }
  trace_bands(traces, orders);
}

void PairRunner::trace_bands(const Traces& traces, std::span<Order> orders) {
  planner_.share_threads(traces.pairs, orders, scratch_.trace_budget);
  for (std::span<const Order> left = orders; !left.empty(); left = left.subspan(plan_.pairs.size())) {
    planner_.plan(traces.pairs, left, true, scratch_.trace_budget, plan_);
    if (plan_.scratch_bytes > scratch_.trace_budget) {
      trace_large(left[0], traces);
      collect(left, traces);
      continue;
    }
    begin(plan_.scratch_bytes, true);
    const WalkLaunch walks = begin_walks(traces);
    fill(true);
    find_ends();
    walk(walks);
    collect(left, traces);
  }
}

bool PairRunner::fill_alike(std::span<const Pair> pairs, bool tracing) {
  if (!planner_.plan_largest(pairs, tracing, tracing ? scratch_.trace_budget : stream_.scratch_bytes(), plan_))
    return false;
  plan_.max_runs *= pairs.size();
  launch_.pair_count = static_cast<uint32_t>(pairs.size());
  launch_.block_count = divide_up<uint32_t>(launch_.pair_count, kBlock / plan_.pairs[0].team);
  launch_.scratch = scratch_.reserve(plan_.scratch_bytes * pairs.size());
  const AlikePairs alike = {.scheme = launch_.scheme,
                            .pairs = stream_.upload(pairs, alike_pairs_),
                            .count = launch_.pair_count,
                            .largest = plan_.pairs[0],
                            .bytes_per_pair = plan_.scratch_bytes,
                            .tracing = tracing,
                            .works = pairs_.reserve(pairs.size()),
                            .blocks = blocks_.reserve(launch_.block_count),
                            .outcomes = device_outcomes_.reserve(pairs.size())};
  stream_.run(nullptr, [&](cudaStream_t stream) { launch_layout(alike, stream); });
  launch_.pairs = alike.works;
  launch_.blocks = alike.blocks;
  launch_.outcomes = alike.outcomes;
  start_fill("shared-block", tracing);
  find_ends();
  return true;
}

void PairRunner::begin(size_t scratch_bytes, bool tracing) {
  outcomes_.clear();
  for (const PairWork& work : plan_.pairs) outcomes_.push_back({.wanted = tracing ? work.pair.floor : kUnknown});
  launch_.pair_count = static_cast<uint32_t>(plan_.pairs.size());
  launch_.scratch = scratch_.reserve(scratch_bytes);
  launch_.outcomes = stream_.upload<Outcome>(outcomes_, device_outcomes_);
}

void PairRunner::fill(bool record) {
  launch_.pairs = stream_.upload<PairWork>(plan_.pairs, pairs_);
  launch_.blocks = stream_.upload<BlockWork>(plan_.blocks, blocks_);
  launch_.block_count = static_cast<uint32_t>(plan_.blocks.size());
  const char* name = plan_.blocks.front().count > 1 ? "shared-block" : "block-per-pair";
  if (plan_.blocks.front().strip == BlockWork::kStripsInTurn) name = "warp-per-strip";
  if (plan_.blocks.back().strip >= 0) name = "block-per-strip";
  start_fill(name, record);
}

void PairRunner::start_fill(const char* name, bool record) {
  launch_.threads = plan_.threads;
  launch_.progress_count = plan_.progress_count;
  launch_.progress = stream_.filled(progress_, plan_.progress_count + 1, 0);
  const auto cells_of = [&](size_t k) {
    // Pairs that are alike have the plan of one.
    if (plan_.pairs.size() < launch_.pair_count) return plan_.pairs[0].tiling.cells() * kBlock / plan_.pairs[0].team;
    const BlockWork& block = plan_.blocks[k];
    const Tiling& tiling = plan_.pairs[block.first_pair].tiling;
    return block.strip >= 0 ? tiling.cells() / tiling.strips : tiling.cells() * block.count;
  };
  // Blocks draw their work by tickets, so each launch goes on where the one before has ended.
  stream_.run_in_parts(name, launch_.block_count, stream_.launch_cells(scheme_), cells_of,
                       [&](size_t /*first*/, uint32_t blocks, cudaStream_t stream) {
                         PairLaunch part = launch_;
                         part.block_count = blocks;
                         launch_fill(scheme_, part, record, stream);
                       });
}

void PairRunner::find_ends() {
  stream_.run(nullptr, [&](cudaStream_t stream) { launch_find_ends(scheme_, launch_, stream); });
}

WalkLaunch PairRunner::begin_walks(const Traces& traces) {
  return {.results = results_.begin(traces, launch_.pair_count, plan_.max_runs), .unproven = !traces.scores.empty()};
}

void PairRunner::walk(const WalkLaunch& walks) {
  stream_.run("walk", [&](cudaStream_t stream) { launch_walk(scheme_, launch_, walks, stream); });
}

void PairRunner::collect(std::span<const Order> orders, const Traces& traces) {
  std::vector<Alignment> alignments(plan_.pairs.size());
  results_.download(alignments, traces.runs);
  for (size_t k = 0; k < alignments.size(); ++k) traces.alignments[orders[k].index] = alignments[k];
  if (traces.scores.empty()) return;
  stream_.download(launch_.outcomes, std::span(outcomes_));
  for (size_t k = 0; k < outcomes_.size(); ++k) traces.scores[orders[k].index] = outcomes_[k].score;
}

}  // namespace pairwave::gpu
