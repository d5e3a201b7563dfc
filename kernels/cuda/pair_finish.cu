// What follows the filling of listed pairs: finding each one's end, and walking back from it.
#include <cub/warp/warp_scan.cuh>

#include "kernels/cuda/pair.cuh"

namespace pairwave::gpu {
namespace {

/// The walks of a warp diverge, and spend their time waiting for memory. Small blocks spread them over more
/// multiprocessors. If there are few walks, the blocks are smaller still, so that fewer wait for each other.
constexpr uint32_t kWalkersPerBlock = kWarp;
constexpr uint32_t kMostSmallerBlocks = 256;

/// Offers the ends in the last row of a bit-parallel matrix. Its edges are differences between neighbouring columns, so
/// a score is a prefix sum. Each thread of the warp sums a stretch of columns, and a scan gives it the sum of all
/// stretches before its own.
template <class Strip>
PAIRWAVE_STEP void offer_bit_edges(const Scheme& scheme, const Pair& pair, const uint16_t* edges, Outcome& outcome) {
  using T = Tile<Strip>;
  using Scan = cub::WarpScan<int>;
  __shared__ Scan::TempStorage scan_storage[kBlock / kWarp];
  const int lane = threadIdx.x % kWarp;
  const int stretch = round_up(divide_up(pair.n, kWarp), T::kColumns);
  const int first = min(lane * stretch, pair.n);
  const int last = min(first + stretch, pair.n);
  int own = 0;
  for (int at = first; at < last; at += T::kColumns)
    own += T::gain(edges[at / T::kColumns], min(T::kColumns, last - at));
  int before = 0;
  Scan(scan_storage[threadIdx.x / kWarp]).ExclusiveSum(own, before);
  int score = scheme.left_score(pair.m) + before;
  if (last == pair.n) outcome.offer(score + own, pair.m, pair.n);

  for (int at = first; scheme.free_target.end && at < last; ++at) {
    const int gain = T::gain(edges[at / T::kColumns], at % T::kColumns + 1);
    outcome.offer(score + gain, pair.m, at + 1);
    if ((at + 1) % T::kColumns == 0) score += gain;
  }
}

/// Offers the ends in the borders and in the last row, whose scores are in the edges that the last strip left. A warp
/// does each pair.
template <class Strip>
__global__ __launch_bounds__(kBlock) void find_ends(const __grid_constant__ PairLaunch launch) {
  const uint32_t index = blockIdx.x * (kBlock / kWarp) + threadIdx.x / kWarp;
  if (index >= launch.pair_count || __any_sync(kWholeWarp, stop_requested(launch.stop_flag))) return;
  const Scheme& scheme = *launch.scheme;
  const PairWork& work = launch.pairs[index];
  const Pair pair = work.pair;
  const auto* edges = reinterpret_cast<const typename Tile<Strip>::Edge*>(launch.scratch + work.edges);
  Outcome outcome{.wanted = launch.outcomes[index].wanted};
  if (threadIdx.x % kWarp == 0) outcome.offer_borders(scheme, pair.m, pair.n);
  if constexpr (Strip::kBitParallel) {
    offer_bit_edges<Strip>(scheme, pair, edges, outcome);
  } else {
    const auto edge = [&](int column, int part) {
      return reinterpret_cast<const typename Strip::Edge*>(edges)[column].part[part];
    };
    const int first = work.tiling.first(work.tiling.strips - 1);
    offer_last_row<Strip>(scheme, pair.m, pair.n, first, edge, outcome, threadIdx.x % kWarp, kWarp);
  }
  merge_into(launch.outcomes + index, outcome);
}

/// Traces each pair back through the strips that were recorded, with a thread for each pair.
template <class Strip>
__global__ __launch_bounds__(kWalkersPerBlock) void walk_back(const __grid_constant__ PairLaunch launch,
                                                              const __grid_constant__ WalkLaunch out) {
  const uint32_t index = blockIdx.x * blockDim.x + threadIdx.x;
  // After a stop request the records may be garbage, which could lead a walk out of bounds.
  if (index >= launch.pair_count || stop_requested(launch.stop_flag)) return;
  const Outcome outcome = launch.outcomes[index];
  if (out.unproven && outcome.score > outcome.wanted) {
    out.results.alignments[index] = {};
    return;
  }
  // No cell had the wanted score, which is a fault. The alignment keeps the invalid bytes that the host filled it with,
  // and the host reports that.
  if (outcome.end == UINT64_MAX) return;
  const Scheme& scheme = *launch.scheme;
  const PairWork work = launch.pairs[index];
  Run* runs = room_for_runs(scheme, out.results, launch.scratch + work.runs);
  const RecordedMoves<Strip> moves = {reinterpret_cast<const typename Strip::Word*>(launch.scratch + work.records),
                                      work.tiling,
                                      work.first_strip,
                                      __ffs(work.team) - 1,
                                      work.team * Strip::kRecordWords,
                                      Strip::kRecordWords,
                                      1};
  Walk walk = out.resume ? out.walks[index] : Walk(outcome, runs);
  for (const int top = work.tiling.first_row(work.first_strip); walk.row() > top && !walk.arrived();) {
    walk.advance(scheme, work.pair, max(top, walk.row() - kWalkPerStopCheck), moves,
                 max(0, walk.column() - kWalkPerStopCheck));
    if (!walk.arrived() && stop_requested(launch.stop_flag)) return;
  }
  if (out.walks != nullptr) out.walks[index] = walk;
  if (walk.arrived()) deliver(walk.finish(scheme, work.pair, out.results.selection), runs, index, out.results);
}

}  // namespace

void launch_find_ends(const Scheme& scheme, const PairLaunch& launch, cudaStream_t stream) {
  const uint32_t blocks = divide_up<uint32_t>(launch.pair_count, kBlock / kWarp);
  with_strip(scheme, [&]<class Strip>() { find_ends<Strip><<<blocks, kBlock, 0, stream>>>(launch); });
}

void launch_walk(const Scheme& scheme, const PairLaunch& launch, const WalkLaunch& walk, cudaStream_t stream) {
  const uint32_t walkers = lesser(kWalkersPerBlock, divide_up(launch.pair_count, kMostSmallerBlocks));
  const uint32_t blocks = divide_up(launch.pair_count, walkers);
  with_strip(scheme, [&]<class Strip>() { walk_back<Strip><<<blocks, walkers, 0, stream>>>(launch, walk); });
}

}  // namespace pairwave::gpu
