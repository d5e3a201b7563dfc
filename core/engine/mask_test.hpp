#pragma once

#include <tbb/concurrent_map.h>

#include "core/engine/devices.hpp"
#include "core/engine/selector.hpp"
#include "core/system/for_each.hpp"

namespace pairwave {

/// Decides whether a pair that passes is still a hit once its masked letters are read as X, or as an N that equals
/// nothing. Only the sequences of such pairs are ever masked. Any thread may call it.
class MaskTest {
 public:
  using OpenDevices = std::function<std::unique_ptr<Devices>(const Scheme&)>;

  /// It opens devices of its own only if masked letters need another scheme than the scoring's.
  MaskTest(const Scoring& scoring, const Selector& selector, ForEach for_each, const OpenDevices& open);

  /// That of the results that `floors` can come with.
  [[nodiscard]] const Scoring& scoring() const { return scoring_; }

  /// Gives kRejected to the pairs that fail. It skips those that are proven, or rejected already. If there are
  /// `floors`, each pair must also reach its own.
  void apply(const Results& results, std::span<ScoredPair> pairs, Backend& backend,
             std::span<const int> floors = {}) const;

 private:
  using Spans = std::vector<Span>;
  using SpansByRecord = tbb::concurrent_map<std::pair<const Records*, uint32_t>, Spans>;
  using FloorOf = std::function<int(const ScoredPair*)>;
  class Masks;

  void apply_to_frames(const Results& results, std::span<ScoredPair> pairs, Backend& backend) const;
  [[nodiscard]] Spans spans_of(const Records& records, uint32_t index) const;
  [[nodiscard]] bool surely_passes(const Results& results, ScoredPair pair, int64_t masked_letters, int floor) const;
  /// These two return the pairs that fail.
  [[nodiscard]] std::vector<ScoredPair*> test_masked(const Results& results, std::span<ScoredPair* const> pairs,
                                                     const Masks& masks, const FloorOf& floor_of,
                                                     Backend& backend) const;
  [[nodiscard]] std::vector<ScoredPair*> test_backwards(const Results& results, std::span<ScoredPair* const> pairs,
                                                        Backend& backend) const;

  Scoring scoring_;
  Scoring masked_;
  Selector selector_;  ///< It has only the thresholds that a mask concerns.
  ForEach for_each_;
  std::unique_ptr<Devices> devices_;
  mutable SpansByRecord held_spans_;
};

}  // namespace pairwave
