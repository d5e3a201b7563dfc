// What code needs in order to compile for both the CPU and the GPU.
#pragma once

#include <cstddef>
#include <cstdint>

#include "pairwave/types.hpp"

// A recurrence's state stays in registers only if all of its steps are inlined and unrolled.
#ifdef __CUDACC__
#define PAIRWAVE_STEP __device__ __forceinline__
#define PAIRWAVE_UNROLL _Pragma("unroll")
#else
#define PAIRWAVE_STEP inline __attribute__((always_inline))
#define PAIRWAVE_UNROLL _Pragma("GCC unroll 32")
#endif

namespace pairwave {

template <class T>
PAIRWAVE_PORTABLE constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
PAIRWAVE_PORTABLE constexpr T greater(T a, T b) {
  return a < b ? b : a;
}

template <class T>
PAIRWAVE_PORTABLE constexpr T clamped(T value, T low, T high) {
  return lesser(greater(value, low), high);
}

template <class T>
PAIRWAVE_PORTABLE constexpr T divide_up(T value, T divisor) {
  return (value + divisor - 1) / divisor;
}

template <class T>
PAIRWAVE_PORTABLE constexpr T round_up(T value, T multiple) {
  return divide_up(value, multiple) * multiple;
}

}  // namespace pairwave
