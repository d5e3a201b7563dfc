#pragma once

#include <array>
#include <span>
#include <vector>

#include "kernels/model/scheme.hpp"
#include "kernels/support/buffer.hpp"

namespace pairwave::cpu {

/// A set of keys that may hold more than was added: one bit for each hash. A key is a few letters of a text, packed
/// with the first one highest. The sieve is small enough for the cache, and spares most positions a real look-up.
struct Sieve {
  static constexpr int kKeyBits = 32;

  /// A key has `length` letters of `letter_bits` each, and `classes` says which letter each symbol is.
  Sieve(const std::array<uint8_t, kMaxSymbols>& classes, int letter_bits, int length, size_t expected_keys);

  /// Any number of threads may add at once.
  void add(uint32_t key);
  /// Lists the starts in [first, last) whose keys may be in the set, each above its key. Where a key reaches beyond
  /// the text, its last letters are made up.
  void sift(std::span<const uint8_t> text, int first, int last, Buffer<uint64_t>& seeds) const;

  std::array<uint8_t, kMaxSymbols> classes;
  int letter_bits;
  int length;
  /// For Fibonacci hashing. Its low zeros shift out all letters but those of the key.
  uint32_t multiplier;
  int hash_bits;
  std::vector<uint32_t> words;
};

}  // namespace pairwave::cpu
