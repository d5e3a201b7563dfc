#pragma once

#include "kernels/backend/dispatcher.hpp"
#include "kernels/cuda/grid.hpp"

namespace pairwave::gpu {

/// Scores grids on one backend's stream.
class GridRunner {
 public:
  explicit GridRunner(Stream& stream) : stream_(stream) {}

  /// `rows` and `columns` are where the GPU has the bytes of the grid's two sets.
  bool score(const Grid& grid, const uint8_t* rows, const uint8_t* columns, const Selection& selection, size_t limit,
             Hits& hits);

 private:
  const Entry* list(const SequenceSet& set, const uint8_t* bytes, std::span<const uint32_t> indices,
                    DeviceBuffer<Entry>& buffer);
  void launch(const Grid& grid, const GridKernel& kernel, GridWork& work);

  Stream& stream_;
  Buffer<Entry> entries_;
  DeviceBuffer<Scheme> scheme_;
  DeviceBuffer<Entry> rows_;
  DeviceBuffer<Entry> columns_;
  DeviceBuffer<GridCounters> counters_;
  DeviceBuffer<Hit> hits_;
  DeviceBuffer<int> scores_;
  DeviceBuffer<std::byte> edges_;
};

}  // namespace pairwave::gpu
