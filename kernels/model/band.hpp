// Which cells of a matrix need to be filled. A band is a range of diagonals. Similar sequences align near the main
// diagonal, so a narrow band is often enough, and the argument below tells when it is.
//
// A diagonal step pairs two letters, as a match or a mismatch. A path with at least p diagonal steps has few gaps, and
// never leaves the diagonals column - row in [p - m, n - p]. So a band is named by its p, called `steps`: the more
// steps, the narrower the band. A path with fewer steps cannot score above score_ceiling(p - 1). If the best score in
// the band is above that, the band holds every optimal path, and ties resolve as in the whole matrix.
#pragma once

#include "kernels/model/pair.hpp"

namespace pairwave {

/// The best that an alignment with `steps` diagonal steps can score.
PAIRWAVE_PORTABLE int64_t score_ceiling(const Scheme& scheme, int m, int n, int64_t steps) {
  const int64_t query_cost = scheme.query_may_overhang() ? 0 : scheme.gap_extend;
  const int64_t target_cost = scheme.target_may_overhang() ? 0 : scheme.gap_extend;
  return steps * scheme.best_score - (m - steps) * query_cost - (n - steps) * target_cost;
}

/// Whether sequences of these lengths could have this score, if all their letters matched.
PAIRWAVE_PORTABLE bool can_reach(const Scheme& scheme, int m, int n, int score) {
  return score_ceiling(scheme, m, n, lesser(m, n)) >= score;
}

/// The fewest diagonal steps of any alignment that reaches `score`, which must be reachable.
PAIRWAVE_PORTABLE int steps_to_reach(const Scheme& scheme, int m, int n, int score) {
  const int64_t base = score_ceiling(scheme, m, n, 0);
  if (score <= base) return 0;
  return static_cast<int>(divide_up(score - base, score_ceiling(scheme, m, n, 1) - base));
}

/// Whether a band costs over a quarter of the whole matrix.
inline bool is_wide(const Pair& pair, int64_t steps) {
  return 4 * (int64_t{pair.m} + pair.n - 2 * steps) > greater(pair.m, pair.n);
}

/// A band's slack is how many letters of the shorter sequence may stay unpaired. Kernels guess it from what the pairs
/// before needed. Too low a guess costs a second fill, so the guess rises at once and sinks only slowly.
inline constexpr int kNoGuess = INT32_MAX;
PAIRWAVE_PORTABLE constexpr int next_slack(int last, int needed) {
  return greater(needed + needed / 8, last == kNoGuess ? 0 : last - last / 32);
}

/// A tighter ceiling for scores from a matrix, in which few letters have the best score. Each letter of the shorter
/// sequence is granted its own best, and at least `least`. So each that stays unpaired takes `least` off their sum.
struct LetterCeiling {
  int64_t sum = 0;
  int least = 0;  ///< Zero if the letters have not been read.

  /// The letters must be in the host's memory.
  static LetterCeiling of(const Scheme& scheme, const Pair& pair);

  [[nodiscard]] int steps_to_reach(const Scheme& scheme, const Pair& pair, int score) const {
    const int steps = pairwave::steps_to_reach(scheme, pair.m, pair.n, score);
    if (least == 0 || score > sum) return steps;
    return static_cast<int>(greater<int64_t>(steps, lesser(pair.m, pair.n) - (sum - score) / least));
  }
};

/// Widens a band until the score found in it is proven optimal, or proven to be below the pair's floor.
class BandSearch {
 public:
  BandSearch() = default;
  /// `slack` is a first guess.
  BandSearch(const Scheme& scheme, const Pair& pair, int64_t slack, LetterCeiling letters = {})
      : letters_(letters), enough_(letters.steps_to_reach(scheme, pair, pair.floor)), steps_(steps_for(pair, slack)) {}

  [[nodiscard]] int steps() const { return steps_; }
  [[nodiscard]] bool guessing() const { return steps_ > enough_; }
  /// Drops a guessed band that is wide, and goes straight to one that is enough.
  void skip_wide_guess(const Pair& pair) {
    if (is_wide(pair, steps_)) steps_ = enough_;
  }
  /// The narrowest band that is known to suffice.
  [[nodiscard]] int enough() const { return enough_; }

