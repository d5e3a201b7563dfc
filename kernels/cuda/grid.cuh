// What the kernels for grids share.
#pragma once

#include "kernels/cuda/grid.hpp"
#include "kernels/cuda/wavefront.cuh"

namespace pairwave::gpu {

/// Returns the next item that no warp or block has taken. After a stop request it returns one past all items.
PAIRWAVE_STEP unsigned long long take_ticket(const GridWork& work) {
  // Neither access depends on the other, so their latencies overlap.
  const bool stopped = stop_requested(work.stop_flag);
  const unsigned long long ticket = atomicAdd(&work.counters->tickets, 1);
  return stopped ? work.items : ticket;
}

/// Appends the hits of the threads that have one, with a single atomic addition for the warp. The whole warp must call
/// this. Hits beyond the capacity are counted but not stored, which tells the host that they overflowed.
PAIRWAVE_STEP void append_hit(const GridWork& work, bool has_hit, const Hit& hit) {
  const unsigned lanes = __ballot_sync(kWholeWarp, has_hit);
  if (lanes == 0) return;
  const unsigned lane = threadIdx.x % kWarp;
  unsigned long long place = 0;
  if (lane == 0) place = atomicAdd(&work.counters->hits, __popc(lanes));
  place = __shfl_sync(kWholeWarp, place, 0) + __popc(lanes & ((1U << lane) - 1));
  if (has_hit && place < work.hit_capacity) work.hits[place] = hit;
}

/// One pair of a grid, given by its places in the lists of row sequences and column sequences. Threads at the fringe of
/// a grid may have places beyond the lists. They must keep in step with the others, but report nothing.
class GridPair {
 public:
  PAIRWAVE_STEP GridPair(const GridWork& work, uint32_t row, uint32_t column)
      : work_(work), row_(row), column_(column) {}

  [[nodiscard]] PAIRWAVE_STEP Entry row() const { return work_.rows[min(row_, work_.row_count - 1)]; }
  [[nodiscard]] PAIRWAVE_STEP Entry column() const { return work_.columns[min(column_, work_.column_count - 1)]; }

  /// The lowest score that may pass, or kUnknown if the pair need not be computed.
  [[nodiscard]] PAIRWAVE_STEP int floor() const {
    if (!inside() || !in_shape(work_.shape, query().index, target().index)) return kUnknown;
    if (!work_.selection.bounds_scores()) return kRejected;
    const int floor = work_.selection.score_floor(query().length, target().length);
    return can_reach(*work_.scheme, row().length, column().length, floor) ? floor : kUnknown;
  }

  /// Delivers the pair's score if it passes. The whole warp must call this. Of the threads that share a pair, exactly
  /// one `speaks` for it.
  PAIRWAVE_STEP void report(bool speaks, int floor, int score) const {
    const bool kept = speaks && score >= floor && work_.selection.keeps_score(query().length, target().length, score);
    if (work_.scores == nullptr) return append_hit(work_, kept, {query().index, target().index, score});
    const uint64_t place =
        work_.swapped ? uint64_t{column_} * work_.row_count + row_ : uint64_t{row_} * work_.column_count + column_;
    if (speaks && inside()) work_.scores[place] = kept ? score : kRejected;
  }

 private:
  [[nodiscard]] PAIRWAVE_STEP bool inside() const { return row_ < work_.row_count && column_ < work_.column_count; }
  [[nodiscard]] PAIRWAVE_STEP Entry query() const { return work_.swapped ? column() : row(); }
  [[nodiscard]] PAIRWAVE_STEP Entry target() const { return work_.swapped ? row() : column(); }

  const GridWork& work_;
  uint32_t row_;
  uint32_t column_;
};

}  // namespace pairwave::gpu
