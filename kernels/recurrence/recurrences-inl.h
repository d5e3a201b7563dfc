// The three recurrences, each written once for every device. There is no include guard: the GPU includes this file
// in its namespace, and the CPU in that of each instruction set. It needs kernels/recurrence/moves.hpp.
//
// Each type is a strip: some rows of a matrix, held in registers, that advance() moves on by one column.
//   Ops      the arithmetic on a Word, whose lanes belong to independent strips
//   Edge     what enters through the strip's top in that column, and is replaced by what leaves through its bottom
//   column   column(k) gives word k of the matches or scores of the strip's rows against the column's symbol
//   record   record(k, word) receives what decode() later turns into Moves; if it does nothing, that work vanishes
//
// A strip starts at the matrix's left_border(), or outside(), where a band cuts it off. Cells beyond a band get the
// scores of real, poor paths, so no value is ever too high and none stands for infinity.

struct NoRecord {
  template <class Word>
  PAIRWAVE_STEP void operator()(int /*index*/, Word /*word*/) const {}
};

/// Longest common subsequence (Allison and Dix). An edge's bit says that the row's score rose in that column.
template <class BitOps, int Words>
struct Lcs {
  using Ops = BitOps;
  using Word = typename Ops::Word;
  static constexpr bool kBitParallel = true;
  static constexpr bool kLocal = false;
  static constexpr int kWords = Words;
  static constexpr int kRows = Words * Ops::kBits;
  static constexpr int kEdgeParts = 1;
  static constexpr int kRecordWords = Words;
  static constexpr int kGapCost = 0;  ///< Along a row, the score changes by the sum of the edge's bits minus this.

  struct Edge {
    Word part[kEdgeParts];
  };
  struct Costs {
    PAIRWAVE_STEP explicit Costs(const Scheme& /*scheme*/) {}
  };

  Word rises[Words];  ///< The rows whose score is one more than the score above.

  PAIRWAVE_STEP static int top_edge(const Scheme& /*scheme*/, int /*column*/, int /*part*/) { return 0; }
  PAIRWAVE_STEP static int outside_edge(const Scheme& /*scheme*/, int /*part*/) { return 0; }

  PAIRWAVE_STEP void outside(const Scheme& /*scheme*/) {
    PAIRWAVE_UNROLL
    for (int k = 0; k < Words; ++k) rises[k] = Ops::all(0);
  }

  template <class FirstRow>
  PAIRWAVE_STEP void left_border(const Scheme& scheme, FirstRow /*first_row*/) {
    outside(scheme);
  }

  template <class Column, class Record>
  PAIRWAVE_STEP void advance(const Costs& /*costs*/, Column column, Edge& edge, Record record) {
    typename Ops::Subtractor chain(edge.part[0]);
    PAIRWAVE_UNROLL
    for (int k = 0; k < Words; ++k) {
      const Word match = column(k);
      rises[k] = chain(rises[k], Ops::and_not(rises[k], match)) & (rises[k] | match);
      record(k, rises[k]);
    }
    chain.finish(edge.part[0]);
  }

  template <class Read>
  PAIRWAVE_PORTABLE static Moves decode(Read read, int row, bool equal) {
    if (equal) return {.diagonal = true};
    return {.up = (read(row / Ops::kBits) >> row % Ops::kBits & 1) == 0};
  }
};

/// Edit distance (Myers; Hyyrö). An edge's two bits say that the row's distance fell, and that it did not grow.
template <class BitOps, int Words>
struct Myers {
  using Ops = BitOps;
  using Word = typename Ops::Word;
  static constexpr bool kBitParallel = true;
  static constexpr bool kLocal = false;
  static constexpr int kWords = Words;
  static constexpr int kRows = Words * Ops::kBits;
  static constexpr int kEdgeParts = 2;
  static constexpr int kRecordWords = 2 * Words;
  static constexpr int kGapCost = 1;

  struct Edge {
    Word part[kEdgeParts];
  };
  struct Costs {
    PAIRWAVE_STEP explicit Costs(const Scheme& scheme) : swapped(scheme.swapped) {}
    bool swapped;
  };

  Word plus[Words];  ///< The rows whose distance is one more than the distance above, and one less.
  Word minus[Words];

  PAIRWAVE_STEP static int top_edge(const Scheme& scheme, int /*column*/, int part) {
    return part == 1 && scheme.free_target ? 1 : 0;
  }
  PAIRWAVE_STEP static int outside_edge(const Scheme& /*scheme*/, int /*part*/) { return 0; }

  PAIRWAVE_STEP void outside(const Scheme& /*scheme*/) {
    PAIRWAVE_UNROLL
    for (int k = 0; k < Words; ++k) {
      plus[k] = Ops::all(Ops::bits_from(0));
      minus[k] = Ops::all(0);
    }
  }

