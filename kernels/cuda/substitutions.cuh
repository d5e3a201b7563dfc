// Ways for a thread of the general kernel to get the matches or scores of its rows against a column.
#pragma once

#include "kernels/cuda/tile.cuh"

namespace pairwave::gpu {

/// A profile that each thread keeps for its own rows, in shared memory. It has 16 bytes for each column symbol, which
/// hold the match bits of 128 rows or the scores of 8.
template <class Strip>
class OwnProfile {
  using Entry = Words<uint32_t, 4>;

 public:
  PAIRWAVE_STEP explicit OwnProfile(uint4* shared) : entries_(reinterpret_cast<Entry*>(shared) + threadIdx.x) {}

  static size_t shared_bytes(const Scheme& scheme, int threads) { return sizeof(Entry) * scheme.symbols * threads; }

  PAIRWAVE_STEP void load(const Scheme& scheme, const uint8_t* rows, int first_row) {
    if constexpr (Strip::kBitParallel) {
      load_matches(scheme, rows, first_row);
    } else {
      load_scores(scheme, rows, first_row);
    }
  }

  PAIRWAVE_STEP static Letters<Strip> symbols(const uint8_t* columns) { return {columns}; }

  PAIRWAVE_STEP auto column(typename Tile<Strip>::Symbols symbols, int offset) const {
    return [entry = at(Tile<Strip>::symbol(symbols, offset))](int k) {
      if constexpr (Strip::kBitParallel) {
        return entry(k);
      } else {
        return k % 2 == 0 ? int{static_cast<int16_t>(entry(k / 2))} : static_cast<int>(entry(k / 2)) >> 16;
      }
    };
  }

 private:
  [[nodiscard]] PAIRWAVE_STEP Entry& at(int symbol) const { return entries_[symbol * blockDim.x]; }

  PAIRWAVE_STEP void load_matches(const Scheme& scheme, const uint8_t* rows, int first_row) {
    Entry pads;
    PAIRWAVE_UNROLL
    for (int k = 0; k < Strip::kWords; ++k) {
      pads.word[k] = scheme.free_target.start ? ~BitOps::bits_from(-first_row - k * BitOps::kBits) : 0;
    }
    for (int symbol = 0; symbol < scheme.symbols; ++symbol) at(symbol) = pads;
    for (int k = max(0, -first_row); k < Strip::kRows; ++k) {
      for (uint32_t left = __ldg(&scheme.equal[__ldg(rows + first_row + k)]); left != 0; left &= left - 1) {
        at(__ffs(left) - 1).word[k / BitOps::kBits] |= 1U << k % BitOps::kBits;
      }
    }
  }

  PAIRWAVE_STEP void load_scores(const Scheme& scheme, const uint8_t* rows, int first_row) {
    int symbols[Strip::kRows];
    PAIRWAVE_UNROLL
    for (int k = 0; k < Strip::kRows; ++k) symbols[k] = first_row + k < 0 ? kPadSymbol : rows[first_row + k];
    for (int symbol = 0; symbol < scheme.symbols; ++symbol) {
      Entry entry;
      PAIRWAVE_UNROLL
      for (int k = 0; k < Strip::kRows; k += 2) {
        entry.word[k / 2] =
            __byte_perm(scheme.tilted_score(symbols[k], symbol), scheme.tilted_score(symbols[k + 1], symbol), 0x5410);
      }
      at(symbol) = entry;
    }
  }

  Entry* entries_;
};

/// Tokens are too many for a table, so the thread keeps its rows' tokens in registers.
template <class Strip>
class OwnTokens {
 public:
  PAIRWAVE_STEP explicit OwnTokens(uint4* /*shared*/) {}

  static size_t shared_bytes(const Scheme& /*scheme*/, int /*threads*/) { return 0; }

  PAIRWAVE_STEP void load(const Scheme& scheme, const uint8_t* rows, int first_row) {
    real_ = BitOps::bits_from(-first_row);
    pads_ = scheme.free_target.start ? ~real_ : 0;
    PAIRWAVE_UNROLL
    for (int k = 0; k < Strip::kRows; ++k) tokens_[k] = Pair::token(rows, max(0, first_row + k));
  }

  PAIRWAVE_STEP static auto symbols(const uint8_t* columns) {
    return [columns](int tile) { return reinterpret_cast<const uint32_t*>(columns) + tile * Tile<Strip>::kColumns; };
  }

  PAIRWAVE_STEP auto column(const uint32_t* tokens, int offset) const {
    const uint32_t token = __ldg(tokens + offset);
    uint32_t matches = 0;
    PAIRWAVE_UNROLL
    for (int k = 0; k < Strip::kRows; ++k) matches |= tokens_[k] == token ? 1U << k : 0;
    return Words<uint32_t, 1>{{(matches & real_) | pads_}};
  }

 private:
  uint32_t tokens_[Strip::kRows];
  uint32_t real_;
  uint32_t pads_;
};

template <class Strip>
using Substitution = std::conditional_t<Strip::kWords == 1, OwnTokens<Strip>, OwnProfile<Strip>>;

}  // namespace pairwave::gpu
