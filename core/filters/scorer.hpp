#pragma once

#include "core/engine/devices.hpp"
#include "core/engine/selector.hpp"
#include "core/filters/bound.hpp"

namespace pairwave {

/// Runs the kernels on a batch's candidates. A pair is always scored on both strands, because the better strand decides
/// whether it passes, even if only the other one made it a candidate.
class Scorer {
 public:
  struct Parts {
    const Results& results;
    const Selector& selector;
    Backend& backend;
    const std::optional<Bound>& bound;
    Devices* bound_devices;
    std::span<const uint32_t> first_twins;  ///< Of the targets. Empty if few have any.
  };

  explicit Scorer(const Parts& parts) : parts_(parts) {}

  /// Drops the pairs that fail the bound, if there is one.
  void apply_bound(Buffer<ScoredPair>& pairs) const;
  /// Gives each pair its score and strand, and drops those that fail on their score.
  void score(Buffer<ScoredPair>& pairs);
  /// Whether each of the scored pairs passes the thresholds on its alignment.
  [[nodiscard]] std::vector<bool> trace(std::span<const ScoredPair> pairs) const;

  /// How many pairs have reached the kernels of the chosen mode.
  [[nodiscard]] uint64_t scored() const { return scored_; }

 private:
  /// Returns how many pairs the backend got.
  size_t score_on(Backend& backend, const Selection& selection, std::span<ScoredPair> pairs) const;

  Parts parts_;
  uint64_t scored_ = 0;
};

}  // namespace pairwave
