// Traces the pairs of bundles (see bundle.hpp), with a thread for each pair. The thread recomputes the patch in which
// its walk stands, this time with records, crosses it, and goes on to the next.
#include "kernels/cuda/bundle.hpp"
#include "kernels/cuda/packed.cuh"
#include "kernels/cuda/pair.cuh"

namespace pairwave::gpu {
namespace {

/// Two warps share a block's tables, and with their records they nearly fill the shared memory that a block may have.
constexpr int kWalkers = 2 * kWarp;
constexpr int kBundlesPerBlock = kWalkers / kBundlePairs;

/// The scores as a lowered strip takes them. Its lines are not a multiple of the banks long, so that equal columns of
/// different lines lie in different banks.
struct ScoreTable {
  int scores[kMaxSymbols][kMaxSymbols + 5];

  PAIRWAVE_STEP void build(const Scheme& scheme) {
    for (int k = threadIdx.x; k < kMaxSymbols * kMaxSymbols; k += kWalkers) {
      const int row = k / kMaxSymbols;
      scores[row][k % kMaxSymbols] = scheme.tilted_score(row, k % kMaxSymbols) + scheme.lift();
    }
    __syncthreads();
  }

  /// The row's symbol is one byte of `four_rows`. A dot product picks it out and scales it in one instruction.
  PAIRWAVE_STEP int operator()(uint32_t four_rows, int byte, uint32_t column_symbol) const {
    const uint32_t offset = __dp4a(four_rows, uint32_t{sizeof scores[0]} << 8 * byte, column_symbol * 4);
    return *reinterpret_cast<const int*>(reinterpret_cast<const std::byte*>(scores) + offset);
  }
};

/// Where the patch that holds a cell is saved, and which cells it covers.
struct Place {
  const Patch* patch;
  int thread;
  int first_step;  ///< In the patch.
  int top_row;
  int left_column;

  PAIRWAVE_STEP Place(const Bundle& bundle, const std::byte* scratch, int team, int row, int column) {
    const Tiling& tiling = bundle.tiling;
    const int s = (row - 1 + tiling.pad) / (kSmallTeam * kBundleRows);
    const int lane = (row - 1 - bundle.first_row(s, 0)) / bundle.rows_per_lane(s);
    const int step = (column - 1 - tiling.first(s)) / kBundleTileColumns + lane;
    // A lane makes its first step later than the lane above.
    const int start = max(step - step % kPatchSteps, lane);
    patch =
        reinterpret_cast<const Patch*>(scratch + bundle.patches) + s * bundle.patches_per_strip() + step / kPatchSteps;
    thread = team * kSmallTeam + lane;
    first_step = start % kPatchSteps;
    top_row = bundle.first_row(s, lane);
    left_column = tiling.first(s) + (start - lane) * kBundleTileColumns;
  }
};

/// The records of one patch. A record has room for eight rows, so several strips of 32-bit cells stand in for the one
/// that was saved.
template <bool Local>
class PatchRecords {
  using Strip = Gotoh<WideCells, kRowsPerRecord, Local, 1, true>;
  static constexpr int kStrips = kBundleRows / kRowsPerRecord;

 public:
  using Columns = Words<int, kStrips>[kPatchSteps * kBundleTileColumns][kWalkers];

  /// Recomputes the cells up to (row, column), for the pair that had this half of the packed cells.
  PAIRWAVE_STEP static void make(const Scheme& scheme, const ScoreTable& table, const Pair& pair, int half,
                                 const Place& place, int row, int column, Columns& records) {
    const Patch& patch = *place.patch;
    const auto unpack = [half](uint32_t cells) { return PackedCells::lane(cells, half) - PackedCells::kZero; };
    const int last_quad = (row - 1 - place.top_row) / 4;

    Strip strips[kStrips];
    uint32_t symbols[kBundleRows / 4] = {};
    strips[0].corner = unpack(patch.corner[place.thread]);
    PAIRWAVE_UNROLL
    for (int quad = 0; quad < kBundleRows / 4; ++quad) {
      const int s = 4 * quad / kRowsPerRecord;
      // Rows below the walk's may not exist. They repeat one that does, so that no branch keeps the loads apart.
      const int saved = min(quad, last_quad);
      const Quad score = reinterpret_cast<const Quad&>(patch.score[saved][place.thread]);
      const Quad across = reinterpret_cast<const Quad&>(patch.across[saved][place.thread]);
      PAIRWAVE_UNROLL
      for (int k = 0; k < 4; ++k) {
        const int at = place.top_row + 4 * saved + k;
        symbols[quad] |= (__ldg(pair.rows + max(at, 0)) | (at < 0 ? kPadSymbol : 0U)) << 8 * k;
        strips[s].score[(4 * quad + k) % kRowsPerRecord] = unpack(score(k));
        strips[s].across[(4 * quad + k) % kRowsPerRecord] = unpack(across(k));
      }
    }
    PAIRWAVE_UNROLL
    for (int s = 1; s < kStrips; ++s) strips[s].corner = strips[s - 1].score[kRowsPerRecord - 1];

    const typename Strip::Costs costs(scheme);
    const auto inputs = [&](int at) {
      const uint32_t* tile = patch.edges[place.first_step + at / kBundleTileColumns][place.thread];
      const uint2 edge = reinterpret_cast<const uint2*>(tile)[at % kBundleTileColumns];
      return uint3{edge.x, edge.y, __ldg(pair.columns + place.left_column + at)};
    };
    const int columns = column - place.left_column;
    uint3 next = inputs(0);
#pragma unroll 1
    for (int at = 0; at < columns; ++at) {
      typename Strip::Edge edge = {{unpack(next.x), unpack(next.y)}};
      const uint32_t symbol = next.z;
      next = inputs(min(at + 1, columns - 1));
      Words<int, kStrips> record;
      PAIRWAVE_UNROLL
      for (int s = 0; s < kStrips; ++s) {
        strips[s].advance(
            costs, [&](int k) { return table(symbols[(s * kRowsPerRecord + k) / 4], k % 4, symbol); }, edge,
            [&](int /*word*/, int flags) { record.word[s] = flags; });
      }
      records[at][threadIdx.x] = record;
    }
  }

