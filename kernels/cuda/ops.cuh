// The arithmetic that the recurrences need, on one thread's registers.
#pragma once

#include "kernels/cuda/tuning.hpp"
#include "kernels/recurrence/moves.hpp"

namespace pairwave::gpu {

#include "kernels/recurrence/recurrences-inl.h"
#include "kernels/recurrence/spare_bit_ops-inl.h"

/// The Ops of the bit-parallel recurrences. A strip's words act as one long integer, chained by the hardware's carry
/// flag.
/// Each part of an edge is a queue with a bit for each column of the tile. A chain takes its carry in from the queue's
/// top bit, and pushes its carry out in at the bottom. After a tile, the edge that entered has become the one that
/// leaves.
struct BitOps : PlainWords<uint32_t> {
  static constexpr int kBits = 32;

  PAIRWAVE_STEP static Word bits_from(int first) { return first >= kBits ? 0 : ~0U << greater(first, 0); }
  PAIRWAVE_STEP static Word trim(Word word) { return word; }

  struct Adder {
    PAIRWAVE_STEP explicit Adder(Word queue) { asm volatile("add.cc.u32 %0, %1, %1;" : "=r"(rest) : "r"(queue)); }
    PAIRWAVE_STEP Word operator()(Word a, Word b) const {
      asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
      return a;
    }
    PAIRWAVE_STEP void finish(Word& queue) const { asm volatile("addc.u32 %0, %1, 0;" : "=r"(queue) : "r"(rest)); }
    Word rest;
  };

  struct Subtractor {
    PAIRWAVE_STEP explicit Subtractor(Word queue) { asm volatile("sub.cc.u32 %0, 0x7fffffff, %0;" : "+r"(queue)); }
    PAIRWAVE_STEP Word operator()(Word a, Word b) const {
      asm volatile("subc.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
      return a;
    }
    PAIRWAVE_STEP void finish(Word& queue) const {
      Word minus_borrow;
      asm volatile("subc.u32 %0, 0, 0;" : "=r"(minus_borrow));
      queue = 2 * queue - minus_borrow;
    }
  };

  struct Shifter {
    PAIRWAVE_STEP explicit Shifter(Word queue) : below(queue) {}
    PAIRWAVE_STEP Word operator()(Word a) {
      const Word shifted = __funnelshift_l(below, a, 1);
      below = a;
      return shifted;
    }
    PAIRWAVE_STEP void finish(Word& queue) const { queue = __funnelshift_l(below, queue, 1); }
    Word below;
  };
};

// The maxima below are single DPX instructions from Hopper on.

/// Two unsigned 16-bit cells of different pairs in one register. Scheme::fits_16_bits() ensures that neither leaves its
/// range, so no carry goes astray between them. Plain 32-bit additions therefore serve, and those can run on another
/// execution unit than the maxima.
struct PackedCells {
  using Word = uint32_t;
  using Lane = uint32_t;
  static constexpr int kZero = kNarrowCellMargin;

  PAIRWAVE_STEP static Word all(int value) { return static_cast<Word>(value) * 0x10001U; }
  template <class ValueOf>
  PAIRWAVE_STEP static Word per_lane(ValueOf value_of) {
    return static_cast<Word>(value_of(0)) + (static_cast<Word>(value_of(1)) << 16);
  }
  PAIRWAVE_STEP static int lane(Word word, int index) { return static_cast<int>(word >> 16 * index & 0xffff); }

  PAIRWAVE_STEP static Word add(Word a, Word b) { return a + b; }
  PAIRWAVE_STEP static Word subtract(Word a, Word b) { return a - b; }
#if __CUDA_ARCH__ >= 900
  PAIRWAVE_STEP static Word max(Word a, Word b) { return __vmaxu2(a, b); }
  PAIRWAVE_STEP static Word max3(Word a, Word b, Word c) { return __vimax3_u16x2(a, b, c); }
  PAIRWAVE_STEP static Word subtract_max(Word a, Word cost, Word b) {
    return __viaddmax_u16x2(a, all((0 - cost) & 0xffff), b);
  }
#else
  // The maximum of whole words has the right high half. The toolkit's own emulation is longer, and very slow to
  // compile.
  PAIRWAVE_STEP static Word max(Word a, Word b) { return __byte_perm(::max(a << 16, b << 16), ::max(a, b), 0x7632); }
  PAIRWAVE_STEP static Word max3(Word a, Word b, Word c) {
    return __byte_perm(__vimax3_u32(a << 16, b << 16, c << 16), __vimax3_u32(a, b, c), 0x7632);
  }
  PAIRWAVE_STEP static Word subtract_max(Word a, Word cost, Word b) { return max(a - cost, b); }
#endif
  PAIRWAVE_STEP static Word subtract_or_zero(Word a, Word cost) { return subtract_max(a, cost, all(kZero)); }
  PAIRWAVE_STEP static Word max_or_zero(Word a, Word b) { return max3(a, b, all(kZero)); }
  /// Packed cells leave no records.
  PAIRWAVE_STEP static Word note_less(Word flags, int /*bit*/, Word /*a*/, Word /*b*/) { return flags; }
};

/// One 32-bit cell, for the kernel that takes any pair.
struct WideCells : PlainWords<int> {
  static constexpr int kZero = 0;

  PAIRWAVE_STEP static int add(int a, int b) { return a + b; }
  PAIRWAVE_STEP static int subtract(int a, int b) { return a - b; }
  PAIRWAVE_STEP static int max3(int a, int b, int c) { return __vimax3_s32(a, b, c); }
  PAIRWAVE_STEP static int subtract_max(int a, int cost, int b) { return __viaddmax_s32(a, -cost, b); }
  PAIRWAVE_STEP static int max_or_zero(int a, int b) { return __vimax_s32_relu(a, b); }
  PAIRWAVE_STEP static int note_less(int flags, int /*bit*/, int a, int b) { return __funnelshift_l(a - b, flags, 1); }
};

}  // namespace pairwave::gpu
