#include "kernels/cuda/bundle_runner.hpp"

namespace pairwave::gpu {

BundleRunner::BundleRunner(const Scheme& scheme, Stream& stream, Scratch& scratch)
    : scheme_(scheme), stream_(stream), scratch_(scratch) {}

bool BundleRunner::try_score(std::span<const Pair> pairs, std::span<int> scores) {
  if (!plan_bundles(scheme_, pairs, BundleTask::scores, stream_.scratch_bytes(), plan_)) return false;
  launch(nullptr, false);
  download_scores(scores);
  return true;
}

void BundleRunner::download_scores(std::span<int> scores) {
  outcomes_.resize(plan_.pairs.size());
  stream_.download(device_outcomes_.data(), std::span(outcomes_));
  for (size_t k = 0; k < outcomes_.size(); ++k) {
    if (outcomes_[k].end == UINT64_MAX) fail_incomplete();
    scores[plan_.places[k]] = outcomes_[k].score;
  }
}

bool BundleRunner::try_trace(const Traces& traces) {
  const BundleTask task = traces.runs != nullptr ? BundleTask::cigars : BundleTask::counts;
  if (!plan_bundles(scheme_, traces.pairs, task, scratch_.trace_budget, plan_)) return false;
  const WalkResults results = results_.begin(traces, plan_.pairs.size(), plan_.max_runs);
  launch(&results, traces.scores.empty());
  alignments_.resize(plan_.pairs.size());
  results_.download(alignments_, traces.runs);
  for (size_t k = 0; k < alignments_.size(); ++k) traces.alignments[plan_.places[k]] = alignments_[k];
  if (!traces.scores.empty()) download_scores(traces.scores);
  return true;
}

void BundleRunner::launch(const WalkResults* results, bool scored) {
  constexpr int kPoison = 0xff;
  BundleLaunch launch = {.scheme = stream_.upload(std::span(&scheme_, 1), device_scheme_),
                         .pairs = stream_.upload<Pair>(plan_.pairs, pairs_),
                         .outcomes = stream_.filled(device_outcomes_, plan_.pairs.size(), kPoison),
                         .stop_flag = stream_.stop_flag(),
                         .scratch = scratch_.reserve(plan_.scratch_bytes),
                         .scored = scored};
  const Bundle* bundles = stream_.upload<Bundle>(plan_.bundles, bundles_);
  for (const auto [first, count] : plan_.launches) {
    launch.team = plan_.bundles[first].team();
    const std::span<const Bundle> own = std::span(plan_.bundles).subspan(first, count);
    stream_.run_in_parts(
        "bundles", count, stream_.launch_cells(scheme_), [&](size_t k) { return own[k].count * own[k].tiling.cells(); },
        [&, start = bundles + first](size_t skipped, uint32_t blocks, cudaStream_t stream) {
          launch.bundles = start + skipped;
          launch.bundle_count = blocks;
          launch_bundle_fill(scheme_, launch, results != nullptr, stream);
        });
    if (results == nullptr) continue;
    launch.bundles = bundles + first;
    launch.bundle_count = count;
    stream_.run("patch-walk", [&](cudaStream_t stream) { launch_bundle_walk(scheme_, launch, *results, stream); });
  }
}

}  // namespace pairwave::gpu
