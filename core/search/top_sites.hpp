#pragma once

#include <map>

#include "core/engine/results.hpp"

namespace pairwave::search {

/// Picks a target's sites of least distance, the earlier among equals. It sees them twice, and keeps only their counts.
class TopSites {
 public:
  TopSites(uint64_t top, bool keep_ties) : top_(top), keep_ties_(keep_ties) {}

  void count(std::span<const ScoredPair> sites) {
    for (const ScoredPair& site : sites) ++counts_[-site.score];
  }

  /// Takes the counted sites again, in order. Moves those to keep to the front, and returns their number.
  size_t keep(std::span<ScoredPair> sites) {
    if (!counts_.empty()) set_bar();
    const auto drops = [&](const ScoredPair& site) {
      if (-site.score != last_distance_ || keep_ties_) return -site.score > last_distance_;
      return ties_left_-- <= 0;
    };
    size_t kept = 0;
    for (const ScoredPair& site : sites) {
      if (!drops(site)) sites[kept++] = site;
    }
    return kept;
  }

 private:
  void set_bar() {
    uint64_t places = top_;
    for (const auto& [distance, count] : counts_) {
      last_distance_ = distance;
      ties_left_ = static_cast<int64_t>(std::min(places, count));
      if (places <= count) break;
      places -= count;
    }
    counts_.clear();
  }

  uint64_t top_;
  bool keep_ties_;
  std::map<int, uint64_t> counts_;  ///< By distance.
  int last_distance_ = 0;
  int64_t ties_left_ = 0;
};

}  // namespace pairwave::search