  template <class FirstRow>
  PAIRWAVE_STEP void left_border(const Scheme& /*scheme*/, FirstRow first_row) {
    PAIRWAVE_UNROLL
    for (int k = 0; k < Words; ++k) {
      plus[k] = Ops::per_lane([&](int lane) { return Ops::bits_from(-first_row(lane) - k * Ops::kBits); });
      minus[k] = Ops::all(0);
    }
  }

  template <class Column, class Record>
  PAIRWAVE_STEP void advance(const Costs& costs, Column column, Edge& edge, Record record) {
    typename Ops::Adder add(edge.part[0]);
    typename Ops::Shifter shift(edge.part[1]);
    PAIRWAVE_UNROLL
    for (int k = 0; k < Words; ++k) {
      const Word match = column(k);
      const Word seeds = match & plus[k];
      // The carries of this sum are the rows below one whose distance fell.
      const Word fell_above = add(plus[k], seeds) ^ Ops::and_not(match, plus[k]);
      const Word level = match | minus[k];
      const Word as_diagonal = fell_above | level;
      // With one row in a word, this is the same carry from two inputs, which take fewer register ports than three.
      if constexpr (Ops::kBits == 1) add.carry = plus[k] & as_diagonal;
      const Word not_grown = Ops::and_not(minus[k], as_diagonal | plus[k]);
      const Word not_grown_above = shift(not_grown);
      minus[k] = Ops::and_not(not_grown_above, level);
      plus[k] = Ops::trim(fell_above | Ops::and_not(as_diagonal, not_grown_above));
      record(2 * k, as_diagonal);
      record(2 * k + 1, costs.swapped ? not_grown : plus[k]);
    }
    add.finish(edge.part[0]);
    shift.finish(edge.part[1]);
  }

  template <class Read>
  PAIRWAVE_PORTABLE static Moves decode(Read read, int row, bool equal) {
    if (equal) return {.diagonal = true};
    const int word = 2 * (row / Ops::kBits);
    const int bit = row % Ops::kBits;
    return {.diagonal = (read(word) >> bit & 1) == 0, .up = (read(word + 1) >> bit & 1) != 0};
  }
};

template <class Word>
struct CellEdge {
  Word part[2];
};

/// Affine gaps (Gotoh), on scores tilted as Scheme::tilt() says. An edge is a score, and that of a gap going down.
/// Ops::note_less(flags, bit, a, b) sets that bit if a < b. Bits come highest first, so it may shift them in instead.
template <class CellOps, int Rows, bool Local>
struct Gotoh {
  using Ops = CellOps;
  using Word = typename Ops::Word;
  static constexpr bool kBitParallel = false;
  static constexpr bool kLocal = Local;
  static constexpr int kWords = Rows;
  static constexpr int kRows = Rows;
  static constexpr int kEdgeParts = 2;
  static constexpr int kRecordWords = 1;

  using Edge = CellEdge<Word>;
  struct Costs {
    PAIRWAVE_STEP explicit Costs(const Scheme& scheme)
        : open(Ops::all(scheme.gap_open + (Local ? scheme.gap_extend : 0))), extend(Ops::all(scheme.gap_extend)) {}
    Word open;
    Word extend;
  };

  Word score[Rows];
  Word across[Rows];  ///< The score of a gap going right, into the next column.
  Word corner;        ///< The score above the first row.
  Word best;          ///< Local only: the highest score so far.

  PAIRWAVE_STEP static int top_edge(const Scheme& scheme, int column, int part) {
    return held(scheme, scheme.top_score(column + 1) + (column + 1) * scheme.tilt(), part);
  }
  PAIRWAVE_STEP static int outside_edge(const Scheme& scheme, int part) {
    return held(scheme, -2 * scheme.gap_open, part);
  }
  /// The true score of a cell, from what a lane holds for it.
  PAIRWAVE_STEP static int untilted(const Scheme& scheme, int value, int row, int column) {
    return value - Ops::kZero - (row + column) * scheme.tilt();
  }

  PAIRWAVE_STEP void outside(const Scheme& scheme) {
    corner = Ops::all(outside_edge(scheme, 0));
    best = Ops::all(Ops::kZero);
    PAIRWAVE_UNROLL
    for (int k = 0; k < Rows; ++k) {
      score[k] = corner;
      across[k] = Ops::all(outside_edge(scheme, 1));
    }
  }

  template <class FirstRow>
  PAIRWAVE_STEP void left_border(const Scheme& scheme, FirstRow first_row) {
    outside(scheme);
    if constexpr (!Local) {
      const auto border = [&](int offset) {
        return Ops::per_lane([&](int lane) {
          const int row = greater(0, first_row(lane) + offset);
          return held(scheme, scheme.left_score(row) + row * scheme.tilt(), 0);
        });
      };
      corner = border(0);
      PAIRWAVE_UNROLL
      for (int k = 0; k < Rows; ++k) {
        score[k] = border(k + 1);
        across[k] = Ops::subtract(score[k], Ops::all(scheme.gap_open));
      }
    }
  }

