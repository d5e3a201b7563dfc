// Fills the matrices of bundles (see bundle.hpp), with a block for each.
//
// A team's two pairs have different column sequences, so each half of a cell looks up its own score. The two are joined
// into one word, which works only if neither is negative. The strips are lowered to that end.
#include "kernels/cuda/bundle.hpp"
#include "kernels/cuda/packed.cuh"
#include "kernels/cuda/pair.cuh"

namespace pairwave::gpu {
namespace {

/// A profile has 16-bit scores, so a quad holds those of eight rows. It is laid out as [column symbol][group of
/// kGridTeam lanes][quad of a lane's rows][lane of the group].
constexpr int kRowsPerQuad = 8;
constexpr int kQuadsPerLane = kBundleRows / kRowsPerQuad;

template <int TeamSize, bool Local, bool Trace>
class BundleFiller {
  template <int Rows>
  using StripOf = Gotoh<PackedCells, Rows, Local, 1, true>;
  using Any = StripOf<kRowsPerQuad>;
  static constexpr int kQuadsPerSymbol = TeamSize * kQuadsPerLane;

 public:
  PAIRWAVE_STEP BundleFiller(const BundleLaunch& launch, const Bundle& bundle, Quad* profile)
      : launch_(launch),
        scheme_(*launch.scheme),
        bundle_(bundle),
        profile_(profile),
        edges_{reinterpret_cast<TeamEdges::Edge*>(launch.scratch + bundle.edges +
                                                  threadIdx.x / TeamSize * bundle.edge_bytes_per_team())} {}

  PAIRWAVE_STEP void run() {
    const Tiling& tiling = bundle_.tiling;
    if (threadIdx.x < bundle_.count) {
      const Pair& own = launch_.pairs[bundle_.first_pair + threadIdx.x];
      Outcome outcome = nothing_found(own);
      outcome.offer_borders(scheme_, own.m, own.n);
      launch_.outcomes[bundle_.first_pair + threadIdx.x] = outcome;
    }
    for (int s = 0; s < tiling.strips; ++s) {
      if (__syncthreads_or(stop_requested(launch_.stop_flag)) != 0) return;
      build_profile(s);
      edges_.open<Any>(scheme_, team_, s == 0, s == 0 ? 0 : tiling.last(s - 1), tiling.last(s));
      __syncthreads();
      with_size<8, 16, 24, kBundleRows>(bundle_.rows_per_lane(s), [&]<int Rows>() { fill<StripOf<Rows>>(s); });
    }
    __syncwarp();
    for (int half = 0; half < 2; ++half) {
      Outcome ends = nothing_found(pair(half));
      edges_.offer_last_row<Any>(scheme_, team_, half, pair(half).m, tiling.first(tiling.strips - 1), pair(half).n, ends);
      merge_into(launch_.outcomes + index(half), ends);
    }
  }

 private:
  /// A team without a pair of its own repeats the last one, and finds the same.
  [[nodiscard]] PAIRWAVE_STEP uint32_t index(int half) const {
    return bundle_.first_pair + min(static_cast<int>(threadIdx.x) / TeamSize * 2 + half, bundle_.count - 1);
  }
  [[nodiscard]] PAIRWAVE_STEP const Pair& pair(int half) const { return launch_.pairs[index(half)]; }
  PAIRWAVE_STEP static Outcome nothing_found(const Pair& pair) { return {.wanted = Trace ? pair.floor : kUnknown}; }
  PAIRWAVE_STEP static int first_quad(int lane) { return lane / kGridTeam * kGridTeam * kQuadsPerLane + lane % kGridTeam; }

