#pragma once

#include "kernels/support/portable.hpp"

namespace pairwave {

inline constexpr int kMaxSymbols = 32;
/// The symbol of pad rows. They are added above a row sequence so that its last row is also the last row of a strip,
/// and they are scored so that they change no result.
inline constexpr int kPadSymbol = kMaxSymbols - 1;
/// How far below a score of zero a 16-bit cell can go. The rest of its range is for scores above zero.
inline constexpr int kNarrowCellMargin = 2048;

/// Which of a sequence's two ends may stay outside an alignment at no cost.
struct Overhangs {
  bool start = false;
  bool end = false;

  static constexpr Overhangs both_if(bool free) { return {free, free}; }
  [[nodiscard]] PAIRWAVE_PORTABLE bool any() const { return start || end; }
  [[nodiscard]] PAIRWAVE_PORTABLE bool both() const { return start && end; }
  [[nodiscard]] PAIRWAVE_PORTABLE bool only_one() const { return start != end; }
};

/// How alignments are scored, in whole numbers. The query runs down the rows and the target along the columns.
/// LCS and edit distance are described here too: as {match 1, gaps free} and {mismatch -1, extend 1}.
/// Hamming distance has the numbers of edit distance, but allows no gap.
struct Scheme {
  Mode mode = Mode::lcs;
  Overhangs free_query;
  Overhangs free_target;
  bool swapped = false;  ///< The caller's query is in the columns, so ties go the other way.
  bool tokens = false;   ///< Symbols are 32-bit numbers that equal only themselves; the tables are unused.
  int symbols = 0;
  int gap_open = 0;
  int gap_extend = 0;
  /// A second gap cost, or zeros. It opens cheaper and extends dearer, so it is the one that short gaps pay.
  int steep_open = 0;
  int steep_extend = 0;
  uint32_t equal[kMaxSymbols] = {};  ///< For each query symbol, the set of target symbols that it equals.
  int16_t score[kMaxSymbols][kMaxSymbols] = {};

  // Set by summarise().
  int best_score = 0;  ///< At least zero.
  int worst_score = 0;
  int worst_match = 0;
  int16_t best_with[kMaxSymbols] = {};  ///< For each symbol, on either side.
  int usual_best = 0;                   ///< Three quarters of those are at least this.
  bool uniform = false;                 ///< All matches score best_score, and all mismatches worst_score.
  bool literal = false;                 ///< Each symbol equals itself and no other.

  void summarise();
  /// The same scores for a matrix with the query in the columns.
  [[nodiscard]] Scheme transposed() const;
  /// The same for the query's reverse complement, which starts where the query ends.
  [[nodiscard]] Scheme for_minus_strand() const;
  /// Whether local scores can be tried in cells of 8 bits, which saturate.
  [[nodiscard]] bool fits_8_bits() const {
    return greater(greater(best_score, -worst_score), gap_open + gap_extend) <= INT8_MAX / 2;
  }
  [[nodiscard]] bool can_relax() const { return local() && !two_gap_costs() && fits_8_bits(); }
  /// Whether every cell of an m x n matrix provably fits in 16 bits, or in 32.
  [[nodiscard]] bool fits_16_bits(int64_t m, int64_t n) const;
  [[nodiscard]] bool fits_32_bits(int64_t m, int64_t n) const;

  /// Whether sequences of these lengths have an alignment at all. Without gaps they must be equally long, unless the
  /// longer one has free ends. A pair that has none is always rejected.
  [[nodiscard]] PAIRWAVE_PORTABLE bool can_align(int64_t m, int64_t n) const {
    return mode != Mode::hamming || m == n || (m < n ? free_target : free_query).any();
  }

  /// Whether the mode has unit costs, and so a distance and a similarity.
  [[nodiscard]] PAIRWAVE_PORTABLE bool unit_costs() const { return mode != Mode::global && mode != Mode::local; }
  [[nodiscard]] PAIRWAVE_PORTABLE bool local() const { return mode == Mode::local; }
  [[nodiscard]] PAIRWAVE_PORTABLE bool query_may_overhang() const { return free_query.any() || local(); }
  [[nodiscard]] PAIRWAVE_PORTABLE bool target_may_overhang() const { return free_target.any() || local(); }
  [[nodiscard]] PAIRWAVE_PORTABLE bool end_to_end() const { return !query_may_overhang() && !target_may_overhang(); }
  [[nodiscard]] PAIRWAVE_PORTABLE bool starts_in_left_column() const { return free_query.start || local(); }
  [[nodiscard]] PAIRWAVE_PORTABLE bool starts_in_top_row() const { return free_target.start || local(); }
  [[nodiscard]] PAIRWAVE_PORTABLE bool ends_in_corner() const {
    return !free_query.end && !free_target.end && !local();
  }

  [[nodiscard]] PAIRWAVE_PORTABLE bool two_gap_costs() const { return steep_extend > 0; }
  [[nodiscard]] PAIRWAVE_PORTABLE int gap_cost(int letters) const {
    const int cost = gap_open + letters * gap_extend;
    return two_gap_costs() ? static_cast<int>(lesser<int64_t>(cost, steep_open + int64_t{letters} * steep_extend))
                           : cost;
  }

  /// The score of cell (row, 0), and of cell (0, column).
  [[nodiscard]] PAIRWAVE_PORTABLE int left_score(int row) const {
    return row <= 0 || starts_in_left_column() ? 0 : -gap_cost(row);
  }
  [[nodiscard]] PAIRWAVE_PORTABLE int top_score(int column) const {
    return column == 0 || starts_in_top_row() ? 0 : -gap_cost(column);
  }

  /// The tilt is a change of variables for global mode: kernels add (row + column) * tilt() to every cell. A step along
  /// a gap then gains exactly what extending the gap costs, so the inner loop needs no subtraction for it. A diagonal
  /// step gains twice the tilt, which tilted_score() includes. All paths to a cell gain the same, so the best one stays
  /// the best.
  [[nodiscard]] PAIRWAVE_PORTABLE int tilt() const { return mode == Mode::global ? gap_extend : 0; }

  /// What the first letter of a gap costs after the tilt.
  [[nodiscard]] PAIRWAVE_PORTABLE int lift() const { return gap_open + gap_extend - tilt(); }

  /// The substitution score as the affine kernels see it. A pad row repeats the row above it.
  [[nodiscard]] PAIRWAVE_PORTABLE int tilted_score(int row_symbol, int column_symbol) const {
    if (row_symbol == kPadSymbol) return starts_in_top_row() ? tilt() : -gap_open;
    return score[row_symbol][column_symbol] + 2 * tilt();
  }

  /// The column symbols that a row matches, as the bit-parallel kernels see it. A pad row repeats the row above it.
  [[nodiscard]] PAIRWAVE_PORTABLE uint32_t row_matches(int row_symbol) const {
    if (row_symbol == kPadSymbol) return free_target.start ? (1U << symbols) - 1 : 0;
    return equal[row_symbol];
  }
};

/// Calls run.operator()<Local, GapCosts>() with the form of Gotoh's recurrence that the scheme needs.
template <class Run>
auto with_affine_form(const Scheme& scheme, Run run) {
  if (scheme.two_gap_costs())
    return scheme.local() ? run.template operator()<true, 2>() : run.template operator()<false, 2>();
  return scheme.local() ? run.template operator()<true, 1>() : run.template operator()<false, 1>();
}

}  // namespace pairwave
