#include "core/compare/divergence.hpp"

#include "core/compare/anchored.hpp"
#include "kernels/cpu/close_pairs.hpp"
#include "kernels/cpu/tuning.hpp"

namespace pairwave {
namespace {

/// Indexing a long target takes long, so one such pair stands for all.
bool is_close_on_circle(const Scoring& scoring, const Records& queries, uint32_t index,
                        std::span<const uint8_t> target) {
  constexpr double kShareOfPerfectScore = 0.99;
  const Records query = queries.excerpt({&index, 1}, scoring, Side::query);
  const TargetWords words(scoring.scheme, target);
  return std::ranges::any_of(scoring.views, [&](const View& view) {
    return Diagonals(words, symbols_of(query.read_as(view.query), 0)).likely_floor() >
           kShareOfPerfectScore * query.length(0) * scoring.scheme.best_score;
  });
}

}  // namespace

bool pairs_are_close(const Scoring& scoring, const Overview& overview, const std::stop_token& stop) {
  constexpr size_t kSampleSize = 8;
  const Scheme& scheme = scoring.scheme;
  const Records* queries = overview.queries.get();
  const Records& targets = *overview.targets;
  if (scheme.mode == Mode::hamming || queries == nullptr || queries->size() == 0 || targets.size() == 0) return false;
  cpu::Workspace workspace{.stop = stop};
  for (size_t k = 0; k < kSampleSize; ++k) {
    // Both may be one collection, so they are walked in opposite directions.
    const size_t query = k * queries->size() / kSampleSize;
    const size_t target = targets.size() - 1 - k * targets.size() / kSampleSize;
    const Pair pair = {queries->sequences.symbols(query), targets.sequences.symbols(target), queries->length(query),
                       targets.length(target), kRejected};
    if (std::min(pair.m, pair.n) <= cpu::kMaxLaneLength) return false;
    if (scoring.topology() != Topology::linear && suits_anchors(scheme, pair.m))
      return is_close_on_circle(scoring, *queries, query, symbols_of(targets.sequences, target));
    if (!cpu::is_close_pair(scheme, pair, workspace)) return false;
  }
  return true;
}

}  // namespace pairwave
