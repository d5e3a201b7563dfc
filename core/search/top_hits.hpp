#pragma once

#include <map>

#include "core/engine/results.hpp"

namespace pairwave::search {

/// Picks a target's hits of highest score, the earlier among equals. It sees them twice, and keeps only their counts.
class TopHits {
 public:
  TopHits(uint64_t top, bool keep_ties) : top_(top), keep_ties_(keep_ties) {}

  void count(std::span<const ScoredPair> hits) {
    for (const ScoredPair& hit : hits) ++counts_[hit.score];
  }

  /// Takes the counted hits again, in order. Moves those to keep to the front, and returns their number.
  size_t keep(std::span<ScoredPair> hits) {
    if (!counts_.empty()) set_bar();
    const auto drops = [&](const ScoredPair& hit) {
      if (hit.score != last_score_ || keep_ties_) return hit.score < last_score_;
      return ties_left_-- <= 0;
    };
    size_t kept = 0;
    for (const ScoredPair& hit : hits) {
      if (!drops(hit)) hits[kept++] = hit;
    }
    return kept;
  }

 private:
  void set_bar() {
    uint64_t places = top_;
    for (const auto& [score, count] : counts_) {
      last_score_ = score;
      ties_left_ = static_cast<int64_t>(std::min(places, count));
      if (places <= count) break;
      places -= count;
    }
    counts_.clear();
  }

  uint64_t top_;
  bool keep_ties_;
  std::map<int, uint64_t, std::greater<>> counts_;  ///< By score.
  int last_score_ = 0;
  int64_t ties_left_ = 0;
};

}  // namespace pairwave::search
