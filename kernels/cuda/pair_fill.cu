// The general kernel, which fills the matrices of listed pairs in any mode and of any length. It has four layouts:
//   - A pair has a thread block as its team, with a barrier after each anti-diagonal of tiles. The block does the
//     pair's strips one after the other. This is what Options::block_per_pair asks for.
//   - Several short pairs share a block. Each team then lies within one warp, and needs no barrier.
//   - A long pair has a block for each strip. Each block follows the one above it, reading the edges that that block
//     has reported as finished.
//   - A pair has a block whose warps take its strips in turn, and follow each other in the same way. A warp's strip has
//     fewer rows than a block's, so it reaches less far beyond a band.
// A strip of the pair's Tiling is here as tall as the strips of all lanes of the team together.
#include <cuda/atomic>

#include "kernels/cuda/pair.cuh"
#include "kernels/cuda/substitutions.cuh"

namespace pairwave::gpu {
namespace {

using Progress = cuda::atomic_ref<int, cuda::thread_scope_device>;

/// The Team of this kernel, which is a whole block or a part of a warp. Edges pass by shuffles within a warp, and
/// through mailboxes in shared memory between warps.
struct BlockTeam {
  /// Each warp has two mailboxes, which it uses in turn. It can then write the next one while another warp still reads
  /// the last, so one barrier in each step is enough.
  using Mailboxes = Words<int, 12>[2][kBlock / kWarp];

  int size;
  int lane;
  bool whole_block;
  Mailboxes& mailboxes;
  StopFlag* stop_flag;
  int turn = 0;

  PAIRWAVE_STEP int in_step(int count) { return whole_block ? exchange(count, threadIdx.x == 0, 0) : warp_max(count); }

  template <class Edge>
  PAIRWAVE_STEP Edge from_above(Edge edge) {
    const Edge neighbour = shuffle_up(edge);
    if (!whole_block) return neighbour;
    const Edge mailed = exchange(edge, threadIdx.x % kWarp == kWarp - 1, max(threadIdx.x / kWarp, 1U) - 1);
    return threadIdx.x % kWarp == 0 ? mailed : neighbour;
  }

  PAIRWAVE_STEP void synchronise() const { whole_block ? __syncthreads() : __syncwarp(); }

  /// The threads that keep in step vote, so that all of them get the same answer.
  PAIRWAVE_STEP bool stopped() const {
    const bool vote = stop_requested(stop_flag);
    return (whole_block ? __syncthreads_or(vote) : __any_sync(kWholeWarp, vote)) != 0;
  }
  PAIRWAVE_STEP bool gives_up(unsigned step) const { return (step + 1) % kTilesPerStopCheck == 0 && stopped(); }

 private:
  template <class Value>
  PAIRWAVE_STEP Value exchange(Value value, bool sends, unsigned from_warp) {
    static_assert(sizeof(Value) <= sizeof mailboxes[0][0]);
    turn ^= 1;
    if (sends) reinterpret_cast<Value&>(mailboxes[turn][threadIdx.x / kWarp]) = value;
    __syncthreads();
    return reinterpret_cast<Value&>(mailboxes[turn][from_warp]);
  }
};

/// A pair's edges in global memory, which each strip replaces in place. If the strip above belongs to another team,
/// load() waits until that team has reported the tile as finished.
template <class Edge>
struct SharedEdges {
  PAIRWAVE_STEP Edge load(int tile) {
    while (ready <= tile) ready = Progress(*above).load(cuda::memory_order_acquire);
    return stored[tile];
  }
  PAIRWAVE_STEP void store(int tile, Edge edge) {
    stored[tile] = edge;
    if (checkpoint != nullptr) *checkpoint++ = edge;
    if ((tile + 1) % kTilesPerReport == 0) report(tile + 1);
  }
  PAIRWAVE_STEP void report(int tiles) const {
    if (own != nullptr) Progress(*own).store(tiles, cuda::memory_order_release);
  }