  PAIRWAVE_STEP void build_profile(int s) const {
    const int lane = threadIdx.x % TeamSize;
    const int quad = threadIdx.x / TeamSize;
    static_assert(kQuadsPerLane == kBundleTeams, "each thread makes one quad for every symbol");
    if (quad * kRowsPerQuad >= bundle_.rows_per_lane(s)) return;
    const int first = bundle_.first_row(s, lane) + quad * kRowsPerQuad;
    int symbols[kRowsPerQuad];
    PAIRWAVE_UNROLL
    for (int k = 0; k < kRowsPerQuad; ++k) symbols[k] = first + k < 0 ? kPadSymbol : pair(0).rows[first + k];
    for (int symbol = 0; symbol < scheme_.symbols; ++symbol) {
      Quad scores;
      PAIRWAVE_UNROLL
      for (int k = 0; k < kRowsPerQuad / 2; ++k) {
        scores.word[k] = PackedCells::per_lane(
            [&](int odd) { return scheme_.tilted_score(symbols[2 * k + odd], symbol) + scheme_.lift(); });
      }
      profile_[symbol * kQuadsPerSymbol + first_quad(lane) + quad * kGridTeam] = scores;
    }
  }

  template <class Strip>
  PAIRWAVE_STEP void fill(int s) {
    const int first = bundle_.tiling.first(s);
    const int last = bundle_.tiling.last(s);
    const typename Strip::Costs costs(scheme_);
    Strip strip;
    if (first == 0) {
      strip.left_border(scheme_, [&](int /*half*/) { return bundle_.first_row(s, team_.lane); });
    } else {
      strip.outside(scheme_);
    }

    // The shorter column sequence repeats its last tile. No cell beyond its end is looked at.
    const Letters<Strip> letters[2] = {{pair(0).columns}, {pair(1).columns}};
    const int last_tiles[2] = {(pair(0).n - 1) / kPackedTileColumns, (pair(1).n - 1) / kPackedTileColumns};
    const auto symbols = [&](int tile) {
      return uint2{letters[0](min(tile, last_tiles[0])), letters[1](min(tile, last_tiles[1]))};
    };
    Watch watch(*this, last);
    const Quad* own = profile_ + first_quad(team_.lane);
    const auto step = [&](uint2 tile, int offset, int column, typename Strip::Edge& edge) {
      const Quad* low = own + Tile<Strip>::symbol(tile.x, offset) * kQuadsPerSymbol;
      const Quad* high = own + Tile<Strip>::symbol(tile.y, offset) * kQuadsPerSymbol;
      const auto scores = [&](int k) {
        const int quad = k / kRowsPerQuad * kGridTeam;
        const int word = k % kRowsPerQuad / 2;
        return __byte_perm(low[quad](word), high[quad](word), k % 2 == 0 ? 0x5410 : 0x7632);
      };
      strip.advance(costs, scores, edge, NoRecord());
      if (watch.is_due(strip.best, column + 1)) offer_ends(strip, s, column + 1, watch);
    };

    Patch* patches = reinterpret_cast<Patch*>(launch_.scratch + bundle_.patches) + s * bundle_.patches_per_strip();
    if constexpr (Trace) save(strip, patches[0]);
    sweep<Strip, true>(team_, first, last, symbols, edges_, step, [&](unsigned at, TeamEdges::Edge entering) {
      if constexpr (Trace) {
        Patch& patch = patches[at / kPatchSteps];
        if (at % kPatchSteps == 0) save(strip, patch);
        reinterpret_cast<TeamEdges::Edge&>(patch.edges[at % kPatchSteps][threadIdx.x]) = entering;
      }
    });
  }

  template <class Strip>
  PAIRWAVE_STEP static void save(const Strip& strip, Patch& patch) {
    PAIRWAVE_UNROLL
    for (int k = 0; k < Strip::kRows; k += 4) {
      const auto quad = [k](const uint32_t* words) { return Quad{{words[k], words[k + 1], words[k + 2], words[k + 3]}}; };
      reinterpret_cast<Quad&>(patch.score[k / 4][threadIdx.x]) = quad(strip.score);
      reinterpret_cast<Quad&>(patch.across[k / 4][threadIdx.x]) = quad(strip.across);
    }
    patch.corner[threadIdx.x] = strip.corner;
  }

  /// Tells in which columns a strip may hold an end. That is seldom, and the test must be cheap.
  struct Watch {
    static constexpr bool kSeeksScore = Local && Trace;

