#include "core/search/seed_index.hpp"

#include <atomic>
#include <bit>

namespace pairwave::search {
namespace {

constexpr int kStartsPerRound = 2048;
constexpr size_t kCandidatesPerVisit = 128;

/// One in a few hundred positions passes the sieve by chance, unless it would outgrow the cache.
int sieve_bits_for(size_t keys) {
  return std::clamp(static_cast<int>(std::bit_width(keys)) + 7, 17, 22 + (keys >> 19 > 0 ? 3 : 0));
}

/// Fibonacci hashing. The multiplier's low zeros shift out all letters but those of the key.
uint32_t hash_of(uint32_t letters, uint32_t multiplier, int bits) { return letters * multiplier >> (32 - bits); }
uint32_t multiplier_for(int key_bits) { return uint32_t{0x9e3779b1} << (SeedIndex::kKeyBits - key_bits); }

int shortest_match(const ProbeList& list, bool gaps) {
  int shortest = INT32_MAX;
  for (const Probe& probe : list.probes) {
    shortest = std::min(shortest, static_cast<int>(probe.symbols.size()) - (gaps ? probe.edits : 0));
  }
  return shortest;
}

}  // namespace

SeedIndex::SeedIndex(const Patterns& patterns, const Strategy& strategy, const ForEach& for_each)
    : list_(strategy.indexed),
      classes_(patterns.scoring()),
      gaps_(patterns.max_gaps() > 0),
      key_length_(strategy.key_length),
      longest_site_(patterns.longest_site()),
      shortest_match_(shortest_match(list_, gaps_)),
      sieve_bits_(std::min(sieve_bits_for(strategy.expected_keys), key_length_ * classes_.bits)),
      sieve_(divide_up<size_t>(size_t{1} << sieve_bits_, 64)),
      postings_(list_.probes.size(), strategy.expected_keys, true, std::bind_front(&SeedIndex::keys_of, this),
                for_each) {}

void SeedIndex::keys_of(uint32_t probe, Buffer<uint64_t>& keys) {
  keys.clear();
  add_neighbours(list_.probes[probe], {}, keys);
  std::ranges::sort(keys);
  keys.resize(keys.size() - std::ranges::unique(keys).size());
  for (uint64_t& key : keys) {
    const uint32_t hash = hash_of(key, multiplier_for(key_length_ * classes_.bits), sieve_bits_);
    std::atomic_ref(sieve_[hash / 64]).fetch_or(uint64_t{1} << hash % 64, std::memory_order_relaxed);
    key = mixed(key);
  }
}

void SeedIndex::add_neighbours(Probe rest, Prefix prefix, Buffer<uint64_t>& keys) const {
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

template <int Bits>
void SeedIndex::sift(std::span<const uint8_t> text, int first, int last, Buffer<uint64_t>& seeds) const {
  constexpr int kBlock = 64;
  // Locals stay in registers, whatever the stores might alias.
  const uint64_t* sieve = sieve_.data();
  const uint8_t* class_of = classes_.of_target.data();
  const uint32_t multiplier = multiplier_for(key_length_ * Bits);
  const int sieve_bits = sieve_bits_;
  // A probe may end less than a key before the text does. Any letters can follow it, so these are made up.
  const auto padded = [&](int place) { return place < std::ssize(text) ? text[place] : uint8_t{0}; };

  const int lead = key_length_ - 1;
  uint32_t letters = 0;
  for (int place = first; place < first + lead; ++place) letters = (letters << Bits) + class_of[padded(place)];
  seeds.clear();
  // Each loop over a block is simple enough for vectors, or at least has no branch, and no store that waits for a load.
  std::array<uint8_t, kBlock> tail;
  std::array<uint32_t, kBlock> keys;
  std::array<uint32_t, kBlock> hashes;
  for (int start = first; start < last; start += kBlock) {
    const bool inside = start + lead + kBlock <= std::ssize(text);
    for (int k = 0; !inside && k < kBlock; ++k) tail[k] = padded(start + lead + k);
    const uint8_t* symbols = inside ? &text[start + lead] : tail.data();
#pragma GCC unroll 8
    for (int k = 0; k < kBlock; ++k) keys[k] = letters = (letters << Bits) + class_of[symbols[k]];
    for (int k = 0; k < kBlock; ++k) hashes[k] = hash_of(keys[k], multiplier, sieve_bits);
    uint64_t passed = 0;
#pragma GCC unroll 8
    for (int k = kBlock - 1; k >= 0; --k) passed = 2 * passed + (sieve[hashes[k] / 64] >> hashes[k] % 64 & 1);
    for (; passed != 0 && start + std::countr_zero(passed) < last; passed &= passed - 1) {
      const int k = std::countr_zero(passed);
      seeds.push_back(static_cast<uint64_t>(start + k) << 32 | keys[k]);
    }
  }
}

bool SeedIndex::find(std::span<const uint8_t> text, int first, int last, Workspace& workspace,
                     const Visit& visit) const {
  const uint32_t key_mask = UINT32_MAX >> (kKeyBits - key_length_ * classes_.bits);
  const Postings::Reader reader = postings_.reader();
  const auto sift_letters = classes_.bits == 2 ? &SeedIndex::sift<2> : &SeedIndex::sift<5>;
  const int starts_end = last - shortest_match_ + 1;
  for (int round = first; round < starts_end; round += kStartsPerRound) {
    (this->*sift_letters)(text, round, std::min(round + kStartsPerRound, starts_end), workspace.seeds);
    if (workspace.seeds.empty()) continue;
    workspace.keys.clear();
    for (const uint64_t seed : workspace.seeds) workspace.keys.push_back(mixed(seed & key_mask));
    postings_.prefetch_places(workspace.keys);
    postings_.prefetch_buckets(workspace.keys);
    postings_.find(workspace.keys, workspace.buckets);
    workspace.candidates.clear();
    for (size_t k = 0; k < workspace.keys.size(); ++k) {
      for (const Postings::Entry entry : workspace.buckets[k]) {
        if (!reader.matches(entry, workspace.keys[k])) continue;
        const ProbeList::Origin origin = list_.origins[reader.record(entry)];
        const int start = static_cast<int>(workspace.seeds[k] >> 32) - origin.offset;
        workspace.candidates.push_back({origin.needle, start, start});
      }
      if (workspace.candidates.size() < kCandidatesPerVisit && k + 1 < workspace.keys.size()) continue;
      if (!visit(workspace.candidates)) return false;
      workspace.candidates.clear();
    }
  }
  return classes_.wildcards == 0 || find_wildcards(text, first, last, visit);
}

/// A key does not see what a wildcard matches, so every needle that could cover one is a candidate.
bool SeedIndex::find_wildcards(std::span<const uint8_t> text, int first, int last, const Visit& visit) const {
  const auto is_wild = [&](int place) { return (classes_.wildcards >> text[place] & 1) != 0; };
  for (int place = first; place < last; ++place) {
    if (!is_wild(place)) continue;
    Candidate around = {UINT32_MAX, place - longest_site_, place};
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
