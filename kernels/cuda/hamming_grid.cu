// Hamming distance for a grid. Short pairs and searches get a thread each. Long pairs are done in square tiles of
// pairs, so that each word that comes from global memory serves a whole row or column of the tile.
#include "kernels/cuda/grid.cuh"
#include "kernels/cuda/hamming.cuh"

namespace pairwave::gpu {
namespace {

/// A warp's item. Its column sequences stay in the cache while its row sequences pass.
constexpr uint32_t kItemRows = 8;
constexpr uint32_t kItemColumns = 4 * kWarp;

/// A tile has this many row sequences and column sequences, and holds this many words of each at a time. A lane has one
/// column sequence, and a warp has kRowsPerWarp of the row sequences.
constexpr int kTileSide = kWarp;
constexpr int kRowsPerWarp = kTileSide / (kBlock / kWarp);

/// GridPair::floor(), which also knows that some lengths cannot be aligned.
PAIRWAVE_STEP int floor_of(const GridWork& work, const GridPair& pair) {
  return work.scheme->can_align(pair.row().length, pair.column().length) ? pair.floor() : kUnknown;
}

template <Equality Kind>
__global__ __launch_bounds__(kBlock) void hamming_threads(const __grid_constant__ GridWork work) {
  const WordRule<Kind> rule = load_rule<Kind>(*work.scheme);
  const unsigned lane = threadIdx.x % kWarp;
  const uint32_t row_parts = divide_up(work.row_count, uint32_t{kItemRows});
  for (;;) {
    unsigned long long item = 0;
    if (lane == 0) item = take_ticket(work);
    item = __shfl_sync(kWholeWarp, item, 0);
    if (item >= work.items) return;

    const uint32_t first_row = static_cast<uint32_t>(item % row_parts) * kItemRows;
    const uint32_t first_column = static_cast<uint32_t>(item / row_parts) * work.columns_per_item;
    const uint32_t last_row = min(first_row + kItemRows, work.row_count);
    const uint32_t last_column = min(first_column + work.columns_per_item, work.column_count);
    for (uint32_t group = first_column; group < last_column; group += kWarp) {
      for (uint32_t row = first_row; row < last_row; ++row) {
        const GridPair pair(work, row, group + lane);
        const int floor = floor_of(work, pair);
        const Entry rows = pair.row();
        const Entry columns = pair.column();
        // A floor of kUnknown allows no place, so such a pair reads no letter and is rejected.
        pair.report(true, floor,
                    score_alone(rule, {rows.symbols, columns.symbols, rows.length, columns.length, floor}));
      }
    }
  }
}

/// Zeros follow the end of the sequence.
PAIRWAVE_STEP uint64_t word_or_zero(const Entry& entry, int word) {
  return word * kWordBytes < entry.length ? reinterpret_cast<const uint64_t*>(entry.symbols)[word] : 0;
}

/// Only for schemes without free ends, and in which symbol 0 equals itself. Then the two sequences of a pair are
/// equally long, and the zeros after them add nothing to the count.
template <Equality Kind>
__global__ __launch_bounds__(kBlock) void hamming_tiles(const __grid_constant__ GridWork work) {
  __shared__ uint64_t row_words[kTileSide][kTileSide];
  // The extra word puts the same word of neighbouring column sequences in different banks.
  __shared__ uint64_t column_words[kTileSide][kTileSide + 1];
  __shared__ unsigned long long ticket;
  const WordRule<Kind> rule = load_rule<Kind>(*work.scheme);
  const int lane = threadIdx.x % kWarp;
  const int own = threadIdx.x / kWarp * kRowsPerWarp;
  const uint32_t row_parts = divide_up<uint32_t>(work.row_count, kTileSide);
  for (;;) {
    // Every thread has read the last ticket by now, because the loop over words passes at least one barrier.
    if (threadIdx.x == 0) ticket = take_ticket(work);
    __syncthreads();
    const unsigned long long item = ticket;
    if (item >= work.items) return;

    const uint32_t first_row = static_cast<uint32_t>(item % row_parts) * kTileSide + own;
    const uint32_t first_column = static_cast<uint32_t>(item / row_parts) * kTileSide;
    const int length = GridPair(work, first_row, first_column + lane).column().length;
    int floors[kRowsPerWarp];
    int scores[kRowsPerWarp];
    PAIRWAVE_UNROLL
    for (int k = 0; k < kRowsPerWarp; ++k) {
      floors[k] = floor_of(work, GridPair(work, first_row + k, first_column + lane));
      scores[k] = 0;
    }

    for (int first_word = 0;; first_word += kTileSide) {
      // The tile ends when each pair is complete or below its floor. No score reaches a floor of kUnknown.
      bool open = false;
      PAIRWAVE_UNROLL
      for (int k = 0; k < kRowsPerWarp; ++k) open = open || scores[k] >= floors[k];
      if (__syncthreads_or(open && first_word * kWordBytes < length) == 0) break;

      PAIRWAVE_UNROLL
      for (int k = 0; k < kRowsPerWarp; ++k) {
        const GridPair source(work, first_row + k, first_column + own + k);
        row_words[own + k][lane] = word_or_zero(source.row(), first_word + lane);
        column_words[own + k][lane] = word_or_zero(source.column(), first_word + lane);
      }
      __syncthreads();
#pragma unroll 2
      for (int word = 0; word < kTileSide; ++word) {
        const uint64_t columns = column_words[lane][word];
        PAIRWAVE_UNROLL
        for (int k = 0; k < kRowsPerWarp; ++k) {
          scores[k] -= WordRule<Kind>::count(rule.unequal(row_words[own + k][word], columns));
        }
      }
    }

    PAIRWAVE_UNROLL
    for (int k = 0; k < kRowsPerWarp; ++k) {
      GridPair(work, first_row + k, first_column + lane).report(true, floors[k], scores[k]);
    }
  }
}

}  // namespace

// A grid never holds tokens.
GridKernel hamming_grid_kernel(const Scheme& scheme, int longest_row, int longest_column) {
  const int shorter = lesser(longest_row, longest_column);
  if (scheme.end_to_end() && (scheme.equal[0] & 1) != 0 && shorter > kLongestUntiledHamming) {
    return {.name = "hamming-tiles",
            .function = scheme.literal ? hamming_tiles<Equality::literal> : hamming_tiles<Equality::table>,
            .rows_per_item = kTileSide,
            .columns_per_item = kTileSide};
  }
  return {.name = "hamming-threads",
          .function = scheme.literal ? hamming_threads<Equality::literal> : hamming_threads<Equality::table>,
          .rows_per_item = kItemRows,
          .columns_per_item = longest_column > kLongestUntiledHamming ? uint32_t{kWarp} : kItemColumns};
}

}  // namespace pairwave::gpu