  template <class Column, class Record>
  PAIRWAVE_STEP void advance(const Costs& costs, Column column, Edge& edge, Record record) {
    Word diagonal = Ops::add(corner, column(0));
    Word down = edge.part[1];
    Word flags = Ops::all(0);
    corner = edge.part[0];
    PAIRWAVE_UNROLL
    for (int k = 0; k < Rows; ++k) {
      const Word cell = Ops::max3(diagonal, across[k], down);
      // For a score, two gaps in a row may come in either order. Allowing one spares a row its wait for the one above.
      const Word opened = Ops::subtract(kNeverTraced ? Ops::max_or_zero(diagonal, across[k]) : cell, costs.open);
      const int bit = 4 * (Rows - 1 - k);
      flags = Ops::note_less(Ops::note_less(flags, bit + 3, diagonal, cell), bit + 2, down, cell);
      if constexpr (Local) {
        // Keeping one of the three at zero or more keeps the cell there.
        across[k] = Ops::max_or_zero(Ops::subtract(across[k], costs.extend), opened);
        down = Ops::subtract_max(down, costs.extend, opened);
        if (k % 2 == 1) best = Ops::max3(best, score[k - k % 2], cell);
      } else {
        across[k] = Ops::subtract_max(cell, costs.open, across[k]);
        down = Ops::subtract_max(cell, costs.open, down);
      }
      flags = Ops::note_less(Ops::note_less(flags, bit + 1, opened, down), bit, opened, across[k]);
      if (k + 1 < Rows) diagonal = Ops::add(score[k], column(k + 1));
      score[k] = cell;
    }
    edge = {score[Rows - 1], down};
    record(0, flags);
  }

  template <class Read>
  PAIRWAVE_PORTABLE static Moves decode(Read read, int row, bool /*equal*/) {
    const auto flags = static_cast<uint32_t>(read(0)) >> 4 * (Rows - 1 - row);
    return {(flags & 8) == 0, (flags & 4) == 0, (flags & 2) != 0, (flags & 1) != 0};
  }

 private:
  static_assert(Rows % 2 == 0);
  static constexpr bool kNeverTraced = Local && sizeof(typename Ops::Lane) == 1;

  PAIRWAVE_STEP static int held(const Scheme& scheme, int tilted, int part) {
    return Local ? Ops::kZero : Ops::kZero + tilted - part * scheme.gap_open;
  }
};

/// Offers the ends that lie in a matrix's last row. edge(column, part) gives what the strips left in each column.
template <class Strip, class EdgeAt>
PAIRWAVE_STEP void offer_last_row(const Scheme& scheme, int m, int n, int first_column, EdgeAt edge, Outcome& outcome) {
  if constexpr (Strip::kBitParallel) {
    // Left of the last strip lie the edges of earlier ones. Together they form a staircase from the origin.
    int score = scheme.left_score(m);
    for (int column = 0; column < n; ++column) {
      score -= Strip::kGapCost;
      for (int part = 0; part < Strip::kEdgeParts; ++part) score += edge(column, part);
      if (scheme.free_target || column == n - 1) outcome.offer(score, m, column + 1);
    }
  } else if constexpr (!Strip::kLocal) {
    for (int column = scheme.free_target ? first_column : n - 1; column < n; ++column) {
      outcome.offer(Strip::untilted(scheme, edge(column, 0), m, column + 1), m, column + 1);
    }
  }
}

/// The Moves of each cell, from the records of a run of strips.
template <class Strip>
struct RecordedMoves {
  const typename Strip::Ops::Lane* words;
  Tiling tiling;
  int first_strip;
  int team_bits;    ///< Each strip of the tiling is shared by 2^team_bits lanes, each one tile behind the one above.
  int step_stride;  ///< In words.
  int lane_stride;
  int word_stride;
  int skipped = 0;  ///< The first steps, which left no records.

  PAIRWAVE_PORTABLE Moves operator()(int row, int column, bool equal, int /*score*/) const {
    const auto padded = static_cast<uint32_t>(row - 1 + tiling.pad);
    const auto read = [&](int word) {
      const auto slot = static_cast<int>(padded / Strip::kRows);
      const int strip = slot >> team_bits;
      const int lane = slot - (strip << team_bits);
      const size_t step = (strip - first_strip) * tiling.steps(1 << team_bits) + (column - 1 - tiling.first(strip)) +
                          lane * tiling.tile_columns;
      return words[(step - skipped) * step_stride + lane * lane_stride + word * word_stride];
    };
    return Strip::decode(read, static_cast<int>(padded % Strip::kRows), equal);
  }
};
