// An index of the probes, so that one pass along a text serves any number of them. A key is a few letters of the text.
// A probe is filed under every key that starts with a string within its edits. So wherever the probe occurs, the key
// at that position leads to it. Such a position is a seed.
#pragma once

#include "core/filters/postings.hpp"
#include "core/search/sites/strategy.hpp"
#include "kernels/cpu/sieve.hpp"

namespace pairwave::search {

class SeedIndex {
 public:
  /// Gets a few candidates at once, so that it can fetch their patterns ahead. Returns false to stop.
  using Visit = std::function<bool(std::span<const Occurrence>)>;

  /// One thread's working memory.
  struct Workspace {
    Buffer<uint64_t> seeds;
    Buffer<uint64_t> keys;
    std::vector<std::span<const Postings::Entry>> buckets;
    Buffer<Occurrence> candidates;
  };

  /// A team with more edits takes too long to test.
  static constexpr int kMostTeamEdits = 2;

  /// It keeps references to the first two.
  SeedIndex(const Patterns& patterns, const Strategy& strategy, const ForEach& for_each);

  /// Visits candidates that cover every site of an indexed needle that lies within the letters [first, last) of the
  /// text. Returns false if it was stopped.
  bool find(std::span<const uint8_t> text, int first, int last, Workspace& workspace, const Visit& visit) const;

 private:
  /// A key in the making.
  struct Prefix {
    uint32_t letters = 0;
    int length = 0;
  };

  void keys_of(uint32_t probe, Buffer<uint64_t>& keys);
  /// Adds the keys that start with the prefix, and go on with a string that is within `rest`'s edits of it.
  void add_neighbours(Probe rest, Prefix prefix, Buffer<uint64_t>& keys) const;
  /// A cheap test that most seeds of a long needle fail.
  [[nodiscard]] bool fits_team(const ProbeList::Origin& origin, std::span<const uint8_t> text, int seed) const;
  [[nodiscard]] bool find_wildcards(std::span<const uint8_t> text, int first, int last, const Visit& visit) const;

  const Patterns& patterns_;
  const ProbeList& list_;
  LetterClasses classes_;
  bool gaps_;
  int key_length_;
  int longest_site_;
  int shortest_match_;
  cpu::Sieve sieve_;
  Postings postings_;
};

}  // namespace pairwave::search
