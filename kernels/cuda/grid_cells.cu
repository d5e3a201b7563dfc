// Affine scores for a grid, in packed 16-bit cells. A team of kGridTeam threads (see wavefront.cuh) runs one column
// sequence against two row sequences at once, one in each half of its registers. All teams of a block have the same two
// row sequences, so they share one profile (table of substitution scores) in shared memory.
//
// Row sequences that are longer than a team's strips together take several passes over the columns. In global mode,
// each pass covers only the columns in which it meets a band (see band.hpp).
#include "kernels/cuda/grid.cuh"
#include "kernels/cuda/packed.cuh"

namespace pairwave::gpu {
namespace {

#include "kernels/recurrence/relaxed-inl.h"

using Team = WarpTeam<kGridTeam>;
/// The strips of each height. Local ones are faster if they are lowered, and global ones if they are not.
template <bool Local>
struct ExactStrips {
  template <int Rows>
  using Of = Gotoh<PackedCells, Rows, Local, 1, Local>;
};
/// Their cells may overflow, but only after the best has come within one step of the highest value. What they carry
/// into the other half raises its bound.
template <int Block>
struct RelaxedStrips {
  template <int Rows>
  using Of = Relaxed<PackedCells, Rows, Block>;
};
template <class Strip>
using Edges = TeamEdges<Tile<Strip>::kColumns>;
using GlobalEdges = Edges<ExactStrips<false>::Of<4>>;
constexpr int kTeams = kBlock / kGridTeam;
constexpr int kRowsPerPass = kGridTeam * kGridRows;
/// A quad is the scores of four rows, which one 16-byte load fetches. A profile is laid out as [column symbol][quad of
/// a lane's rows][lane]. One more symbol, for pad columns, follows the scheme's. It raises no local score.
constexpr int kQuadsPerSymbol = kGridRows / 4 * kGridTeam;

/// The part of the two row sequences that one pass covers. The shorter is padded on top, so that both end in the same
/// row.
struct PassRows {
  Entry sequence[2];
  int rows_below;  ///< Those of later passes.
  int rows_per_lane;

