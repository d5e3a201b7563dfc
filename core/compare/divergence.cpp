#include "core/compare/divergence.hpp"

#include "kernels/cpu/close_pairs.hpp"
#include "kernels/cpu/tuning.hpp"

namespace pairwave {

bool pairs_are_close(const Scheme& scheme, const Overview& overview, const std::stop_token& stop) {
  constexpr size_t kSampleSize = 8;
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
    if (std::min(pair.m, pair.n) <= cpu::kMaxLaneLength || !cpu::is_close_pair(scheme, pair, workspace)) return false;
  }
  return true;
}

}  // namespace pairwave
