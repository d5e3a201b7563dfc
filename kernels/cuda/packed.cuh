// What the two kernels with packed 16-bit cells share: that for grids, and that for bundles. Each half of a register
// belongs to another pair.
#pragma once

#include "kernels/cuda/wavefront.cuh"

namespace pairwave::gpu {

/// What one 16-byte load fetches.
using Quad = Words<uint32_t, 4>;

/// A team's edges between two passes over the columns, in global memory. They do not depend on the strips' height.
template <int TileColumns>
struct TeamEdges {
  using Edge = Words<CellEdge<uint32_t>, TileColumns>;

  static size_t bytes(int columns) { return divide_up(columns, TileColumns) * sizeof(Edge); }

  PAIRWAVE_STEP Edge load(int tile) const { return stored[tile]; }
  PAIRWAVE_STEP void store(int tile, Edge edge) const { stored[tile] = edge; }

  /// Gives the columns [first, last) the matrix's top edge, or one from outside the band.
  template <class Strip, class Team>
  PAIRWAVE_STEP void open(const Scheme& scheme, const Team& team, bool top, int first, int last) const {
    for (int tile = divide_up(first, TileColumns) + team.lane; tile * TileColumns < last; tile += team.size) {
      store(tile, Tile<Strip>::edge(
                      tile, [&](int column, int part) { return fresh_edge<Strip>(scheme, top, column, part); }));
    }
  }

  /// Offers this lane's share of the ends in row m, which the last pass has left in the columns [first, n).
  template <class Strip, class Team>
  PAIRWAVE_STEP void offer_last_row(const Scheme& scheme, const Team& team, int half, int m, int first, int n,
                                    Outcome& outcome) const {
    const auto edge = [&](int column, int part) {
      return PackedCells::lane(stored[column / TileColumns].word[column % TileColumns].part[part], half);
    };
    gpu::offer_last_row<Strip>(scheme, m, n, first, edge, outcome, team.lane, team.size);
  }

  Edge* stored;
};

}  // namespace pairwave::gpu