    int columns[2];  ///< Each pair's last one.
    uint32_t below;  ///< One less than each pair's known score, until the strip has reached it.

    PAIRWAVE_STEP Watch(const BundleFiller& filler, int last) {
      PAIRWAVE_UNROLL
      for (int half = 0; half < 2; ++half) {
        const int n = filler.pair(half).n;
        columns[half] = Local ? min(n, last) : filler.scheme_.free_query.end ? n : 0;
      }
      if constexpr (kSeeksScore) {
        below = PackedCells::per_lane([&](int half) { return PackedCells::kZero + filler.pair(half).floor - 1; });
      }
    }
    [[nodiscard]] PAIRWAVE_STEP bool is_due(uint32_t best, int column) const {
      return kSeeksScore ? __vmaxu2(best, below) != below : column == columns[0] || column == columns[1];
    }
  };

  template <class Strip>
  PAIRWAVE_STEP void offer_ends(const Strip& strip, int s, int column, Watch& watch) const {
    PAIRWAVE_UNROLL
    for (int half = 0; half < 2; ++half) {
      const int best = PackedCells::lane(strip.best, half);
      if (Watch::kSeeksScore ? best <= PackedCells::lane(watch.below, half) : column != watch.columns[half]) continue;
      if constexpr (Local && !Trace) {
        atomicMax(&launch_.outcomes[index(half)].score, best - PackedCells::kZero);
      } else {
        if constexpr (Local) watch.below |= 0xffffU << 16 * half;
        if (column <= pair(half).n) offer_column(strip, s, column, half);
      }
    }
  }

  template <class Strip>
  PAIRWAVE_STEP void offer_column(const Strip& strip, int s, int column, int half) const {
    // Within one column, untilted scores differ from these by the same amount in every row.
    const int tilt = scheme_.tilt();
    const int first_row = bundle_.first_row(s, team_.lane);
    int best = INT32_MIN;
    int best_row = 0;
    PAIRWAVE_UNROLL
    for (int k = 0; k < Strip::kRows; ++k) {
      const int score = PackedCells::lane(strip.score[k], half) - k * tilt;
      if (first_row + k < 0 || score <= best) continue;
      best = score;
      best_row = first_row + k + 1;
    }
    if (best_row == 0) return;
    Outcome end = nothing_found(pair(half));
    end.offer(Strip::untilted(scheme_, best, first_row + 1, column), best_row, column);
    merge_into(launch_.outcomes + index(half), end);
  }

  const BundleLaunch& launch_;
  const Scheme& scheme_;
  const Bundle& bundle_;
  Quad* profile_;
  WarpTeam<TeamSize> team_;
  TeamEdges edges_;
};

template <int TeamSize, bool Local, bool Trace>
__global__ __launch_bounds__(kBundleTeams * TeamSize, kPackedWarpsPerProcessor * kWarp / (kBundleTeams * TeamSize)) void fill_bundles(const __grid_constant__ BundleLaunch launch) {
  extern __shared__ Quad profile[];
  BundleFiller<TeamSize, Local, Trace>(launch, launch.bundles[blockIdx.x], profile).run();
}

template <bool Local>
auto kernel_for(int team, bool tracing) {
  if (tracing) return fill_bundles<kSmallTeam, Local, true>;
  return team == kSmallTeam ? fill_bundles<kSmallTeam, Local, false> : fill_bundles<kLargeTeam, Local, false>;
}

}  // namespace

void launch_bundle_fill(const Scheme& scheme, const BundleLaunch& launch, bool tracing, cudaStream_t stream) {
  const auto kernel = scheme.local() ? kernel_for<true>(launch.team, tracing) : kernel_for<false>(launch.team, tracing);
  const int threads = kBundleTeams * launch.team;
  const size_t shared_bytes = sizeof(Quad) * scheme.symbols * launch.team * kQuadsPerLane;
  prepare_kernel(reinterpret_cast<const void*>(kernel), threads, shared_bytes);
  kernel<<<launch.bundle_count, threads, shared_bytes, stream>>>(launch);
}

}  // namespace pairwave::gpu