  /// Begins a strip that reports to `progress`. The place before that belongs to the strip above, if one is running.
  PAIRWAVE_STEP void follow(int* progress, bool has_above) {
    own = progress;
    above = progress - 1;
    ready = has_above ? 0 : INT32_MAX;
  }

  Edge* stored;
  Edge* checkpoint;
  int* own = nullptr;
  int* above = nullptr;
  int ready = INT32_MAX;
};

template <class Strip, bool Trace>
class StripFiller {
  using T = Tile<Strip>;

 public:
  PAIRWAVE_STEP StripFiller(const PairLaunch& launch, const PairWork& work, BlockTeam& team, uint4* shared, int wanted)
      : scheme_(*launch.scheme),
        work_(work),
        team_(team),
        substitution_(shared),
        records_(reinterpret_cast<Record<Strip>*>(launch.scratch + work.records)),
        outcome_{.wanted = wanted} {}

  [[nodiscard]] PAIRWAVE_STEP const Outcome& outcome() const { return outcome_; }

  /// Sweeps strip s. A thread that is not `active` has no such strip, but must still take part in the shuffles and
  /// barriers.
  PAIRWAVE_STEP void fill(int s, bool active, SharedEdges<typename T::Edge>& edges) {
    const Tiling tiling = work_.tiling;
    const int first = active ? tiling.first(s) : 0;
    const int last = active ? tiling.last(s) : 0;
    const int first_row = tiling.first_row(s) + team_.lane * Strip::kRows;
    if (active) {
      open_columns(s, last, edges.stored);
      substitution_.load(scheme_, work_.pair.rows, first_row);
    }
    team_.synchronise();

    const typename Strip::Costs costs(scheme_);
    Strip strip;
    start_at(first, scheme_, strip, [&](int /*lane*/) { return first_row; });
    const size_t first_step = (s - work_.first_strip) * tiling.steps(team_.size) + team_.lane * T::kColumns;
    Record<Strip>* records = records_ + first_step * team_.size + team_.lane;

    sweep<Strip>(team_, first, last, substitution_.symbols(work_.pair.columns), edges,
                 [&](auto symbols, int offset, int column, typename Strip::Edge& edge) {
                   Record<Strip> record;
                   strip.advance(costs, substitution_.column(symbols, offset), edge,
                                 [&](int k, typename Strip::Word word) { record.word[k] = word; });
                   if constexpr (Trace) {
                     *records = record;
                     records += team_.size;
                   }
                   if constexpr (Strip::kLocal) {
                     if (strip.best < outcome_.wanted) return;
                     offer_column(strip, first_row, column + 1);
                     strip.best = 0;
                   }
                 });
    if (!active) return;
    if (team_.lane == team_.size - 1) edges.report(INT32_MAX);
    if constexpr (Strip::kLocal) {
      outcome_.score = max(outcome_.score, strip.best);
    } else if constexpr (!Strip::kBitParallel) {
      if (scheme_.free_query.end && last == tiling.columns) offer_column(strip, first_row, last);
    }
  }

 private:
  /// Gives an edge to the columns that no earlier strip has reached.
  PAIRWAVE_STEP void open_columns(int s, int last, typename T::Edge* edges) const {
    const int first_tile = s == 0 ? 0 : divide_up(work_.tiling.last(s - 1), T::kColumns);
    for (int tile = first_tile + team_.lane; tile < divide_up(last, T::kColumns); tile += team_.size) {
      edges[tile] =
          T::edge(tile, [&](int column, int part) { return fresh_edge<Strip>(scheme_, s == 0, column, part); });
    }
  }

  PAIRWAVE_STEP void offer_column(const Strip& strip, int first_row, int column) {
    PAIRWAVE_UNROLL
    for (int k = 0; k < Strip::kRows; ++k) {
      const int row = first_row + k + 1;
      if (row > 0) outcome_.offer(Strip::untilted(scheme_, strip.score[k], row, column), row, column);
    }
  }