  PAIRWAVE_STEP static Moves moves(const Columns& records, const Place& place, int row, int column, bool equal) {
    const unsigned k = row - 1 - place.top_row;
    const auto read = [&](int /*word*/) {
      return records[column - 1 - place.left_column][threadIdx.x](k / kRowsPerRecord);
    };
    return Strip::decode(read, k % kRowsPerRecord, equal);
  }
};

template <bool Local>
__global__ __launch_bounds__(kWalkers, 6) void walk_bundles(const __grid_constant__ BundleLaunch launch,
                                                            const __grid_constant__ WalkResults results) {
  using Records = PatchRecords<Local>;
  // Each step of a walk waits for the one before, so all that it reads is kept close.
  __shared__ Words<uint32_t, sizeof(Scheme) / sizeof(uint32_t)> scheme_words;
  __shared__ ScoreTable table;
  __shared__ typename Records::Columns records;
  for (unsigned k = threadIdx.x; k < sizeof(Scheme) / sizeof(uint32_t); k += kWalkers) {
    scheme_words.word[k] = reinterpret_cast<const uint32_t*>(launch.scheme)[k];
  }
  __syncthreads();
  const auto& scheme = reinterpret_cast<const Scheme&>(scheme_words);
  table.build(scheme);
  const uint32_t number = blockIdx.x * kBundlesPerBlock + threadIdx.x / kBundlePairs;
  const int member = threadIdx.x % kBundlePairs;
  // After a stop request the patches may be garbage, which could lead a walk out of bounds.
  if (number >= launch.bundle_count || stop_requested(launch.stop_flag)) return;
  const Bundle& bundle = launch.bundles[number];
  const uint32_t index = bundle.first_pair + member;
  if (member >= bundle.count) return;
  const Pair pair = launch.pairs[index];
  const Outcome outcome = launch.outcomes[index];
  // This is a fault, which the host sees from the missing alignment.
  if (launch.scored && outcome.score != pair.floor) return;
  if (outcome.score < pair.floor) return deliver({.selected = false}, nullptr, index, results);

  Run* runs = room_for_runs(scheme, results, launch.scratch + bundle.runs + member * bundle.run_bytes_per_pair());
  Walk walk(outcome, runs);
  for (walk.skip_matches(scheme, pair); !walk.arrived(); walk.skip_matches(scheme, pair)) {
    const Place place(bundle, launch.scratch, member / 2, walk.row(), walk.column());
    Records::make(scheme, table, pair, member % 2, place, walk.row(), walk.column(), records);
    const auto moves_at = [&](int row, int column, bool equal, int /*score*/) {
      return Records::moves(records, place, row, column, equal);
    };
    walk.advance(scheme, pair, place.top_row, moves_at, place.left_column);
  }
  deliver(walk.finish(scheme, pair, results.selection), runs, index, results);
}

}  // namespace

void launch_bundle_walk(const Scheme& scheme, const BundleLaunch& launch, const WalkResults& results,
                        cudaStream_t stream) {
  const auto kernel = scheme.local() ? walk_bundles<true> : walk_bundles<false>;
  kernel<<<divide_up<uint32_t>(launch.bundle_count, kBundlesPerBlock), kWalkers, 0, stream>>>(launch, results);
}

}  // namespace pairwave::gpu
