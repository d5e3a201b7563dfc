// A tile is what a thread computes between two exchanges with its neighbours: the rows of its strip, over a few
// columns. An exchange costs shuffles and perhaps a barrier, so a tile must hold enough cells to make up for that. The
// edges and symbols of a tile's columns are packed, and move together.
#pragma once

#include "kernels/cuda/ops.cuh"

namespace pairwave::gpu {

/// `Count` values that are loaded and stored with as few instructions as their size allows.
template <class T, int Count>
struct alignas(Count * sizeof(T) % 16 == 0  ? 16
               : Count * sizeof(T) % 8 == 0 ? 8
                                            : 4) Words {
  T word[Count];

  PAIRWAVE_STEP T operator()(int k) const { return word[k]; }
};

template <class Strip, bool BitParallel = Strip::kBitParallel>
struct Tile;

/// A bit-parallel tile has eight columns. Each part of an edge is one bit for each column, so the tile's edge has a
/// byte for each part, with the first column in the top bit.
template <class Strip>
struct Tile<Strip, true> {
  using Edge = uint16_t;
  using Symbols = uint2;
  static constexpr int kColumns = 8;

  PAIRWAVE_STEP static int symbol(Symbols symbols, int offset) {
    return __byte_perm(symbols.x, symbols.y, offset) & 0xff;
  }

  /// The edge whose parts are value_of(column, part), which must be the same in every column.
  template <class ValueOf>
  PAIRWAVE_STEP static Edge edge(int /*tile*/, ValueOf value_of) {
    return static_cast<Edge>(0xff * value_of(0, 0) + (Strip::kEdgeParts > 1 ? 0xff00 * value_of(0, 1) : 0));
  }

  /// Calls step(offset, edge) for the first `count` columns, and returns the edge that leaves the tile.
  template <class Step>
  PAIRWAVE_STEP static Edge cross(Edge entering, int count, Step step) {
    constexpr int kUnroll = Strip::kWords <= kPairWords ? kColumns : 2;
    typename Strip::Edge queues;
    PAIRWAVE_UNROLL
    for (int part = 0; part < Strip::kEdgeParts; ++part) queues.part[part] = uint32_t{entering} >> 8 * part << 24;
    if (count == kColumns) {
#pragma unroll kUnroll
      for (int offset = 0; offset < kColumns; ++offset) step(offset, queues);
    } else {
#pragma unroll 1
      for (int offset = 0; offset < count; ++offset) step(offset, queues);
    }
    uint32_t leaving = 0;
    PAIRWAVE_UNROLL
    for (int part = 0; part < Strip::kEdgeParts; ++part)
      leaving |= (queues.part[part] & 0xff) << (kColumns - count + 8 * part);
    return static_cast<Edge>(leaving);
  }

  /// How much the score changes along the first `count` columns of an edge.
  PAIRWAVE_STEP static int gain(Edge edge, int count) {
    return __popc(edge & (0xff00 >> count & 0xff) * 0x101) - count * Strip::kGapCost;
  }
};

/// An affine tile.
template <class Strip>
struct Tile<Strip, false> {
  static constexpr int kColumns = Strip::kLowered ? kLoweredTileColumns : 4;
  using Edge = Words<typename Strip::Edge, kColumns>;
  using Symbols = std::conditional_t<kColumns == 2, uint16_t, uint32_t>;

  PAIRWAVE_STEP static int symbol(Symbols symbols, int offset) { return symbols >> 8 * offset & 0xff; }

  template <class ValueOf>
  PAIRWAVE_STEP static Edge edge(int tile, ValueOf value_of) {
    Edge edge;
    PAIRWAVE_UNROLL
    for (int offset = 0; offset < kColumns; ++offset) {
      PAIRWAVE_UNROLL
      for (int part = 0; part < Strip::kEdgeParts; ++part) {
        edge.word[offset].part[part] = Strip::Ops::all(value_of(tile * kColumns + offset, part));
      }
    }
    return edge;
  }

  template <class Step>
  PAIRWAVE_STEP static Edge cross(Edge edge, int count, Step step) {
    const auto columns = [&](int up_to) {
      PAIRWAVE_UNROLL
      for (int offset = 0; offset < kColumns; ++offset) {
        if (offset < up_to) step(offset, edge.word[offset]);
      }
    };
    count == kColumns ? columns(kColumns) : columns(count);
    return edge;
  }
};

/// A tile's symbols, from a sequence of letters.
template <class Strip>
struct Letters {
  using Symbols = typename Tile<Strip>::Symbols;

  PAIRWAVE_STEP Symbols operator()(int tile) const { return __ldg(reinterpret_cast<const Symbols*>(sequence) + tile); }

  const uint8_t* sequence;
};

/// Calls run.operator()<Size>() for the smallest of the sizes that is at least `needed`. A strip lives in registers, so
/// its height must be a compile-time constant.
template <int Size, int... Larger, class Run>
PAIRWAVE_STEP void with_size(int needed, Run run) {
  if constexpr (sizeof...(Larger) > 0) {
    if (needed > Size) return with_size<Larger...>(needed, run);
  }
  run.template operator()<Size>();
}

}  // namespace pairwave::gpu
