#include "core/filters/families.hpp"

#include <numeric>
#include <string_view>
#include <unordered_map>

#include "core/filters/postings.hpp"
#include "core/sequences/records.hpp"

namespace pairwave {

std::vector<Family> families_of(const SequenceSet& patterns) {
  constexpr size_t kParts = 12;
  constexpr size_t kLettersPerDifference = 60;
  // A larger family would have nearly every variant of each piece, and so find pieces everywhere.
  constexpr size_t kMostMembers = 256;
  std::vector<Family> families;
  // A close relative has some part in common with the family's first, and is only looked for that way.
  std::unordered_map<uint64_t, size_t> by_part;
  for (uint32_t pattern = 0; pattern < patterns.size(); ++pattern) {
    const std::span<const uint8_t> own = symbols_of(patterns, pattern);
    if (own.empty()) continue;
    std::array<uint64_t, kParts> keys = {};
    size_t closest = families.size();
    size_t fewest = own.size() / kLettersPerDifference + 1;
    for (size_t part = 0; part < kParts; ++part) {
      const std::string_view letters(reinterpret_cast<const char*>(own.data()) + own.size() * part / kParts,
                                     own.size() / kParts);
      keys.at(part) = std::hash<std::string_view>()(letters) ^ mixed(own.size() * kParts + part);
      const auto known = by_part.find(keys.at(part));
      if (known == by_part.end() || known->second == closest) continue;
      const std::span<const uint8_t> first = symbols_of(patterns, families[known->second][0]);
      if (first.size() != own.size() || families[known->second].size() == kMostMembers) continue;
      const size_t differences =
          std::transform_reduce(own.begin(), own.end(), first.begin(), size_t{0}, std::plus(), std::not_equal_to());
      if (differences < fewest) std::tie(closest, fewest) = std::pair(known->second, differences);
    }
    if (closest == families.size()) {
      families.emplace_back();
      for (const uint64_t key : keys) by_part.insert_or_assign(key, closest);
    }
    families[closest].push_back(pattern);
  }
  return families;
}

}  // namespace pairwave
