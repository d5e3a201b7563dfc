// Lays out a list of short pairs that are alike, which spares the host a plan for each of them.
#include "kernels/cuda/pair.cuh"
#include "kernels/model/band.hpp"

namespace pairwave::gpu {
namespace {

/// A thread for each pair.
__global__ __launch_bounds__(kBlock) void lay_out_alike(const __grid_constant__ AlikePairs alike) {
  const uint32_t index = blockIdx.x * kBlock + threadIdx.x;
  if (index >= alike.count) return;
  const Pair pair = alike.pairs[index];
  PairWork work = alike.largest;
  const int steps = steps_to_reach(*alike.scheme, pair.m, pair.n, pair.floor);
  work.pair = pair;
  work.tiling = Tiling(pair.m, pair.n, steps, work.tiling.strip_rows, work.tiling.tile_columns);
  work.last_strip = work.tiling.strips;
  const size_t offset = index * alike.bytes_per_pair;
  work.edges += offset;
  work.runs += offset;
  work.records += offset;
  alike.works[index] = work;
  alike.outcomes[index] = {.wanted = alike.tracing ? pair.floor : kUnknown};

  const uint32_t per_block = kBlock / work.team;
  if (index % per_block == 0) {
    alike.blocks[index / per_block] = {index, static_cast<int>(min(per_block, alike.count - index))};
  }
}

}  // namespace

void launch_layout(const AlikePairs& alike, cudaStream_t stream) {
  lay_out_alike<<<divide_up<uint32_t>(alike.count, kBlock), kBlock, 0, stream>>>(alike);
}

}  // namespace pairwave::gpu
