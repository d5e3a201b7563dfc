#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/sequences/records.hpp"

namespace pairwave {

/// What the thresholds demand of a local hit of each pattern, in the terms that filters can test.
class Demands {
 public:
  /// It keeps references to the first two. `options.min_score` is in the scheme's units.
  Demands(const Scoring& scoring, const Records& patterns, const SelectionOptions& options);

  [[nodiscard]] const Scoring& scoring() const { return scoring_; }
  [[nodiscard]] const Records& patterns() const { return patterns_; }

  /// Whether the thresholds limit a hit's mismatch and gap columns.
  [[nodiscard]] bool limits_edits() const { return least_identity_ || max_distance_; }
  /// The fewest letters that a hit covers of a pattern of length m.
  [[nodiscard]] int least_covered(int m) const;
  /// The most mismatch and gap columns of a hit that covers so many letters.
  [[nodiscard]] int most_edits(int covered) const;

  /// Cut a pattern of length m into pieces of k letters. A hit that covers from `covered.first` up to `covered.last` of
  /// its letters holds at least so many pieces that have no edit. It may be negative.
  [[nodiscard]] int whole_pieces(Span covered, int k) const;
  /// Take `count` such pieces from the pattern's middle. A hit holds one with at most so many edits. That is k if it
  /// may hold none at all.
  [[nodiscard]] int edits_in_best_piece(int m, int k, int count) const;

  /// The most letters of a text that an alignment of the pattern with this score can cover.
  [[nodiscard]] int longest_span(uint32_t pattern, int score) const;

 private:
  const Scoring& scoring_;
  const Records& patterns_;
  std::optional<Fraction> least_identity_;
  std::optional<int64_t> max_distance_;
  Fraction least_coverage_;
  int64_t least_letters_ = 1;
  std::vector<int64_t> perfect_scores_;
};

}  // namespace pairwave
