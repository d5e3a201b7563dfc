#include "core/search/probes.hpp"

#include <bit>

namespace pairwave::search {

ProbeCut::ProbeCut(int needle_length, int distance, int part, int parts, int longest)
    : offset(static_cast<int>(int64_t{needle_length} * part / parts)),
      length(std::min(longest, static_cast<int>(int64_t{needle_length} * (part + 1) / parts) - offset)),
      edits((distance + 1 + part) / parts - 1) {
  const int first = std::min(part, std::max(0, parts - 2)) & ~1;
  const int last = first + 3 >= parts ? parts : first + 2;
  team = {static_cast<int>(int64_t{needle_length} * first / parts),
          static_cast<int>(int64_t{needle_length} * last / parts)};
  for (int member = first; member < last; ++member) team_edits += (distance + 1 + member) / parts;
}

void ProbeList::add(const Patterns& patterns, uint32_t needle, int parts, int longest) {
  const std::span<const uint8_t> letters = patterns.needle(needle);
  for (int part = 0; part < parts; ++part) {
    const ProbeCut cut(static_cast<int>(letters.size()), patterns.max_distance(), part, parts, longest);
    probes.push_back({letters.subspan(cut.offset, cut.length), cut.edits});
    origins.push_back({needle, cut.offset, cut.team, cut.team_edits});
  }
}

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

}  // namespace pairwave::search
