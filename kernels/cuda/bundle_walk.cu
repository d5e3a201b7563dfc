// Traces the pairs of bundles (see bundle.hpp), with a thread for each pair. The thread recomputes the patch in which
// its walk stands, this time with records, crosses it, and goes on to the next.
#include "kernels/cuda/bundle.hpp"
#include "kernels/cuda/packed.cuh"
#include "kernels/cuda/pair.cuh"

namespace pairwave::gpu {
namespace {

constexpr int kBundlesPerBlock = kWarp / kBundlePairs;

/// The scores as a lowered strip takes them. Its lines are not a multiple of the banks long, so that equal columns of
/// different lines lie in different banks.
struct ScoreTable {
  int scores[kMaxSymbols][kMaxSymbols + 5];

  PAIRWAVE_STEP void build(const Scheme& scheme) {
    static_assert(kMaxSymbols == kWarp);
    for (int row = 0; row < kMaxSymbols; ++row) {
      scores[row][threadIdx.x] = scheme.tilted_score(row, threadIdx.x) + scheme.lift();
    }
    __syncwarp();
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
    const int step = (column - 1 - tiling.first(s)) / kPackedTileColumns + lane;
    // A lane makes its first step later than the lane above.
    const int start = max(step - step % kPatchSteps, lane);
    patch = reinterpret_cast<const Patch*>(scratch + bundle.patches) + s * bundle.patches_per_strip() +
              step / kPatchSteps;
    thread = team * kSmallTeam + lane;
    first_step = start % kPatchSteps;
    top_row = bundle.first_row(s, lane);
    left_column = tiling.first(s) + (start - lane) * kPackedTileColumns;
  }
};

/// The records of one patch. A record has room for eight rows, so several strips of 32-bit cells stand in for the one
/// that was saved.
template <bool Local>
class PatchRecords {
  using Strip = Gotoh<WideCells, kRowsPerRecord, Local, 1, true>;
  static constexpr int kStrips = kBundleRows / kRowsPerRecord;

 public:
  using Columns = Words<int, kStrips>[kPatchSteps * kPackedTileColumns];

  /// Recomputes the cells up to (row, column), for the pair that had this half of the packed cells.
  PAIRWAVE_STEP static void make(const Scheme& scheme, const ScoreTable& table, const Pair& pair, int half,
                                 const Place& place, int row, int column, Columns& records) {
    const Patch& patch = *place.patch;
    const auto unpack = [half](uint32_t cells) { return PackedCells::lane(cells, half) - PackedCells::kZero; };
    const auto edge_at = [&](int step) { return reinterpret_cast<const Quad&>(patch.edges[step][place.thread]); };
    const int needed = divide_up(row - place.top_row, kRowsPerRecord);

    Strip strips[kStrips];
    uint32_t symbols[kBundleRows / 4] = {};
    strips[0].corner = unpack(patch.corner[place.thread]);
    PAIRWAVE_UNROLL
    for (int quad = 0; quad < kBundleRows / 4; ++quad) {
      const int s = 4 * quad / kRowsPerRecord;
      if (s >= needed) break;
      const Quad score = reinterpret_cast<const Quad&>(patch.score[quad][place.thread]);
      const Quad across = reinterpret_cast<const Quad&>(patch.across[quad][place.thread]);
      PAIRWAVE_UNROLL
      for (int k = 0; k < 4; ++k) {
        const int at = place.top_row + 4 * quad + k;
        symbols[quad] |= uint32_t{at < 0 ? uint8_t{kPadSymbol} : __ldg(pair.rows + at)} << 8 * k;
        strips[s].score[(4 * quad + k) % kRowsPerRecord] = unpack(score(k));
        strips[s].across[(4 * quad + k) % kRowsPerRecord] = unpack(across(k));
      }
    }
    PAIRWAVE_UNROLL
    for (int s = 1; s < kStrips; ++s) strips[s].corner = strips[s - 1].score[kRowsPerRecord - 1];

    const typename Strip::Costs costs(scheme);
    const int tiles = divide_up(column - place.left_column, kPackedTileColumns);
    Quad next_edges = edge_at(place.first_step);
#pragma unroll 1
    for (int tile = 0; tile < tiles; ++tile) {
      const Quad edges = next_edges;
      if (tile + 1 < tiles) next_edges = edge_at(place.first_step + tile + 1);
      PAIRWAVE_UNROLL
      for (int offset = 0; offset < kPackedTileColumns; ++offset) {
        const int at = tile * kPackedTileColumns + offset;
        const uint32_t symbol = __ldg(pair.columns + place.left_column + at);
        typename Strip::Edge edge = {{unpack(edges(2 * offset)), unpack(edges(2 * offset + 1))}};
        Words<int, kStrips> record;
        PAIRWAVE_UNROLL
        for (int s = 0; s < kStrips; ++s) {
          strips[s].advance(
              costs, [&](int k) { return table(symbols[(s * kRowsPerRecord + k) / 4], k % 4, symbol); }, edge,
              [&](int /*word*/, int flags) { record.word[s] = flags; });
        }
        records[at] = record;
      }
    }
  }

  PAIRWAVE_STEP static Moves moves(const Columns& records, const Place& place, int row, int column, bool equal) {
    const unsigned k = row - 1 - place.top_row;
    const auto read = [&](int /*word*/) { return records[column - 1 - place.left_column](k / kRowsPerRecord); };
    return Strip::decode(read, k % kRowsPerRecord, equal);
  }
};

template <bool Local>
__global__ __launch_bounds__(kWarp, 12) void walk_bundles(const __grid_constant__ BundleLaunch launch,
                                                          const __grid_constant__ WalkResults results) {
  using Records = PatchRecords<Local>;
  __shared__ ScoreTable table;
  const Scheme& scheme = *launch.scheme;
  table.build(scheme);
  const uint32_t number = blockIdx.x * kBundlesPerBlock + threadIdx.x / kBundlePairs;
  const int member = threadIdx.x % kBundlePairs;
  // After a stop request the patches may be garbage, which could lead a walk out of bounds.
  if (number >= launch.bundle_count || stop_requested(launch.stop_flag)) return;
  const Bundle& bundle = launch.bundles[number];
  const uint32_t index = bundle.first_pair + member;
  // A pair without an end is a fault, which the host sees from its missing alignment.
  if (member >= bundle.count || launch.outcomes[index].end == UINT64_MAX) return;

  const Pair pair = launch.pairs[index];
  Run* runs = room_for_runs(scheme, results, launch.scratch + bundle.runs + member * bundle.run_bytes_per_pair());
  Walk walk(launch.outcomes[index], runs);
  typename Records::Columns records;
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
  kernel<<<divide_up<uint32_t>(launch.bundle_count, kBundlesPerBlock), kWarp, 0, stream>>>(launch, results);
}

}  // namespace pairwave::gpu
