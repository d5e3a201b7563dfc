#pragma once

#include "core/search/stretches.hpp"
#include "core/search/top_hits.hpp"

namespace pairwave::search {

/// Chooses the rows among a search's hits: by the thresholds, then by locus, and then the top.
class Reducer {
 public:
  Reducer(const Scoring& scoring, const Records& patterns, const Request& request, size_t samples);

  /// Whether it needs all of a target's hits at once. It then holds them until the target ends.
  [[nodiscard]] bool gathers() const { return gathers_; }

  /// Takes the batches in order. The rows last until the next call.
  Results& reduce(const Stretches& batch, Results& found);

 private:
  void gather(const Stretches& batch, const Results& found);
  /// Returns how many of a target's hits stay, and moves them to the front.
  size_t choose(std::span<ScoredPair> hits, size_t sample);

  const Request& request_;
  Selector selector_;
  bool gathers_;
  std::optional<TopHits> top_;
  bool had_hits_ = false;
  Results gathered_;
  std::vector<Slot> slots_;
};

/// The test of all thresholds but those on E-values.
bool meets_thresholds(const Selector& selector, const Result& hit);
Selector selector_for(const Scoring& scoring, const Request& request);

/// Sorts a target's hits by start, end, pattern and view.
void sort_along_target(const Results& results, std::span<ScoredPair> hits);
/// Puts the hits of whole targets in that order, with a slot for each target.
void arrange_by_target(const Stretches& batch, Results& results, std::vector<Slot>& slots);

}  // namespace pairwave::search