  /// The index of a lane's first row, which is negative for a pad row.
  [[nodiscard]] PAIRWAVE_STEP int first(int half, int lane) const {
    return sequence[half].length - rows_below - (kGridTeam - lane) * rows_per_lane;
  }
  [[nodiscard]] PAIRWAVE_STEP int symbol(int half, int lane, int k) const {
    return first(half, lane) + k < 0 ? kPadSymbol : sequence[half].symbols[first(half, lane) + k];
  }
};

PAIRWAVE_STEP void build_profile(const Scheme& scheme, const PassRows& rows, int lift, Quad* profile) {
  __syncthreads();
  for (int place = threadIdx.x; place < kGridTeam * rows.rows_per_lane; place += kBlock) {
    const int lane = place / 4 % kGridTeam;
    const int k = place / (4 * kGridTeam) * 4 + place % 4;
    const int symbols[2] = {rows.symbol(0, lane, k), rows.symbol(1, lane, k)};
    for (int symbol = 0; symbol < scheme.symbols; ++symbol) {
      profile[symbol * kQuadsPerSymbol + place / 4].word[place % 4] =
          PackedCells::per_lane([&](int half) { return scheme.tilted_score(symbols[half], symbol) + lift; });
    }
    profile[scheme.symbols * kQuadsPerSymbol + place / 4].word[place % 4] = 0;
  }
  __syncthreads();
}

/// Sweeps the columns [first, last), and raises `best` to the ends that this lane sees there.
template <class Strip>
PAIRWAVE_STEP void run_pass(const Scheme& scheme, const Quad* profile, const PassRows& rows, const Entry& column,
                            int first, int last, Edges<Strip> edges, int (&best)[2]) {
  Team team;
  const typename Strip::Costs costs(scheme);
  Strip strip;
  start_at(first, scheme, strip, [&](int half) { return rows.first(half, team.lane); });
  const Quad* own = profile + team.lane;
  // In local mode, pad columns fill the last tile. That spares the code for a part of one.
  if constexpr (Strip::kLocal) last = round_up(last, Tile<Strip>::kColumns);
  const int pad_symbol = scheme.symbols;
  const auto step = [&](auto symbols, int offset, int at, auto& edge) {
    const bool pad = Strip::kLocal && offset > 0 && at >= column.length;
    const Quad* scores = own + (pad ? pad_symbol : Tile<Strip>::symbol(symbols, offset)) * kQuadsPerSymbol;
    strip.advance(
        costs, [&](int k) { return scores[k / 4 * kGridTeam](k % 4); }, edge, NoRecord());
  };
  sweep<Strip, Strip::kLocal>(team, first, last, Letters<Strip>{column.symbols}, edges, step);

  PAIRWAVE_UNROLL
  for (int half = 0; half < 2; ++half) {
    if constexpr (Strip::kLocal) {
      best[half] = max(best[half], PackedCells::lane(strip.best, half) - PackedCells::kZero);
    } else if (scheme.free_query.end && last == column.length) {
      PAIRWAVE_UNROLL
      for (int k = 0; k < Strip::kRows; ++k) {
        const int row = rows.first(half, team.lane) + k + 1;
        const int score = Strip::untilted(scheme, PackedCells::lane(strip.score[k], half), row, column.length);
        if (row > 0) best[half] = max(best[half], score);
      }
    }
  }
}

/// Finds the best scores within the band of `steps`. The longer row sequence's band holds that of the shorter one.
template <class Strips, class Any = typename Strips::template Of<4>>
PAIRWAVE_STEP void score_pairs(const GridWork& work, PassRows rows, const Entry& column, int steps, Quad* profile,
                               Edges<Any> edges, int (&best)[2]) {
  constexpr bool kLocal = Any::kLocal;
  const Scheme& scheme = *work.scheme;
  const Tiling tiling(rows.sequence[0].length, column.length, steps, kRowsPerPass, Tile<Any>::kColumns);
  const auto first = [&](int s) { return kLocal ? 0 : tiling.first(s); };
  const auto last = [&](int s) { return kLocal ? column.length : tiling.last(s); };
  edges.template open<Any>(scheme, Team(), true, 0, last(0));
  for (int s = 0, quads_left = divide_up(rows.sequence[0].length, 4 * kGridTeam); quads_left > 0; ++s) {
    const int quads = (quads_left - 1) % (kGridRows / 4) + 1;
    quads_left -= quads;
    rows.rows_below = quads_left * 4 * kGridTeam;
    rows.rows_per_lane = 4 * quads;
    if (!kLocal && s > 0) edges.template open<Any>(scheme, Team(), false, last(s - 1), last(s));
    build_profile(scheme, rows, Any::lift(scheme), profile);
    with_size<4, 8, 12, 16, 20, 24, 28, kGridRows>(rows.rows_per_lane, [&]<int Rows>() {
      run_pass<typename Strips::template Of<Rows>>(scheme, profile, rows, column, first(s), last(s), edges, best);
    });
    if (quads_left > 0 && __syncthreads_or(stop_requested(work.stop_flag)) != 0) break;
  }
  __syncwarp();
  PAIRWAVE_UNROLL
  for (int half = 0; half < 2; ++half) {
    const int m = rows.sequence[half].length;
    Outcome ends{.score = best[half]};
    ends.offer_borders(scheme, m, column.length);
    edges.template offer_last_row<Any>(scheme, Team(), half, m, first(tiling.strips - 1), column.length, ends);
    best[half] = warp_max(ends.score, kGridTeam);
  }
}

/// Scores a team's pairs in a band of the guessed `slack`, and once more in a wider one if that does not prove their
/// scores. The two pairs share their band, so BandSearch, which follows one pair, does not serve. A pair whose floor is
/// kUnknown is not wanted. The whole block must call this, and each warp gets a new guess.
PAIRWAVE_STEP void score_in_bands(const GridWork& work, const PassRows& rows, Entry column, const int (&floors)[2],
                                  Quad* profile, GlobalEdges edges, int& slack, int (&best)[2]) {
  const int n = column.length;
  const int shortest = min(rows.sequence[1].length, n);
  const auto enough = [&] {
    const auto steps = [&](int half) {
      if (floors[half] == kUnknown) return INT32_MAX;
      return steps_to_reach(*work.scheme, rows.sequence[half].length, n, max(floors[half], best[half]));
    };
    return n == 0 ? 0 : min(steps(0), steps(1));
  };
  const int guess = max(0, shortest - slack);
  // The band leaves out two triangles with sides of `guess`. Passes sweep rectangles, which shortens those sides by
  // about half of a pass's rows.
  const int side = max(0, guess - kRowsPerPass / 2);
  const bool worth_guessing = kGuessSparesOneIn * side * side >= rows.sequence[0].length * n;
  int steps = max(enough(), worth_guessing ? guess : 0);
  do {
    int found[2] = {kRejected, kRejected};
    score_pairs<ExactStrips<false>>(work, rows, column, column.length > 0 ? steps : 0, profile, edges, found);
    if (column.length == 0) continue;
    best[0] = max(best[0], found[0]);
    best[1] = max(best[1], found[1]);
    const int sufficient = enough();
    if (sufficient >= steps) column.length = 0;
    steps = sufficient;
  } while (__syncthreads_or(column.length) != 0);
  // A warp without a wanted pair has learnt nothing.
  const int needed = warp_max(n > 0 ? max(0, shortest - steps) : -1);
  if (needed >= 0) slack = next_slack(slack, needed);
}

template <class Strips>
__global__ __launch_bounds__(kBlock, 4) void packed_teams(const __grid_constant__ GridWork work) {
  using Any = typename Strips::template Of<4>;
  extern __shared__ Quad profile[];
  __shared__ unsigned long long ticket;
  const unsigned team = threadIdx.x / kGridTeam;
  const Edges<Any> edges = {reinterpret_cast<typename Edges<Any>::Edge*>(
      work.edges + (blockIdx.x * kTeams + team) * (work.edge_bytes_per_block / kTeams))};
  const uint32_t row_pairs = divide_up(work.row_count, 2U);
  for (int slack = kNoGuess;;) {
    if (threadIdx.x == 0) ticket = take_ticket(work);
    __syncthreads();
    const unsigned long long item = ticket;
    if (item >= work.items) return;

    const auto row = static_cast<uint32_t>(item % row_pairs) * 2;
    const auto column = static_cast<uint32_t>(item / row_pairs) * kTeams + team;
    const GridPair pairs[2] = {{work, row, column}, {work, row + 1, column}};
    const int floors[2] = {pairs[0].floor(), pairs[1].floor()};
    Entry columns = pairs[0].column();
    if (floors[0] == kUnknown && floors[1] == kUnknown) columns.length = 0;
    int best[2] = {kRejected, kRejected};
    if (__syncthreads_or(columns.length) != 0) {
      const PassRows rows = {{pairs[0].row(), pairs[1].row()}};
      if constexpr (Any::kLocal) {
        score_pairs<Strips>(work, rows, columns, 0, profile, edges, best);
      } else {
        score_in_bands(work, rows, columns, floors, profile, edges, slack, best);
      }
    }
    pairs[0].report(Team().lane == 0, floors[0], best[0]);
    pairs[1].report(Team().lane == 0, floors[1], best[1]);
  }
}

}  // namespace

GridKernel cell_grid_kernel(const Scheme& scheme, int relaxed_block, int longest_column) {
  constexpr size_t kCacheLine = 128;
  return {.name = relaxed_block > 0 ? "relaxed-teams" : "packed-teams",
          .function = relaxed_block == 8   ? packed_teams<RelaxedStrips<8>>
                      : relaxed_block == 4 ? packed_teams<RelaxedStrips<4>>
                      : scheme.local()     ? packed_teams<ExactStrips<true>>
                                           : packed_teams<ExactStrips<false>>,
          .rows_per_item = 2,
          .columns_per_item = kTeams,
          .shared_bytes = (scheme.symbols + 1) * kQuadsPerSymbol * sizeof(Quad),
          .edge_bytes_per_block = kTeams * round_up(GlobalEdges::bytes(longest_column), kCacheLine)};
}

}  // namespace pairwave::gpu
