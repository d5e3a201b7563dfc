#include "core/filters/letter_classes.hpp"

#include <algorithm>
#include <bit>

namespace pairwave {

LetterClasses::LetterClasses(const Scoring& scoring) {
  const Scheme& scheme = scoring.scheme;
  const bool dna = scoring.alphabet.kind() == AlphabetKind::dna;
  count = dna ? Alphabet::kPlainBases : scheme.symbols;
  bits = std::bit_width(static_cast<unsigned>(count - 1));
  for (int target = 0; target < scheme.symbols; ++target) {
    of_target[target] = static_cast<uint8_t>(dna ? std::countr_zero(Alphabet::bases(target)) : target);
    const auto equals = [&](uint32_t symbols) { return (symbols >> target & 1) != 0; };
    if (std::count_if(scheme.equal, scheme.equal + count, equals) > 1) {
      wildcards |= 1U << target;
      continue;
    }
    for (int symbol = 0; symbol < scheme.symbols; ++symbol) {
      if (equals(scheme.equal[symbol])) of_pattern[symbol] |= 1U << of_target[target];
    }
  }
}

}  // namespace pairwave
