#pragma once

#include <array>

#include "core/scoring/scoring.hpp"

namespace pairwave {

/// How an index reads letters. DNA has four classes, and an ambiguity code counts as one of its bases. In protein, each
/// letter is a class.
struct LetterClasses {
  explicit LetterClasses(const Scoring& scoring);

  int count;
  int bits;
  std::array<uint8_t, kMaxSymbols> of_target = {};
  std::array<uint32_t, kMaxSymbols> of_pattern = {};  ///< The set of classes in which it equals some letter.
  /// The target's symbols that equal several bases, as a set of bits. No class can stand for those.
  uint32_t wildcards = 0;
};

}  // namespace pairwave
