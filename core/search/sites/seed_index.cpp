#include "core/search/sites/seed_index.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace pairwave::search {
namespace {

constexpr int kStartsPerRound = 2048;
constexpr size_t kCandidatesPerVisit = 128;

int shortest_match(const ProbeList& list, bool gaps) {
  int shortest = INT32_MAX;
  for (const Probe& probe : list.probes) {
    shortest = std::min(shortest, static_cast<int>(probe.symbols.size()) - (gaps ? probe.edits : 0));
  }
  return shortest;
}

/// Whether some letters align with the start of a text, with at most so many edits.
template <class Letters>
bool starts_within(const uint32_t* equal, Letters letter, Letters end, Letters text, Letters text_end, int edits) {
  while (letter != end && text != text_end && (equal[*letter] >> *text & 1) != 0) {
    ++letter;
    ++text;
  }
  if (end - letter <= edits) return true;
  if (edits == 0 || text == text_end) return false;
  return starts_within(equal, letter + 1, end, text + 1, text_end, edits - 1) ||
         starts_within(equal, letter + 1, end, text, text_end, edits - 1) ||
         starts_within(equal, letter, end, text + 1, text_end, edits - 1);
}

}  // namespace

SeedIndex::SeedIndex(const Patterns& patterns, const Strategy& strategy, const ForEach& for_each)
    : patterns_(patterns),
      list_(strategy.indexed),
      classes_(patterns.scoring()),
      gaps_(patterns.have_gaps()),
      key_length_(strategy.key_length),
      longest_site_(patterns.longest_site()),
      shortest_match_(shortest_match(list_, gaps_)),
      sieve_(classes_.of_target, classes_.bits, key_length_, strategy.expected_keys),
      postings_(list_.probes.size(), strategy.expected_keys, true, std::bind_front(&SeedIndex::keys_of, this),
                for_each) {}

void SeedIndex::keys_of(uint32_t probe, Buffer<uint64_t>& keys) {
  keys.clear();
  add_neighbours(list_.probes[probe], {}, keys);
  std::ranges::sort(keys);
  keys.resize(keys.size() - std::ranges::unique(keys).size());
  for (uint64_t& key : keys) {
    sieve_.add(key);
    key = mixed(key);
  }
}

void SeedIndex::add_neighbours(Probe rest, Prefix prefix, Buffer<uint64_t>& keys) const {
  // Once the edits are spent, most letters leave no choice.
  for (; rest.edits == 0 && prefix.length < key_length_ && !rest.symbols.empty();
       rest.symbols = rest.symbols.subspan(1)) {
    const uint32_t classes = classes_.of_pattern[rest.symbols[0]];
    if (!std::has_single_bit(classes)) break;
    prefix = {prefix.letters << classes_.bits | std::countr_zero(classes), prefix.length + 1};
  }
  if (prefix.length == key_length_) return keys.push_back(prefix.letters);
  const bool ended = rest.symbols.empty();
  const std::span<const uint8_t> later = rest.symbols.subspan(ended ? 0 : 1);
  const bool may_gap = gaps_ && rest.edits > 0 && !ended;
  if (may_gap) add_neighbours({later, rest.edits - 1}, prefix, keys);
  for (int letter = 0; letter < classes_.count; ++letter) {
    const Prefix longer = {prefix.letters << classes_.bits | letter, prefix.length + 1};
    const bool matches = ended || (classes_.of_pattern[rest.symbols[0]] >> letter & 1) != 0;
    if (matches || rest.edits > 0) add_neighbours({later, rest.edits - (matches ? 0 : 1)}, longer, keys);
    // An extra letter in the text before the probe is no part of its occurrence.
    if (may_gap && prefix.length > 0) add_neighbours({rest.symbols, rest.edits - 1}, longer, keys);
  }
}

bool SeedIndex::find(std::span<const uint8_t> text, int first, int last, Workspace& workspace,
                     const Visit& visit) const {
  const Postings::Reader reader = postings_.reader();
  const int starts_end = last - shortest_match_ + 1;
  for (int round = first; round < starts_end; round += kStartsPerRound) {
    sieve_.sift(text, round, std::min(round + kStartsPerRound, starts_end), workspace.seeds);
    if (workspace.seeds.empty()) continue;
    workspace.keys.clear();
    for (const uint64_t seed : workspace.seeds) workspace.keys.push_back(mixed(static_cast<uint32_t>(seed)));
    postings_.prefetch_places(workspace.keys);
    postings_.prefetch_buckets(workspace.keys);
    postings_.find(workspace.keys, workspace.buckets);
    workspace.candidates.clear();
    for (size_t k = 0; k < workspace.keys.size(); ++k) {
      for (const Postings::Entry entry : workspace.buckets[k]) {
        if (!reader.matches(entry, workspace.keys[k])) continue;
        const ProbeList::Origin origin = list_.origins[reader.record(entry)];
        const int seed = static_cast<int>(workspace.seeds[k] >> 32);
        if (!fits_team(origin, text, seed)) continue;
        const int start = seed - origin.offset;
        workspace.candidates.push_back({origin.needle, start, start});
      }
      if (workspace.candidates.size() < kCandidatesPerVisit && k + 1 < workspace.keys.size()) continue;
      if (!visit(workspace.candidates)) return false;
      workspace.candidates.clear();
    }
  }
  return classes_.wildcards == 0 || find_wildcards(text, first, last, visit);
}

bool SeedIndex::fits_team(const ProbeList::Origin& origin, std::span<const uint8_t> text, int seed) const {
  if (!gaps_ || origin.team_edits > kMostTeamEdits) return true;
  const uint32_t* equal = patterns_.scoring().scheme.equal;
  const auto needle = patterns_.needle(origin.needle).begin();
  const auto back = [](auto place) { return std::reverse_iterator(place); };
  return starts_within(equal, needle + origin.offset, needle + origin.team.last, text.begin() + seed, text.end(),
                       origin.team_edits) &&
         starts_within(equal, back(needle + origin.offset), back(needle + origin.team.first), back(text.begin() + seed),
                       text.rend(), origin.team_edits);
}

/// A key does not see what a wildcard matches, so every needle that could cover one is a candidate.
bool SeedIndex::find_wildcards(std::span<const uint8_t> text, int first, int last, const Visit& visit) const {
  const auto is_wild = [&](int place) { return (classes_.wildcards >> text[place] & 1) != 0; };
  for (int place = first; place < last; ++place) {
    if (!is_wild(place)) continue;
    Occurrence around = {UINT32_MAX, place - longest_site_, place};
    for (; place < last && place <= around.last + longest_site_; ++place) {
      if (is_wild(place)) around.last = place;
    }
    --place;
    for (const ProbeList::Origin& origin : list_.origins) {
      if (std::exchange(around.needle, origin.needle) != origin.needle && !visit({&around, 1})) return false;
    }
  }
  return true;
}

}  // namespace pairwave::search
