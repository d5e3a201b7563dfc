// Words of up to sixteen bases, at two bits each. The first base is in the lowest bits.
#pragma once

#include <optional>

#include "kernels/support/words.hpp"

namespace pairwave {

inline constexpr int kLongestBaseWord = 2 * kLettersPerWord;
inline constexpr uint64_t kEachByte = 0x0101010101010101;

/// Nothing if any of the sixteen letters is an ambiguity code.
inline std::optional<uint32_t> base_word_at(const uint8_t* letters) {
  const auto packed = [](uint64_t eight) {
    return static_cast<uint32_t>(((eight | eight >> 6) & 0x000f000f000f000f) * 0x0001001001001000 >> 48);
  };
  const uint64_t low = word_at(letters);
  const uint64_t high = word_at(letters + kLettersPerWord);
  if (((low | high) & ~(3 * kEachByte)) != 0) return std::nullopt;
  return packed(low) | packed(high) << 16;
}

inline uint32_t reverse_complement(uint32_t word, int length = kLongestBaseWord) {
  word = __builtin_bswap32(~word);
  word = (word & 0x0f0f0f0f) << 4 | (word >> 4 & 0x0f0f0f0f);
  return ((word & 0x33333333) << 2 | (word >> 2 & 0x33333333)) >> 2 * (kLongestBaseWord - length);
}

}  // namespace pairwave
