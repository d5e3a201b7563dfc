// What both devices share for Hamming distance. There is no matrix to fill. The row sequence is laid against the column
// sequence, and the unequal letters are counted. If the column sequence is longer, its ends are free, and the row
// sequence is tried in every place: place p puts its first letter against letter p of the column sequence.
#pragma once

#include "kernels/recurrence/walk.hpp"

namespace pairwave::hamming {

/// With only one free end, a pair has a single place.
inline bool is_anchored(const Scheme& scheme) { return scheme.free_query.only_one() || scheme.free_target.only_one(); }

/// The most unequal letters, of `length`, with which a pair still reaches its floor. Negative if it never does.
PAIRWAVE_PORTABLE int most_unequal(int length, int floor) {
  return static_cast<int>(lesser<int64_t>(length, -int64_t{floor}));
}

/// The letters that are compared if no place is given up early.
PAIRWAVE_PORTABLE int64_t letters_compared(const Pair& pair) { return int64_t{pair.m} * (pair.n - pair.m + 1); }

/// How a scheme tells equal symbols: by their bytes, by Scheme::equal, or by their four bytes.
enum class Equality : uint8_t { literal, table, tokens };

/// Compares eight bytes of symbols at once.
template <Equality Kind>
class WordRule {
 public:
  static constexpr int kSymbolBytes = Kind == Equality::tokens ? sizeof(uint32_t) : 1;

  /// `equal` is Scheme::equal or a copy of it, and must outlive the rule.
  PAIRWAVE_PORTABLE explicit WordRule(const uint32_t* equal) : equal_(equal) {
    if constexpr (Kind == Equality::table) {
      for (int base = 0; base < 4; ++base) literal_bases_ = literal_bases_ && (equal[base] & 15) == 1U << base;
    }
  }

  /// A word with one bit for each unequal symbol: the top bit of the symbol's first byte.
  [[nodiscard]] PAIRWAVE_PORTABLE uint64_t unequal(uint64_t rows, uint64_t columns) const {
    const uint64_t difference = rows ^ columns;
    if constexpr (Kind == Equality::tokens) {
      return ((difference & UINT32_MAX) != 0 ? kTopBit : 0) | (difference >> 32 != 0 ? kTopBit << 32 : 0);
    } else {
      // Most DNA has only the first four symbols, which need no table under any ambiguity rule.
      if (Kind == Equality::table && (!literal_bases_ || ((rows | columns) & ~(3 * kEachByte)) != 0)) {
        return look_up(rows, columns);
      }
      // Symbols are below 128, so adding 127 sets the top bit of each byte that is not zero, and carries no further.
      return (difference + (kTopBit - 1) * kEachByte) & kTopBit * kEachByte;
    }
  }

  /// The same for the last word of a sequence, of which only `bytes` count, from one to eight.
  [[nodiscard]] PAIRWAVE_PORTABLE uint64_t unequal(uint64_t rows, uint64_t columns, int bytes) const {
    const uint64_t wanted = UINT64_MAX >> (64 - 8 * bytes);
    return unequal(rows & wanted, columns & wanted) & wanted;
  }

  /// How many symbols a result of unequal() marks.
  PAIRWAVE_PORTABLE static int count(uint64_t marks) {
#ifdef __CUDA_ARCH__
    return __popc(static_cast<uint32_t>(marks >> 32) | static_cast<uint32_t>(marks) >> 1);
#else
    return static_cast<int>((marks >> 7) * kEachByte >> 56);
#endif
  }

 private:
  static constexpr uint64_t kEachByte = 0x0101010101010101;
  static constexpr uint64_t kTopBit = 0x80;

  [[nodiscard]] PAIRWAVE_PORTABLE uint64_t look_up(uint64_t rows, uint64_t columns) const {
    uint64_t marks = 0;
    for (int shift = 0; shift < 64; shift += 8) {
      const uint32_t unequal_symbols = ~equal_[(rows >> shift) % kMaxSymbols];
      marks |= uint64_t{unequal_symbols >> (columns >> shift) % kMaxSymbols & 1} << (shift + 7);
    }
    return marks;
  }

  const uint32_t* equal_;
  bool literal_bases_ = true;
};

struct AlwaysDiagonal {
  PAIRWAVE_PORTABLE Moves operator()(int /*row*/, int /*column*/, bool /*equal*/, int /*score*/) const {
    return {.diagonal = true};
  }
};

/// The alignment with this score that ends in the given cell. `runs` has room for its CIGAR.
inline Alignment trace(const Scheme& scheme, const Pair& pair, int score, int end_row, int end_column,
                       const Selection& selection, Run* runs) {
  Walk walk({.wanted = score, .end = Outcome::cell(end_row, end_column)}, runs);
  walk.advance(scheme, pair, 0, AlwaysDiagonal());
  return walk.finish(scheme, pair, selection);
}

}  // namespace pairwave::hamming
