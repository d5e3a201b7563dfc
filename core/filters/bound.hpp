#pragma once

#include "core/scoring/scoring.hpp"
#include "kernels/model/selection.hpp"

namespace pairwave {

/// The same letters are equal, under the costs of `mode`.
Scheme with_unit_costs(Scheme scheme, Mode mode, bool free_query, bool free_target);

/// A test in a bit-parallel mode that every pair passes whose affine alignment meets the thresholds. It costs a small
/// part of the affine score, and far less than the traceback that the thresholds themselves need.
struct Bound {
  Scheme scheme;
  Selection selection;
  bool sifts_rectangles = true;  ///< If not, it passes many unrelated pairs, and repays only before a list.

  /// Nothing if the mode is bit-parallel itself, or if the thresholds imply no such test.
  static std::optional<Bound> of(const Scoring& scoring, const SelectionOptions& options);

  [[nodiscard]] bool passes(int m, int n, int score) const {
    return score != kRejected && score >= selection.score_floor(m, n);
  }
};

}  // namespace pairwave
