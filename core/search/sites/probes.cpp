#include "core/search/sites/probes.hpp"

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
    const ProbeCut cut(static_cast<int>(letters.size()), patterns.max_distance(letters.size()), part, parts, longest);
    probes.push_back({letters.subspan(cut.offset, cut.length), cut.edits});
    origins.push_back({needle, cut.offset, cut.team, cut.team_edits});
  }
}

}  // namespace pairwave::search
