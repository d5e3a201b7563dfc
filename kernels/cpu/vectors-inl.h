// The arithmetic that the recurrences need, on Highway vectors.

namespace hn = hwy::HWY_NAMESPACE;

constexpr int kRegisters = HWY_TARGET <= HWY_AVX3 || HWY_ARCH_ARM_A64 ? 32 : 16;
[[maybe_unused]] constexpr int kGridCellRows = kRegisters / kRegistersPerCellRow;

template <class T>
struct Vectors {
  using Lane = T;
  using Tag = hn::ScalableTag<T>;
  using Word = hn::Vec<Tag>;
  static constexpr int kLanes = HWY_LANES(T);

  template <class Value>
  PAIRWAVE_STEP static Word all(Value value) {
    return hn::Set(Tag(), static_cast<T>(value));
  }

  template <class ValueOf>
  PAIRWAVE_STEP static Word per_lane(ValueOf value_of) {
    HWY_ALIGN T values[kLanes];
    for (int lane = 0; lane < kLanes; ++lane) values[lane] = static_cast<T>(value_of(lane));
    return hn::Load(Tag(), values);
  }

  PAIRWAVE_STEP static std::array<T, kLanes> lanes(Word word) {
    std::array<T, kLanes> values;
    hn::StoreU(word, Tag(), values.data());
    return values;
  }
};

#include "kernels/recurrence/spare_bit_ops-inl.h"

template <class T>
struct BitVectors : Vectors<T> {
  using Word = typename Vectors<T>::Word;

  PAIRWAVE_STEP static Word and_not(Word inverted, Word other) { return hn::AndNot(inverted, other); }
  PAIRWAVE_STEP static Word top_bit(Word word) { return hn::ShiftRight<8 * sizeof(T) - 1>(word); }
};

template <class T>
using BitOps = SpareBitOps<BitVectors<T>>;

/// The Ops of Gotoh's recurrence. Cells of 8 bits are for local scores only, and saturate. Their lowest value stands
/// for zero, which gives the local recurrence its lower bound for free. A score that reaches their highest value must
/// be redone in wider cells.
template <class T>
struct CellOps : Vectors<T> {
  using Word = typename Vectors<T>::Word;
  static constexpr bool kSaturates = sizeof(T) == 1;
  static constexpr int kZero = kSaturates ? INT8_MIN : sizeof(T) == 2 ? INT16_MIN + kNarrowCellMargin : 0;

  PAIRWAVE_STEP static Word add(Word a, Word b) {
    if constexpr (kSaturates) return hn::SaturatedAdd(a, b);
    if constexpr (!kSaturates) return a + b;
  }
  PAIRWAVE_STEP static Word subtract(Word a, Word b) {
    if constexpr (kSaturates) return hn::SaturatedSub(a, b);
    if constexpr (!kSaturates) return a - b;
  }
  PAIRWAVE_STEP static Word subtract_or_zero(Word a, Word b) {
    return kSaturates ? subtract(a, b) : hn::Max(subtract(a, b), Vectors<T>::all(kZero));
  }
  PAIRWAVE_STEP static Word max(Word a, Word b) { return hn::Max(a, b); }
  PAIRWAVE_STEP static Word max3(Word a, Word b, Word c) { return hn::Max(hn::Max(a, b), c); }
  PAIRWAVE_STEP static Word subtract_max(Word a, Word cost, Word b) { return hn::Max(subtract(a, cost), b); }
  PAIRWAVE_STEP static Word max_or_zero(Word a, Word b) {
    return kSaturates ? hn::Max(a, b) : max3(a, Vectors<T>::all(kZero), b);
  }
  PAIRWAVE_STEP static Word note_less(Word flags, int bit, Word a, Word b) {
    // With mask registers, this is a comparison and one masked addition.
    if constexpr (HWY_TARGET <= HWY_AVX3) return hn::IfThenElse(a < b, flags + Vectors<T>::all(1U << bit), flags);
    return flags + flags - hn::VecFromMask(typename Vectors<T>::Tag(), a < b);
  }
};

/// The strip's scores in the column that it has just passed, as [row][lane].
template <class Strip>
PAIRWAVE_STEP auto column_of(const Strip& strip) {
  std::array<std::array<typename Strip::Ops::Lane, Strip::Ops::kLanes>, Strip::kRows> scores;
  PAIRWAVE_UNROLL
  for (int k = 0; k < Strip::kRows; ++k) scores[k] = Strip::Ops::lanes(strip.score[k]);
  return scores;
}

/// Offers one lane's cells of such a column. This seldom runs, so neither it nor the loops around it are unrolled: the
/// copies would take longer to compile than the kernels.
template <class Strip, class Scores>
void offer_column(const Scheme& scheme, const Scores& scores, int lane, int first_row, int column, Outcome& outcome) {
#pragma GCC unroll 1
  for (int k = greater(0, -first_row); k < Strip::kRows; ++k) {
    const int row = first_row + k + 1;
    outcome.offer(Strip::untilted(scheme, scores[k][lane], row, column), row, column);
  }
}
