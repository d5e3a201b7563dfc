// LCS and edit distance for a grid, with a thread for each pair. The threads of a warp have the same row sequence and
// different column sequences, so they share one profile (table of matches) in shared memory.
//
// A thread's strip has up to kGridWords words. A longer row sequence takes several passes over the columns, and the
// edges between them go through global memory. The first pass takes the remainder, so that all later ones are full.
#include "kernels/cuda/grid.cuh"

namespace pairwave::gpu {
namespace {

/// An odd number of 16-byte units puts the words of different symbols in different banks.
constexpr int kSymbolStride = kGridWords + 4;
constexpr int kProfileWords = kMaxSymbols * kSymbolStride;

/// Transposes the 32 x 32 bits that a warp holds: bit j of thread i becomes bit i of thread j.
PAIRWAVE_STEP uint32_t transpose(uint32_t bits) {
  uint32_t low = 0x0000ffff;
  PAIRWAVE_UNROLL
  for (int span = kWarp / 2; span > 0; span /= 2, low ^= low << span) {
    const uint32_t other = __shfl_xor_sync(kWholeWarp, bits, span);
    bits = (threadIdx.x & span) == 0 ? (bits & low) | (other & low) << span : (bits & ~low) | (other & ~low) >> span;
  }
  return bits;
}

PAIRWAVE_STEP void build_profile(const Scheme& scheme, const uint8_t* rows, int first_row, int words,
                                 uint32_t* profile) {
  const int lane = threadIdx.x % kWarp;
  __syncwarp();
  for (int word = 0; word < words; ++word) {
    const int row = first_row + word * kWarp + lane;
    profile[lane * kSymbolStride + word] = transpose(scheme.row_matches(row < 0 ? kPadSymbol : rows[row]));
  }
  __syncwarp();
}

/// A thread's edges between passes. The first pass has none to load, and the last adds up its own to the score.
template <class Strip>
struct PassEdges {
  using T = Tile<Strip>;

  PAIRWAVE_STEP uint16_t load(int tile) const { return first_pass ? top : stored[tile * kBlock]; }

  PAIRWAVE_STEP void store(int tile, uint16_t edge) {
    if (!last_pass) {
      stored[tile * kBlock] = edge;
      return;
    }
    const int count = min(T::kColumns, columns - tile * T::kColumns);
    for (int part = 1; free_end && part <= count; ++part) best = max(best, score + T::gain(edge, part));
    score += T::gain(edge, count);
  }

  uint16_t* stored;
  uint16_t top;
  int columns;
  bool free_end;
  int score;
  int best;
  bool first_pass = true;
  bool last_pass = false;
};

template <class Strip, class Edges>
PAIRWAVE_STEP void run_pass(const Scheme& scheme, const uint32_t* profile, int first_row, const uint8_t* columns,
                            Edges& edges) {
  const typename Strip::Costs costs(scheme);
  Strip strip;
  strip.left_border(scheme, [&](int /*lane*/) { return first_row; });
  Solo solo;
  sweep<Strip>(
      solo, 0, edges.columns, Letters<Strip>{columns}, edges,
      [&](uint2 symbols, int offset, int /*column*/, auto& edge) {
        const uint32_t* matches = profile + Tile<Strip>::symbol(symbols, offset) * kSymbolStride;
        strip.advance(
            costs,
            *reinterpret_cast<const Words<uint32_t, round_up(Strip::kWords, Strip::kWords > 2 ? 4 : 1)>*>(matches),
            edge, NoRecord());
      });
}

/// Returns the score of one thread's pair. `has_profile` carries over between calls. It says that the row sequence
/// takes a single pass and that its profile is already in place.
template <template <class, int> class Recurrence>
PAIRWAVE_STEP int score_pair(const GridWork& work, const Entry& row, const Entry& column, uint32_t* profile,
                             bool& has_profile) {
  using Any = Recurrence<BitOps, 1>;
  const Scheme& scheme = *work.scheme;
  PassEdges<Any> edges = {
      reinterpret_cast<uint16_t*>(work.edges + blockIdx.x * work.edge_bytes_per_block) + threadIdx.x,
      Tile<Any>::edge(0, [&](int at, int part) { return Any::top_edge(scheme, at, part); }),
      column.length,
      scheme.free_target.end,
      scheme.left_score(row.length),
      scheme.left_score(row.length)};
  for (int words_left = divide_up(row.length, BitOps::kBits); words_left > 0; edges.first_pass = false) {
    const int needed = (words_left - 1) % kGridWords + 1;
    const int words = needed == 1 ? 1 : round_up(needed, 2);
    words_left -= needed;
    edges.last_pass = words_left == 0;
    const int first_row = row.length - (words_left + words) * BitOps::kBits;
    if (!has_profile) build_profile(scheme, row.symbols, first_row, words, profile);
    has_profile = edges.first_pass && edges.last_pass;
    with_size<1, 2, 4, 6, 8, 10, 12, 14, kGridWords>(words, [&]<int Words>() {
      run_pass<Recurrence<BitOps, Words>>(scheme, profile, first_row, column.symbols, edges);
    });
    if (words_left > 0 && __any_sync(kWholeWarp, stop_requested(work.stop_flag))) break;
  }
  return max(edges.score, edges.free_end ? edges.best : kRejected);
}

template <template <class, int> class Recurrence>
__global__ __launch_bounds__(kBlock, 4) void thread_per_pair(const __grid_constant__ GridWork work) {
  extern __shared__ uint4 profiles[];
  uint32_t* profile = reinterpret_cast<uint32_t*>(profiles) + threadIdx.x / kWarp * kProfileWords;
  const unsigned lane = threadIdx.x % kWarp;
  for (;;) {
    unsigned long long item = 0;
    if (lane == 0) item = take_ticket(work);
    item = __shfl_sync(kWholeWarp, item, 0);
    if (item >= work.items) return;

    const auto row = static_cast<uint32_t>(item % work.row_count);
    const auto first = static_cast<uint32_t>(item / work.row_count) * work.columns_per_item;
    bool has_profile = false;
    for (uint32_t group = first; group < min(first + work.columns_per_item, work.column_count); group += kWarp) {
      const GridPair pair(work, row, group + lane);
      const int floor = pair.floor();
      Entry column = pair.column();
      if (floor == kUnknown) column.length = 0;
      const bool any = __any_sync(kWholeWarp, floor != kUnknown);
      pair.report(true, floor,
                  any ? score_pair<Recurrence>(work, pair.row(), column, profile, has_profile) : kRejected);
    }
  }
}

}  // namespace

GridKernel bit_grid_kernel(const Scheme& scheme, int longest_row, int longest_column) {
  const bool one_pass = longest_row <= kGridWords * BitOps::kBits;
  const size_t tiles = one_pass ? 0 : divide_up(longest_column, Tile<Lcs<BitOps, 1>>::kColumns);
  return {
      .name = "thread-per-pair",
      .function = scheme.mode == Mode::lcs ? thread_per_pair<Lcs> : thread_per_pair<Myers>,
      .rows_per_item = 1,
      .columns_per_item = kWarp * (int64_t{longest_row} * longest_column < kTinyPairCells ? kGroupsOfTinyPairs : 1U),
      .shared_bytes = kBlock / kWarp * kProfileWords * sizeof(uint32_t),
      .edge_bytes_per_block = tiles * kBlock * sizeof(uint16_t)};
}

}  // namespace pairwave::gpu