  const Scheme& scheme_;
  const PairWork& work_;
  BlockTeam& team_;
  Substitution<Strip> substitution_;
  Record<Strip>* records_;
  Outcome outcome_;
};

template <class Strip, bool Trace>
__global__ __launch_bounds__(kBlock, 4) void fill_strips(const __grid_constant__ PairLaunch launch) {
  extern __shared__ uint4 profiles[];
  __shared__ BlockTeam::Mailboxes mailboxes;
  __shared__ int ticket;
  // CUDA may start blocks in any order. So a block's work is chosen by a ticket that it draws when it starts, and not
  // by its index. The block that it waits for has an earlier ticket, and so has started already.
  if (threadIdx.x == 0) ticket = atomicAdd(launch.progress + launch.progress_count, 1);
  if (__syncthreads_or(stop_requested(launch.stop_flag)) != 0) {
    // The next block may be waiting for this one's strip already, so it is reported as finished.
    const BlockWork& block = launch.blocks[ticket];
    if (threadIdx.x == 0 && block.strip >= 0)
      Progress(launch.progress[block.progress]).store(INT32_MAX, cuda::memory_order_release);
    return;
  }
  const BlockWork block = launch.blocks[ticket];
  const int size = launch.pairs[block.first_pair].team;
  const int place = static_cast<int>(threadIdx.x) / size;
  const uint32_t index = block.first_pair + min(place, block.count - 1);
  const PairWork& work = launch.pairs[index];
  const bool takes_turns = block.strip == BlockWork::kStripsInTurn;
  BlockTeam team = {size, static_cast<int>(threadIdx.x) % size, block.count == 1 && !takes_turns, mailboxes,
                    launch.stop_flag};

  using Edge = typename Tile<Strip>::Edge;
  SharedEdges<Edge> edges = {reinterpret_cast<Edge*>(launch.scratch + work.edges),
                             reinterpret_cast<Edge*>(block.checkpoint)};
  // The block has the strips [first, last), and a team takes one in each `stride` of them.
  const int first = block.strip >= 0 ? block.strip : work.first_strip;
  const int last = block.strip >= 0 ? first + 1 : takes_turns || place < block.count ? work.last_strip : first;
  const int stride = takes_turns ? kBlock / kWarp : 1;

  StripFiller<Strip, Trace> filler(launch, work, team, profiles, launch.outcomes[index].wanted);
  for (int k = takes_turns ? place : 0, count = team.in_step(last - first); k < count; k += stride) {
    if (block.strip != BlockWork::kAllStrips)
      edges.follow(launch.progress + block.progress + k, first + k > work.first_strip);
    // The team below may be waiting for this strip. It will see the request too before it begins another.
    if (k > 0 && team.stopped()) return edges.report(INT32_MAX);
    filler.fill(first + k, first + k < last, edges);
  }
  merge_into(launch.outcomes + index, filler.outcome());
}

}  // namespace

StripShape strip_shape(const Scheme& scheme) {
  return with_strip(scheme, [&]<class Strip>() {
    return StripShape{Strip::kRows, Tile<Strip>::kColumns, sizeof(typename Tile<Strip>::Edge), sizeof(Record<Strip>)};
  });
}

void launch_fill(const Scheme& scheme, const PairLaunch& launch, bool record, cudaStream_t stream) {
  with_strip(scheme, [&]<class Strip>() {
    const auto kernel = record ? fill_strips<Strip, true> : fill_strips<Strip, false>;
    prepare_kernel(reinterpret_cast<const void*>(kernel), kBlock, Substitution<Strip>::shared_bytes(scheme, kBlock));
    kernel<<<launch.block_count, launch.threads, Substitution<Strip>::shared_bytes(scheme, launch.threads), stream>>>(
        launch);
  });
}

}  // namespace pairwave::gpu
