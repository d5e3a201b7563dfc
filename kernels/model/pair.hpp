#pragma once

#include "kernels/model/scheme.hpp"

namespace pairwave {

/// The score of a pair that is known to miss the selection. It is below every real score.
inline constexpr int kRejected = INT32_MIN;
/// Stands for a score that is not known yet. It is above every real score.
inline constexpr int kUnknown = INT32_MAX;

/// One DP matrix to fill. The row sequence, of length m, runs down it, and the column sequence, of length n, along its
/// top. Cell (row, column) stands for their first `row` and `column` letters, so row 0 and column 0 are borders. The
/// symbols are in the memory of the device that fills the matrix.
struct Pair {
  const uint8_t* rows;
  const uint8_t* columns;
  int m;
  int n;
  /// The floor is the lowest score that the caller cares about. A kernel must find the exact score if it is at least
  /// this, and may otherwise give any score below it, which allows a narrower band. For a traceback, the floor is the
  /// pair's known score.
  int floor;

  /// Whether the letters before the cell (row, column) are equal, and what they score.
  [[nodiscard]] PAIRWAVE_PORTABLE bool equal(const Scheme& scheme, int row, int column) const {
    if (scheme.tokens) return token(rows, row - 1) == token(columns, column - 1);
    return (scheme.equal[rows[row - 1]] >> columns[column - 1] & 1) != 0;
  }
  [[nodiscard]] PAIRWAVE_PORTABLE int substitution(const Scheme& scheme, int row, int column) const {
    if (scheme.tokens) return equal(scheme, row, column) ? scheme.best_score : scheme.worst_score;
    return scheme.score[rows[row - 1]][columns[column - 1]];
  }

  PAIRWAVE_PORTABLE static uint32_t token(const uint8_t* symbols, int index) {
    return reinterpret_cast<const uint32_t*>(symbols)[index];
  }
};

/// What filling a matrix finds. A kernel offers it each cell in which an alignment may end, and it keeps the best
/// score. For a traceback the score is known beforehand, as `wanted`, and it also keeps the first cell that has it.
struct Outcome {
  int score = kRejected;
  int wanted = kUnknown;
  uint64_t end = UINT64_MAX;

  /// Packs a cell into a number that is lower for the end that the tie rule prefers: the smallest column, and then the
  /// smallest row.
  PAIRWAVE_PORTABLE static uint64_t cell(int row, int column) {
    return static_cast<uint64_t>(column) << 32 | static_cast<uint32_t>(row);
  }
  [[nodiscard]] PAIRWAVE_PORTABLE int end_row() const { return static_cast<int>(end & UINT32_MAX); }
  [[nodiscard]] PAIRWAVE_PORTABLE int end_column() const { return static_cast<int>(end >> 32); }

  PAIRWAVE_PORTABLE void offer(int value, int row, int column) {
    score = greater(score, value);
    if (value == wanted) end = lesser(end, cell(row, column));
  }

  PAIRWAVE_PORTABLE void merge(const Outcome& other) {
    score = greater(score, other.score);
    end = lesser(end, other.end);
  }

  /// Offers the ends in row 0 and column 0, which no kernel visits.
  PAIRWAVE_PORTABLE void offer_borders(const Scheme& scheme, int m, int n) {
    if (scheme.local() || (m == 0 && scheme.free_target.end) || (n == 0 && scheme.free_query.end)) offer(0, 0, 0);
    if (n == 0 || scheme.free_target.end) offer(scheme.left_score(m), m, 0);
    if (m == 0 || scheme.free_query.end) offer(scheme.top_score(n), 0, n);
  }
};

}  // namespace pairwave