  /// Takes the score that was found in the band steps(), and returns whether that settles the pair. If not, it moves on
  /// to a wider band, which costs up to `growth` times as much when it is filled in strips of `strip_rows`.
  bool settled_by(const Scheme& scheme, const Pair& pair, int score, int64_t growth, int strip_rows = 0) {
    enough_ = greater(enough_, letters_.steps_to_reach(scheme, pair, score));
    if (enough_ >= steps_) return true;
    const auto cost = [&](int64_t steps) { return int64_t{pair.m} + pair.n - 2 * steps + strip_rows + 1; };
    const int64_t extra = cost(steps_) * (growth - 1);
    // A band that is sure to settle the pair is worth half as much again as one that may not.
    const bool affordable = cost(enough_) * 2 / 3 <= cost(steps_) + extra;
    steps_ = affordable ? enough_ : static_cast<int>(greater<int64_t>(enough_, steps_ - extra / 2));
    skip_wide_guess(pair);
    return false;
  }

 private:
  [[nodiscard]] int steps_for(const Pair& pair, int64_t slack) const {
    return static_cast<int>(greater<int64_t>(enough_, lesser(pair.m, pair.n) - slack));
  }

  LetterCeiling letters_;
  int enough_ = 0;
  int steps_ = 0;
};

/// A band, cut into strips of rows (see recurrences-inl.h). Each strip is swept over just the columns in which it meets
/// the band. On a GPU a thread crosses several columns between two exchanges with its neighbours; that piece of a strip
/// is a tile.
///
/// If the rows do not fill a whole number of strips, pad rows are added on top. The matrix's last row is then the last
/// row of a strip, and its scores can be read from the edges.
struct Tiling {
  int strip_rows = 0;
  int strips = 0;
  int pad = 0;
  int columns = 0;
  int tile_columns = 1;  ///< A power of two. A strip's columns start at a multiple of it.
  int low = 0;           ///< The band's diagonals, counting pad rows as rows.
  int high = 0;

  Tiling() = default;
  PAIRWAVE_PORTABLE Tiling(int m, int n, int steps, int rows_of_strip, int columns_of_tile = 1)
      : strip_rows(rows_of_strip),
        strips(divide_up(m, rows_of_strip)),
        pad(strips * rows_of_strip - m),
        columns(n),
        tile_columns(columns_of_tile),
        low(steps - m - pad),
        high(n - steps - pad) {}

  /// The index in the row sequence of a strip's first row. It is negative for a pad row.
  [[nodiscard]] PAIRWAVE_PORTABLE int first_row(int strip) const { return strip * strip_rows - pad; }

  /// The strip's columns are [first, last). They start one column left of the band, because the band's first cell needs
  /// its diagonal neighbour.
  [[nodiscard]] PAIRWAVE_PORTABLE int first(int strip) const {
    return clamped(strip * strip_rows + low - 1, 0, columns) & -tile_columns;
  }
  [[nodiscard]] PAIRWAVE_PORTABLE int last(int strip) const {
    const int64_t end = (int64_t{strip + 1} * strip_rows + high + tile_columns - 1) & -int64_t{tile_columns};
    return static_cast<int>(clamped<int64_t>(end, 0, columns));
  }
  /// No strip has more columns than this.
  [[nodiscard]] PAIRWAVE_PORTABLE int width() const {
    return static_cast<int>(lesser<int64_t>(columns, int64_t{strip_rows} + high - low + 2 * int64_t{tile_columns}));
  }
  [[nodiscard]] double cells() const { return 1.0 * strips * strip_rows * width(); }
  /// How many columns of records one strip takes. A team is the lanes or threads that share the strip's rows. Each runs
  /// one tile behind the one above it, so a team needs more steps than the strip has columns.
  [[nodiscard]] PAIRWAVE_PORTABLE size_t steps(int team) const {
    return static_cast<size_t>(width()) + static_cast<size_t>(team - 1) * tile_columns;
  }
};

}  // namespace pairwave
