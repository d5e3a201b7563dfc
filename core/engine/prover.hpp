#pragma once

#include "core/engine/incomparables.hpp"
#include "core/engine/mask_test.hpp"

namespace pairwave {

/// Finds out of scored pairs what their scores cannot tell: whether their alignments pass, and whether they survive the
/// mask. It serves all batches of a comparison, on any thread.
class Prover {
 public:
  /// `incomparables` may be null.
  Prover(const Scoring& scoring, const Selector& selector, const ForEach& for_each, const MaskTest::OpenDevices& open,
         Incomparables* incomparables);

  /// The device's part. It traces the pairs if anything needs that, and gives kRejected to those that fail the mask.
  void examine(Results& results, std::span<ScoredPair> pairs, Backend& backend) const;
  /// The host's part, for a pair that has been examined. Returns whether it gets a row. One that is not comparable
  /// loses its score, and gets a row only if nothing is selected.
  bool judge(const Results& results, ScoredPair& pair) const;

 private:
  const Selector& selector_;
  std::optional<MaskTest> mask_;
  Incomparables* incomparables_;
};

}  // namespace pairwave
