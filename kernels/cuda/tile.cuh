// A tile is what a thread computes between two exchanges with its neighbours: its strip, over a few columns.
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

/// Eight columns. Its edge has a byte for each part, with the first column in the top bit.
template <class Strip>
struct Tile<Strip, true> {
  using Edge = uint16_t;
  using Symbols = uint2;
  static constexpr int kColumns = 8;

  PAIRWAVE_STEP static int symbol(Symbols symbols, int offset) {
    return __byte_perm(symbols.x, symbols.y, offset) & 0xff;
  }

  /// The edge whose parts are value_of(part) in every column.
  template <class ValueOf>
  PAIRWAVE_STEP static Edge edge(ValueOf value_of) {
    return static_cast<Edge>(0xff * value_of(0) + (Strip::kEdgeParts > 1 ? 0xff00 * value_of(1) : 0));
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

template <class Strip>
struct Tile<Strip, false> {
  using Edge = uint2;
  using Symbols = uint8_t;
  static constexpr int kColumns = 1;

  PAIRWAVE_STEP static int symbol(Symbols symbols, int /*offset*/) { return symbols; }

  template <class ValueOf>
  PAIRWAVE_STEP static Edge edge(ValueOf value_of) {
    return make_uint2(Strip::Ops::all(value_of(0)), Strip::Ops::all(value_of(1)));
  }

  template <class Step>
  PAIRWAVE_STEP static Edge cross(Edge entering, int /*count*/, Step step) {
    using Word = typename Strip::Word;
    typename Strip::Edge edge = {{static_cast<Word>(entering.x), static_cast<Word>(entering.y)}};
    step(0, edge);
    return make_uint2(edge.part[0], edge.part[1]);
  }
};

/// A tile's symbols, from a sequence of letters.
template <class Strip>
struct Letters {
  using Symbols = typename Tile<Strip>::Symbols;

  PAIRWAVE_STEP Symbols operator()(int tile) const { return __ldg(reinterpret_cast<const Symbols*>(sequence) + tile); }

  const uint8_t* sequence;
};

}  // namespace pairwave::gpu
