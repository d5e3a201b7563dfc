// The wavefront that every kernel which fills a matrix runs.
//
// A team is the threads that work on one matrix together, and a thread's place in its team is its lane. Each lane holds
// a strip of a few rows, directly below that of the lane before. A lane needs the edge of the lane above, so it runs
// one tile (see tile.cuh) behind it. In each step the team thus computes one anti-diagonal of tiles, and then every
// lane hands its edge down to the next.
//
// A Team type has a `size` and a `lane`, and two functions that all its threads must call together. from_above(edge)
// returns the edge of the lane above. in_step(count) returns how many steps to make, since teams that share a warp must
// all make the same number. A team that may have very long strips also has gives_up(step), which can end a sweep early.
#pragma once

#include "kernels/cuda/stop_flag.hpp"
#include "kernels/cuda/tile.cuh"

namespace pairwave::gpu {

inline constexpr unsigned kWholeWarp = 0xffffffff;

/// Two threads can get different answers, so threads that synchronise with each other must vote on it, or let one of
/// them ask for all.
PAIRWAVE_STEP bool stop_requested(StopFlag* flag) {
  constexpr int kNanosecondBitsOfTick = 22;
  const unsigned state = *static_cast<volatile unsigned*>(&flag->state);
  if (state == StopFlag::kRaised) return true;
  unsigned now = 0;
  asm volatile("mov.u32 %0, %%globaltimer_lo;" : "=r"(now));
  now >>= kNanosecondBitsOfTick;
  if (state == now || atomicCAS(&flag->state, state, now) != state) return false;
  if (*static_cast<const volatile int*>(flag->request) == 0) return false;
  atomicExch(&flag->state, StopFlag::kRaised);
  return true;
}

/// Gives every thread the largest value in its group of `width` neighbouring threads. (A cub::WarpReduce would give it
/// only to the first.)
PAIRWAVE_STEP int warp_max(int value, int width = kWarp) {
  for (int distance = width / 2; distance > 0; distance /= 2) {
    value = max(value, __shfl_xor_sync(kWholeWarp, value, distance));
  }
  return value;
}

PAIRWAVE_STEP uint16_t shuffle_up(uint16_t edge) { return __shfl_up_sync(kWholeWarp, edge, 1); }
template <class Edge, int Columns>
PAIRWAVE_STEP Words<Edge, Columns> shuffle_up(Words<Edge, Columns> edges) {
  PAIRWAVE_UNROLL
  for (Edge& edge : edges.word) {
    PAIRWAVE_UNROLL
    for (auto& part : edge.part) part = __shfl_up_sync(kWholeWarp, part, 1);
  }
  return edges;
}

/// A team of one thread.
struct Solo {
  static constexpr int size = 1;
  static constexpr int lane = 0;

  PAIRWAVE_STEP static int in_step(int count) { return count; }
  template <class Edge>
  PAIRWAVE_STEP static Edge from_above(Edge edge) {
    return edge;
  }
};

/// One of several teams that share a warp, and keep in step with each other.
template <int Size>
struct WarpTeam {
  static constexpr int size = Size;
  int lane = threadIdx.x % Size;

  /// The count to which all threads that keep in step must loop.
  PAIRWAVE_STEP static int in_step(int count) { return warp_max(count); }
  template <class Edge>
  PAIRWAVE_STEP static Edge from_above(Edge edge) {
    return shuffle_up(edge);
  }
};

/// Sweeps the columns [first, last), of which `first` starts a tile. A thread without work passes an empty range.
///   symbols(tile)                      loads a tile's symbols
///   edges.load(tile), .store(tile, e)  the edges above the first lane and below the last
///   step(symbols, offset, column, e)   moves the thread's strip past one column
///   enter(step, e)                     is told the team's step before each tile, and the edge that enters it
/// With `WholeTiles`, `last` must end a tile, and there is no code for a part of one.
template <class Strip, bool WholeTiles = false, class Team, class Symbols, class Edges, class Step,
          class Enter = NoRecord>
PAIRWAVE_STEP void sweep(Team& team, int first, int last, Symbols symbols, Edges& edges, Step step, Enter enter = {}) {
  using T = Tile<Strip>;
  const int first_tile = first / T::kColumns;
  const auto tiles = static_cast<unsigned>(divide_up(last - first, T::kColumns));
  const int end = team.in_step(tiles == 0 ? 0 : static_cast<int>(tiles) + team.size - 1) - team.lane;

  // Each load is issued a step early, to hide its latency.
  typename T::Edge next_edge = {};
  typename T::Edge leaving = {};
  decltype(symbols(0)) next_symbols = {};
  const auto prefetch = [&](int index) {
    if (static_cast<unsigned>(index) >= tiles) return;
    next_symbols = symbols(first_tile + index);
    if (team.lane == 0) next_edge = edges.load(first_tile + index);
  };

  prefetch(-team.lane);
#pragma unroll 1
  for (int index = -team.lane; index < end; ++index) {
    if constexpr (requires { team.gives_up(0); }) {
      if (team.gives_up(index + team.lane)) return;
    }
    const typename T::Edge from_above = team.from_above(leaving);
    const typename T::Edge entering = team.lane == 0 ? next_edge : from_above;
    const auto here = next_symbols;
    prefetch(index + 1);
    if (static_cast<unsigned>(index) >= tiles) continue;
    const int column = (first_tile + index) * T::kColumns;
    enter(index + team.lane, entering);
    leaving = T::cross(entering, WholeTiles ? T::kColumns : min(T::kColumns, last - column),
                       [&](int offset, typename Strip::Edge& edge) { step(here, offset, column + offset, edge); });
    if (team.lane == team.size - 1) edges.store(first_tile + index, leaving);
  }
}

}  // namespace pairwave::gpu
