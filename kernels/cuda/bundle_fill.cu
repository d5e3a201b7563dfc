// Fills the matrices of bundles (see bundle.hpp), with a block for each.
//
// A team's two pairs have different column sequences, so each half of a cell looks up its own score. The two are joined
// into one word, which works only if neither is negative. The strips are lowered to that end.
#include "kernels/cuda/bundle.hpp"
#include "kernels/cuda/packed.cuh"

namespace pairwave::gpu {
namespace {

/// A profile has 16-bit scores, so a quad holds those of eight rows. It is laid out as [column symbol][group of
/// kGridTeam lanes][quad of a lane's rows][lane of the group].
constexpr int kRowsPerQuad = 8;
constexpr int kQuadsPerLane = kBundleRows / kRowsPerQuad;
using Edges = TeamEdges<kBundleTileColumns>;

/// Stores four words so that they leave the cache first. Otherwise the patches would push out the teams' edges.
PAIRWAVE_STEP void stream_out(uint32_t (&to)[4], const uint32_t* words) {
  __stcs(reinterpret_cast<uint4*>(to), {words[0], words[1], words[2], words[3]});
}

/// The best end that any thread has offered for a pair. One number holds its score and, below that, its cell in the
/// order of the tie rule. The cell is right only for a pair that is short enough to be traced.
class BestEnd {
 public:
  PAIRWAVE_STEP void clear() { key_ = INT64_MIN; }
  PAIRWAVE_STEP void offer(int score, uint32_t row, uint32_t column) {
    static_assert(kLongestBundledPair <= UINT16_MAX);
    atomicMax(&key_, int64_t{score} << 32 | ~(column << 16 | row));
  }
  [[nodiscard]] PAIRWAVE_STEP Outcome outcome() const {
    const auto score = static_cast<int>(key_ >> 32);
    const auto cell = ~static_cast<uint32_t>(key_);
    return {score, score, Outcome::cell(cell & UINT16_MAX, cell >> 16)};
  }

 private:
  long long key_;  // The type that atomicMax takes.
};

/// A strip as it was in a column where an alignment may end.
template <class Strip>
struct Sighting {
  Words<uint32_t, Strip::kRows> score;
  uint32_t best;
  int column;  ///< Zero if there was none.
};

/// Looks out for the one column of a pass that may hold each pair's end. That is the pair's last column or, if a local
/// alignment is to be traced, the first one with the strip's best score. It only copies the strip there, because more
/// code in the sweep would not fit in the instruction cache.
template <class Strip, bool Trace>
class Lookout {
  static constexpr bool kSeeksBest = Strip::kLocal && Trace;

 public:
  /// The pass ends in column `last`. lowest(half) is the least local score that could be a pair's end.
  template <class Lowest>
  PAIRWAVE_STEP Lookout(const Scheme& scheme, int2 lengths, int last, Lowest lowest) {
    const auto column = [&](int n) { return Strip::kLocal ? min(n, last) : scheme.free_query.end ? n : 0; };
    columns_ = {column(lengths.x), column(lengths.y)};
    below_ = kSeeksBest ? PackedCells::per_lane([&](int half) { return PackedCells::kZero + lowest(half) - 1; }) : 0;
  }

  PAIRWAVE_STEP void pass(const Strip& strip, int column, Sighting<Strip> (&seen)[2]) {
    if (kSeeksBest ? PackedCells::max(strip.best, below_) == below_ : column != columns_.x && column != columns_.y)
      return;
#pragma unroll 1
    for (int half = 0; half < 2; ++half) {
      const int last = half == 0 ? columns_.x : columns_.y;
      const bool better = PackedCells::lane(strip.best, half) > PackedCells::lane(below_, half);
      if (kSeeksBest ? !better || column > last : column != last) continue;
      seen[half].column = column;
      if constexpr (Strip::kLocal && !Trace) {
        seen[half].best = strip.best;
      } else {
        PAIRWAVE_UNROLL
        for (int k = 0; k < Strip::kRows; ++k) seen[half].score.word[k] = strip.score[k];
      }
    }
    if constexpr (kSeeksBest) below_ = PackedCells::max(strip.best, below_);
  }

 private:
  int2 columns_;
  uint32_t below_;  ///< For each pair, the highest score that is not worth a copy.
};

template <int TeamSize, bool Local, bool Trace>
class BundleFiller {
  template <int Rows>
  using StripOf = Gotoh<PackedCells, Rows, Local, 1, true>;
  using Any = StripOf<kRowsPerQuad>;
  static constexpr int kQuadsPerSymbol = TeamSize * kQuadsPerLane;

 public:
  PAIRWAVE_STEP BundleFiller(const BundleLaunch& launch, const Bundle& bundle, Quad* profile, BestEnd* ends)
      : launch_(launch),
        scheme_(*launch.scheme),
        bundle_(bundle),
        profile_(profile),
        ends_(ends),
        edges_{reinterpret_cast<Edges::Edge*>(launch.scratch + bundle.edges +
                                              threadIdx.x / TeamSize * bundle.edge_bytes_per_team())} {}

