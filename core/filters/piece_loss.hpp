// What an alignment's score must lose if it breaks pieces of a sequence.
//
// No affine score exceeds the best substitution score for each letter of one sequence. Cut that sequence into pieces
// that do not overlap. A piece that the other sequence lacks is broken: by a mismatch, by a gap between two of its
// letters, or because some of its letters are in a gap or outside the alignment. Only the last two can break several
// pieces at once. Of a gap's, the two outermost may lose a single letter each, and all others lose every letter. The
// pieces keep a margin from the sequence's ends, so that leaving out an end costs as much as any other way to break
// one.
#pragma once

#include <span>

#include "kernels/model/scheme.hpp"

namespace pairwave {

class PieceLoss {
 public:
  /// The pieces are those of the query, and have at least `piece_length` letters. Under unit costs, each broken piece
  /// is an edit.
  PieceLoss(const Scheme& scheme, int piece_length);

  /// Whether a broken piece costs anything. It does not where the query's ends are free under unit costs.
  [[nodiscard]] bool applies() const { return per_piece_ > 0; }
  /// The part of a sequence from which the pieces must be cut.
  [[nodiscard]] std::span<const uint8_t> inner(std::span<const uint8_t> symbols) const {
    return symbols.size() > 2 * margin_ ? symbols.subspan(margin_, symbols.size() - 2 * margin_) : symbols.first(0);
  }
  /// The highest score of a pair with at least so many broken pieces.
  [[nodiscard]] int ceiling(int m, int n, int broken) const;
  /// The most broken pieces with which an affine score reaches the floor. Negative if it never does.
  [[nodiscard]] int64_t most_broken(int m, int floor) const;

 private:
  Mode mode_;
  int best_score_;
  int per_piece_;
  size_t margin_ = 0;
};

/// A window with a wildcard may match any piece. Unbroken pieces lie side by side, so at most as many of them are
/// matched in that way as there are such windows that do not overlap. `wildcards` is a set of symbols.
int count_wild_windows(std::span<const uint8_t> symbols, uint32_t wildcards, int piece_length);

}  // namespace pairwave
