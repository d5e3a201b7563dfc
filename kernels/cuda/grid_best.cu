// Picks each query's best K hits, with a block for each query. The block finds the rank of the Kth best by radix
// selection: it counts the hits by the top byte of their keys, sees in which byte value the Kth falls, and repeats that
// among those hits for the next byte. Then it keeps every hit whose key is at least as high.
#include <cub/block/block_scan.cuh>

#include "kernels/cuda/grid.cuh"

namespace pairwave::gpu {
namespace {

constexpr int kDigits = 256;

/// Maps ranks to unsigned keys that sort in the same order.
PAIRWAVE_STEP uint32_t key_of(float rank) {
  const uint32_t bits = __float_as_uint(rank);
  return bits >> 31 != 0 ? ~bits : bits | 1U << 31;
}

__global__ __launch_bounds__(kDigits) void best_hits(const __grid_constant__ GridWork work) {
  using Scan = cub::BlockScan<unsigned, kDigits, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ Scan::TempStorage scan_storage;
  __shared__ unsigned counts[kDigits];
  __shared__ uint32_t lowest_key;
  __shared__ int64_t places_left;
  if (__syncthreads_or(stop_requested(work.stop_flag)) != 0) return;
  const Entry query = (work.swapped ? work.columns : work.rows)[blockIdx.x];
  const Entry* targets = work.swapped ? work.rows : work.columns;
  const uint32_t count = work.swapped ? work.row_count : work.column_count;
  const int* scores = work.scores + uint64_t{blockIdx.x} * count;
  const auto key = [&](uint32_t k) { return key_of(work.selection.rank(query.length, targets[k].length, scores[k])); };

  if (threadIdx.x == 0) {
    lowest_key = 0;
    places_left = work.selection.top();
  }
  for (int shift = 24; shift >= 0; shift -= 8) {
    counts[threadIdx.x] = 0;
    __syncthreads();
    const int64_t places = places_left;
    for (uint32_t k = threadIdx.x; k < count; k += kDigits) {
      if (scores[k] == kRejected) continue;
      const uint32_t digit = (key(k) ^ lowest_key) >> shift;
      if (digit < kDigits) atomicAdd(&counts[digit], 1);
    }
    __syncthreads();
    // Each thread takes a digit, highest first. Exactly one finds that the places run out at its digit, or that its
    // digit is the last.
    const uint32_t digit = kDigits - 1 - threadIdx.x;
    unsigned higher = 0;
    Scan(scan_storage).ExclusiveSum(counts[digit], higher);
    const int64_t left = places - higher;
    if (left > 0 && (counts[digit] >= left || digit == 0)) {
      places_left = left;
      lowest_key |= digit << shift;
    }
    __syncthreads();
  }
  for (uint32_t k = threadIdx.x; k < round_up<uint32_t>(count, kWarp); k += kDigits) {
    const bool kept = k < count && scores[k] != kRejected && key(k) >= lowest_key;
    append_hit(work, kept, kept ? Hit{query.index, targets[k].index, scores[k]} : Hit{});
  }
}

}  // namespace

void launch_best_hits(const GridWork& work, cudaStream_t stream) {
  best_hits<<<work.swapped ? work.column_count : work.row_count, kDigits, 0, stream>>>(work);
}

}  // namespace pairwave::gpu