  PAIRWAVE_STEP void run() {
    const Tiling& tiling = bundle_.tiling;
    if (threadIdx.x < kBundlePairs) ends_[threadIdx.x].clear();
    for (int s = 0; s < tiling.strips; ++s) {
      if (__syncthreads_or(stop_requested(launch_.stop_flag)) != 0) return;
      build_profile(s);
      edges_.open<Any>(scheme_, team_, s == 0, s == 0 ? 0 : tiling.last(s - 1), tiling.last(s));
      __syncthreads();
      with_size<8, 16, 24, kBundleRows>(bundle_.rows_per_lane(s), [&]<int Rows>() { fill<StripOf<Rows>>(s); });
    }
    __syncwarp();
    for (int half = 0; half < 2; ++half) {
      const int m = pair(half).m;
      const int n = pair(half).n;
      const auto offer_ends = [&](Outcome outcome) {
        outcome.offer_borders(scheme_, m, n);
        edges_.template offer_last_row<Any>(scheme_, team_, half, m, tiling.first(tiling.strips - 1), n, outcome);
        return outcome;
      };
      // An Outcome keeps an end only for a score that it is told beforehand.
      const Outcome own = offer_ends({.wanted = offer_ends({}).score});
      if (own.score != kRejected) end(half).offer(own.score, own.end_row(), own.end_column());
    }
    __syncthreads();
    if (threadIdx.x < bundle_.count) launch_.outcomes[bundle_.first_pair + threadIdx.x] = ends_[threadIdx.x].outcome();
  }

 private:
  /// A team without a pair of its own repeats the last one, and finds the same.
  [[nodiscard]] PAIRWAVE_STEP uint32_t index(int half) const {
    return bundle_.first_pair + min(static_cast<int>(threadIdx.x) / TeamSize * 2 + half, bundle_.count - 1);
  }
  [[nodiscard]] PAIRWAVE_STEP const Pair& pair(int half) const { return launch_.pairs[index(half)]; }
  [[nodiscard]] PAIRWAVE_STEP BestEnd& end(int half) const { return ends_[threadIdx.x / TeamSize * 2 + half]; }
  PAIRWAVE_STEP static int first_quad(int lane) {
    return lane / kGridTeam * kGridTeam * kQuadsPerLane + lane % kGridTeam;
  }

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
    start_at(first, scheme_, strip, [&](int /*half*/) { return bundle_.first_row(s, team_.lane); });

    // The shorter column sequence repeats its last tile. The cells beyond its end are never offered.
    const Letters<Strip> letters[2] = {{pair(0).columns}, {pair(1).columns}};
    const int last_tiles[2] = {(pair(0).n - 1) / kBundleTileColumns, (pair(1).n - 1) / kBundleTileColumns};
    const auto symbols = [&](int tile) {
      return uint2{letters[0](min(tile, last_tiles[0])), letters[1](min(tile, last_tiles[1]))};
    };
    const auto lowest = [&](int half) { return max(1, max(pair(half).floor, end(half).outcome().score)); };
    Lookout<Strip, Trace> lookout(scheme_, {pair(0).n, pair(1).n}, last, lowest);
    __syncwarp();  // No lane may offer an end before all have read them.
    Sighting<Strip> seen[2];
    seen[0].column = seen[1].column = 0;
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
      lookout.pass(strip, column + 1, seen);
    };

    Patch* patches = reinterpret_cast<Patch*>(launch_.scratch + bundle_.patches) + s * bundle_.patches_per_strip();
    if constexpr (Trace) save(strip, patches[0]);
    sweep<Strip, true>(team_, first, last, symbols, edges_, step, [&](unsigned at, Edges::Edge entering) {
      if constexpr (Trace) {
        Patch& patch = patches[at / kPatchSteps];
        if (at % kPatchSteps == 0) [[unlikely]]
          save(strip, patch);
        const uint32_t edges[] = {entering(0).part[0], entering(0).part[1], entering(1).part[0], entering(1).part[1]};
        stream_out(patch.edges[at % kPatchSteps][threadIdx.x], edges);
      }
    });
#pragma unroll 1
    for (int half = 0; half < 2; ++half) offer(seen[half], s, half);
  }

  template <class Strip>
  PAIRWAVE_STEP static void save(const Strip& strip, Patch& patch) {
    PAIRWAVE_UNROLL
    for (int k = 0; k < Strip::kRows; k += 4) {
      stream_out(patch.score[k / 4][threadIdx.x], strip.score + k);
      stream_out(patch.across[k / 4][threadIdx.x], strip.across + k);
    }
    patch.corner[threadIdx.x] = strip.corner;
  }

  /// Offers the best cell of a column that the strip has passed.
  template <class Strip>
  PAIRWAVE_STEP void offer(const Sighting<Strip>& seen, int s, int half) const {
    if (seen.column == 0) return;
    if constexpr (Local && !Trace)
      return end(half).offer(PackedCells::lane(seen.best, half) - PackedCells::kZero, 0, 0);
    const int first_row = bundle_.first_row(s, team_.lane);
    int best = kRejected;
    int best_row = 0;
#pragma unroll 1
    for (int k = max(0, -first_row); k < Strip::kRows; ++k) {
      const int row = first_row + k + 1;
      const int score = Strip::untilted(scheme_, PackedCells::lane(seen.score(k), half), row, seen.column);
      if (score > best) best_row = row;
      best = max(best, score);
    }
    if (best_row > 0) end(half).offer(best, best_row, seen.column);
  }

  const BundleLaunch& launch_;
  const Scheme& scheme_;
  const Bundle& bundle_;
  Quad* profile_;
  BestEnd* ends_;  ///< One for each half of each team.
  WarpTeam<TeamSize> team_;
  Edges edges_;
};

template <int TeamSize, bool Local, bool Trace>
__global__ __launch_bounds__(kBundleTeams* TeamSize,
                             kBundleWarpsPerProcessor* kWarp /
                                 (kBundleTeams *
                                  TeamSize)) void fill_bundles(const __grid_constant__ BundleLaunch launch) {
  extern __shared__ Quad profile[];
  __shared__ BestEnd ends[kBundlePairs];
  BundleFiller<TeamSize, Local, Trace>(launch, launch.bundles[blockIdx.x], profile, ends).run();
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
