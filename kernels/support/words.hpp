// Reads eight letters as one word, which is how the host compares and hashes stretches of a sequence.
#pragma once

#include <cstdint>
#include <cstring>

namespace pairwave {

inline constexpr int kLettersPerWord = sizeof(uint64_t);

/// The first letter is in the lowest byte.
inline uint64_t word_at(const uint8_t* letters) {
  uint64_t word = 0;
  std::memcpy(&word, letters, sizeof(word));
  return word;
}

/// A word whose bytes are zero where the letters at these two places are the same.
inline uint64_t unequal_bits(const uint8_t* a, const uint8_t* b) { return word_at(a) ^ word_at(b); }

}  // namespace pairwave
