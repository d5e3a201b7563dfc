// Narrows a long pair's band on the way down, for unit costs from end to end. The differences that lie behind a cell
// are known, so fewer are left to pay for gaps: a band that must allow k differences at the top allows none at the
// bottom. That halves its area. It also shows early that a guess at the score was too high. The rest of the matrix is
// then crossed in a thin band that follows the best cells. That proves nothing, but its score bounds the next guess.
//
// A traceback gains more. It fills each piece between two checkpoints again, but by then it knows the cell at which
// the path leaves that piece, and its score. The band for that goal is only as wide as the piece has differences.
#pragma once

#include <algorithm>
#include <numeric>

#include "kernels/model/band.hpp"

namespace pairwave {

/// Only the paths that reach this cell with this score, or a better one, matter.
struct Goal {
  int row = 0;
  int column = 0;
  int score = 0;
};

class Narrowing {
 public:
  /// The edges have a byte for each of their parts. From one column to the next, the score changes by the sum of those
  /// bytes minus `gap_cost`.
  Narrowing(int edge_parts, int gap_cost) : parts_(edge_parts), gap_cost_(gap_cost) {}

  /// Takes the edges left of the strip into account for good, so that they may be overwritten.
  void pass(const uint8_t* edges, const Tiling& tiling, int s) {
    if (tiling.first(s) <= column_) return;
    change_ += change_over(edges, column_, tiling.first(s));
    column_ = tiling.first(s);
  }

  /// Narrows the band from strip s on, whose top edge is in place. Returns false if no path can reach the goal.
  bool narrow(const Scheme& scheme, const uint8_t* edges, const Goal& goal, int s, Tiling& tiling) {
    pass(edges, tiling, s);
    const int row = greater(0, tiling.first_row(s));
    const int rows_left = goal.row - row;
    int left = column_;
    int right = s == 0 ? 0 : lesser(tiling.last(s - 1), goal.column);
    if (left > right || rows_left < 0) return false;
    int left_score = scheme.left_score(row) + change_;
    int right_score = left_score + change_over(edges, left, right);

    const auto can_go_on = [&](int column, int score) {
      return can_reach(scheme, rows_left, goal.column - column, goal.score - score);
    };
    for (; !can_go_on(left, left_score); ++left) {
      if (left == right) return false;
      left_score += change_over(edges, left, left + 1);
    }
    for (; !can_go_on(right, right_score); --right) right_score -= change_over(edges, right - 1, right);

    // Neighbouring scores differ so little that the cells between these two need no diagonal beyond theirs.
    const auto steps_from = [&](int column, int score) {
      return steps_to_reach(scheme, rows_left, goal.column - column, goal.score - score);
    };
    tiling.low = greater(tiling.low, left + steps_from(left, left_score) - goal.row - tiling.pad);
    tiling.high = lesser(tiling.high, goal.column - steps_from(right, right_score) - row - tiling.pad);
    return true;
  }

  /// From strip s on, the band has the diagonals within `reach` of the best cell in that strip's top edge.
  void follow(const Scheme& scheme, uint8_t* edges, int reach, int s, Tiling& tiling) const {
    const int known = tiling.last(s - 1);
    int best_column = column_;
    int64_t best = 0;
    int64_t gain = 0;
    for (int column = column_; column < known; ++column) {
      // Unrelated letters score about halfway between a match and a mismatch. Each letter is charged its half of that,
      // or the band would drift to one side while it crosses an inversion, and miss the path beyond it.
      gain += 4 * change_over(edges, column, column + 1) - scheme.best_score - scheme.worst_score;
      if (gain > best) best_column = column + 1;
      best = greater(best, gain);
    }
    const int top = s * tiling.strip_rows;
    tiling.low = greater(best_column - reach, column_ + 1) - top;
    tiling.high = best_column + reach - top;
    extend(edges, known, tiling.last(s - 1));
  }

  /// Reaches the columns [first, last) by a gap along the row.
  void extend(uint8_t* edges, int first, int last) const {
    if (first < last) std::fill(edges + parts_ * first, edges + parts_ * last, 0);
  }

 private:
  [[nodiscard]] int change_over(const uint8_t* edges, int first, int last) const {
    return std::accumulate(edges + parts_ * first, edges + parts_ * last, (first - last) * gap_cost_);
  }

  size_t parts_;
  int gap_cost_;
  int column_ = 0;
  int change_ = 0;  ///< Of the score along a row, from the left border to that column.
};

}  // namespace pairwave
