// The three recurrences, each written once for every device. There is no include guard: the GPU includes this file in
// its namespace, and the CPU in that of each instruction set. It needs kernels/recurrence/moves.hpp.
//
// Each recurrence is a type that stands for a strip. A strip is a few consecutive rows of the DP matrix. It holds one
// column of those rows in registers, and advance() moves it one column to the right. A kernel fills a matrix by
// sweeping strips from left to right, one below the other, so only the row between two strips ever goes to memory.
//   Ops      supplies the arithmetic on a Word. If a Word has several lanes, each belongs to a strip of its own.
//   Edge     is what one strip hands to the strip below it in one column. advance() takes the edge that enters at
//            the top, and replaces it by the one that leaves at the bottom.
//   column   is a function: column(k) gives word k of the matches or substitution scores of the strip's rows
//            against the current column's symbol. A table of these, for every symbol, is called a profile.
//   record   is a function: record(k, word) receives the column's record, which is the few bits for each cell that
//            a traceback needs. decode() later turns them into Moves.
//
// A strip starts at the matrix's left_border(), or outside() if a band cuts off the columns to its left. Likewise the
// edge above it is the matrix's top_edge(), that of the strip above, or an outside_edge() beyond the band. Cells
// outside a band get the scores of real but poor paths. So no score is ever too high, and no value has to stand for
// minus infinity, which narrow cells would have no room for.

/// The `record` to pass if only the score is wanted. The compiler then drops the work of making records.
struct NoRecord {
  template <class Word>
  PAIRWAVE_STEP void operator()(int /*index*/, Word /*word*/) const {}
};

/// Longest common subsequence, by Allison and Dix's bit-parallel method. The recurrence is
///   L[i][j] = L[i-1][j-1] + 1 if the letters match, and max(L[i-1][j], L[i][j-1]) otherwise.
/// Down a column L rises by 0 or 1, so a column is a bit vector V (`rises`), whose bit i is L[i][j] - L[i-1][j]. If M
/// (`match`) marks the rows that match the next column's letter, that column is
///   V' = (V - (M & ~V)) & (V | M).
/// The subtraction moves each rise up to the first match after the rise before it. The borrow out of row i is L[i][j] -
/// L[i][j-1], so the borrow out of the strip's last row is its edge.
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
  /// From one column to the next, the score in the strip's last row changes by the sum of the edge's bits minus this.
  static constexpr int kGapCost = 0;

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

/// Edit distance, by Myers' bit-parallel method in Hyyrö's form. The recurrence is
///   D[i][j] = min(D[i-1][j-1] + (0 if the letters match, else 1), D[i-1][j] + 1, D[i][j-1] + 1).
/// Neighbouring cells differ by at most one, so bit vectors of differences describe a column. In the usual names:
///   Eq   `match`        the rows whose letter matches the column's
///   Pv   `plus`         the rows where D is one more than in the cell above
///   Mv   `minus`        the rows where D is one less than in the cell above
///   D0   `as_diagonal`  the rows where D is the same as in the diagonal neighbour
///   Ph   ~`not_grown`   the rows where D is one more than in the cell to the left
///   Mh                  the rows where D is one less than in the cell to the left; `fell_above` is Mh << 1
/// and one step is
///   D0  = (((Eq & Pv) + Pv) ^ Pv) | Eq | Mv
///   Ph  = Mv | ~(D0 | Pv)                     Mh  = Pv & D0
///   Pv' = (Mh << 1) | ~(D0 | (Ph << 1))       Mv' = (Ph << 1) & D0.
/// The carries of the addition are Mh << 1 already, so Mh is never formed or shifted. An edge's two parts are Mh and
/// ~Ph of the strip's last row. The score is minus the distance, so that higher is better in every mode.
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

  Word plus[Words];   ///< Pv.
  Word minus[Words];  ///< Mv.

  PAIRWAVE_STEP static int top_edge(const Scheme& scheme, int /*column*/, int part) {
    return part == 1 && scheme.free_target.start ? 1 : 0;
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
      // A sum XORed with both of its terms leaves the carries. They mark each row below one whose distance fell.
      const Word fell_above = add(plus[k], seeds) ^ Ops::and_not(match, plus[k]);
      const Word level = match | minus[k];
      const Word as_diagonal = fell_above | level;
      // If a word holds a single row, its carry is simply Mh. That takes two inputs instead of three, which is faster.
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

template <class Word, int Parts = 2>
struct CellEdge {
  Word part[Parts];
};

/// Affine gaps, by Gotoh's method. A gap of k letters costs open + k * extend, and the recurrence is
///   H[i][j]   = max(H[i-1][j-1] + s(i, j), E[i][j], F[i][j]), and at least 0 in local mode
///   E[i][j+1] = max(E[i][j] - extend, H[i][j] - open - extend)
///   F[i+1][j] = max(F[i][j] - extend, H[i][j] - open - extend).
/// In advance(), H is `cell`, and is kept in `score` for the next column. E, for a gap that runs along a row, is
/// `across`. F, for a gap that runs down a column, is `down`. The first term of H is `diagonal`, and the second term of
/// E and F is `opened`. An edge's two parts are H of the strip's last row, and F of the row below it.
///
/// In global mode all values are tilted (see Scheme::tilt()), which takes `extend` out of E and F. In every mode they
/// are offset by Ops::kZero, so that narrow cells can use their whole range.
///
/// A record has four flags for each row. From the highest bit down they say that H did not come from the diagonal, that
/// it did not come from F, that the next F extends a gap, and that the next E does. Ops::note_less(flags, bit, a, b)
/// sets that bit if a < b. It is called for the highest bit first, so it may shift the bits in instead.
///
/// With two gap costs, the steep one has an E and an F of its own, which are two more terms of H. Its F is the edge's
/// third part. The record gets a second word, whose flags say that H did not come from the steep F, nor from the steep
/// E, and that the next of each extends a gap.
///
/// A `Lowered` strip keeps `opened` in place of H, in `score` and in its edges. To make up for that, `column` must add
/// Scheme::lift() to every score. On a GPU this saves a copy of each cell, and few scores are then negative.
template <class CellOps, int Rows, bool Local, int GapCosts = 1, bool Lowered = false>
struct Gotoh {
  using Ops = CellOps;
  using Word = typename Ops::Word;
  static constexpr bool kBitParallel = false;
  static constexpr bool kLocal = Local;
  static constexpr bool kLowered = Lowered;
  static constexpr int kWords = Rows;
  static constexpr int kRows = Rows;
  static constexpr int kEdgeParts = 1 + GapCosts;
  static constexpr int kRecordWords = GapCosts;

  using Edge = CellEdge<Word, kEdgeParts>;
  struct Costs {
    PAIRWAVE_STEP explicit Costs(const Scheme& scheme)
        : open(Ops::all(scheme.gap_open + (Local ? scheme.gap_extend : 0))),
          extend(Ops::all(scheme.gap_extend)),
          steep_open(Ops::all(first_steep_letter(scheme))),
          steep_extend(Ops::all(scheme.steep_extend - scheme.tilt())) {}
    Word open;
    Word extend;
    Word steep_open;
    Word steep_extend;
  };

  Word score[Rows];              ///< H in the column that was computed last.
  Word across[GapCosts * Rows];  ///< E in the next column. The steep ones follow the others.
  Word corner;                   ///< H above the strip's first row, in the same column as `score`.
  Word best;                     ///< Local only: the highest score so far.

  PAIRWAVE_STEP static int top_edge(const Scheme& scheme, int column, int part) {
    return held(scheme, scheme.top_score(column + 1) + (column + 1) * scheme.tilt(), part);
  }
  PAIRWAVE_STEP static int outside_edge(const Scheme& scheme, int part) {
    return held(scheme, -2 * scheme.gap_open, part);
  }
  /// The true score of a cell, from what a lane holds for it.
  PAIRWAVE_STEP static int untilted(const Scheme& scheme, int value, int row, int column) {
    return value + lift(scheme) - Ops::kZero - (row + column) * scheme.tilt();
  }
  /// What `column` must add to a tilted score.
  PAIRWAVE_STEP static int lift(const Scheme& scheme) { return Lowered ? scheme.lift() : 0; }

  PAIRWAVE_STEP void outside(const Scheme& scheme) {
    corner = Ops::all(outside_edge(scheme, 0));
    best = Ops::all(Ops::kZero);
    PAIRWAVE_UNROLL
    for (int k = 0; k < Rows; ++k) {
      score[k] = corner;
      across[k] = Ops::all(outside_edge(scheme, 1));
      if constexpr (kSteep) across[Rows + k] = Ops::all(outside_edge(scheme, 2));
    }
  }

  template <class FirstRow>
  PAIRWAVE_STEP void left_border(const Scheme& scheme, FirstRow first_row) {
    outside(scheme);
    if constexpr (!Local) {
      // From one row to the next, a tilted border changes by the same amount, or by the better of two.
      const bool free = scheme.starts_in_left_column();
      const int start = free ? 0 : -scheme.gap_open;
      const int slope = free ? scheme.tilt() : 0;
      const int steep_start = free ? 0 : -scheme.steep_open;
      const int steep_slope = free ? slope : scheme.tilt() - scheme.steep_extend;
      const auto border = [&](int offset) {
        return Ops::per_lane([&](int lane) {
          const int row = first_row(lane) + offset;
          int tilted = start + row * slope;
          if constexpr (kSteep) tilted = greater<int64_t>(tilted, steep_start + int64_t{row} * steep_slope);
          return held(scheme, row > 0 ? tilted : 0, 0);
        });
      };
      corner = border(0);
      PAIRWAVE_UNROLL
      for (int k = 0; k < Rows; ++k) {
        score[k] = border(k + 1);
        across[k] = Ops::subtract(score[k], Ops::all(scheme.gap_open - lift(scheme)));
        if constexpr (kSteep) across[Rows + k] = Ops::subtract(score[k], Ops::all(first_steep_letter(scheme)));
      }
    }
  }

  template <class Column, class Record>
  PAIRWAVE_STEP void advance(const Costs& costs, Column column, Edge& edge, Record record) {
    Word diagonal = Ops::add(corner, column(0));
    Word down = edge.part[1];
    Word flags = Ops::all(0);
    [[maybe_unused]] Word steep_down = edge.part[GapCosts];
    [[maybe_unused]] Word steep_flags = flags;
    [[maybe_unused]] Word above = flags;
    corner = edge.part[0];
    PAIRWAVE_UNROLL
    for (int k = 0; k < Rows; ++k) {
      const int bit = 4 * (Rows - 1 - k);
      Word cell = Ops::max3(diagonal, across[k], down);
      if constexpr (kSteep) {
        Word& steep_across = across[Rows + k];
        cell = Ops::max3(cell, steep_across, steep_down);
        steep_flags =
            Ops::note_less(Ops::note_less(steep_flags, bit + 3, steep_down, cell), bit + 2, steep_across, cell);
        const Word fresh = Ops::subtract(cell, costs.steep_open);
        steep_across = Ops::subtract_max(steep_across, costs.steep_extend, fresh);
        steep_down = Ops::subtract_max(steep_down, costs.steep_extend, fresh);
        steep_flags = Ops::note_less(Ops::note_less(steep_flags, bit + 1, fresh, steep_down), bit, fresh, steep_across);
      }
      // An insertion next to a deletion scores the same in either order. If no traceback is wanted, one order is
      // enough, so a gap is not opened from F. That shortens the chain of instructions from one row to the next.
      const Word opened = Ops::subtract(kNeverTraced ? Ops::max_or_zero(diagonal, across[k]) : cell, costs.open);
      flags = Ops::note_less(Ops::note_less(flags, bit + 3, diagonal, cell), bit + 2, down, cell);
      if constexpr (Local) {
        // E is kept at zero or more. That keeps H there too, without a fourth term in its maximum.
        across[k] = Ops::max_or_zero(Ops::subtract(across[k], costs.extend), opened);
        down = Ops::subtract_max(down, costs.extend, opened);
        if (k % 2 == 1) best = Ops::max3(best, above, cell);
        above = cell;
      } else {
        across[k] = Ops::subtract_max(cell, costs.open, across[k]);
        down = Ops::subtract_max(cell, costs.open, down);
      }
      flags = Ops::note_less(Ops::note_less(flags, bit + 1, opened, down), bit, opened, across[k]);
      if (k + 1 < Rows) diagonal = Ops::add(score[k], column(k + 1));
      score[k] = Lowered ? opened : cell;
    }
    edge.part[0] = score[Rows - 1];
    edge.part[1] = down;
    record(0, flags);
    if constexpr (kSteep) {
      edge.part[2] = steep_down;
      record(1, steep_flags);
    }
  }

  template <class Read>
  PAIRWAVE_PORTABLE static Moves decode(Read read, int row, bool /*equal*/) {
    const auto flags = static_cast<uint32_t>(read(0)) >> 4 * (Rows - 1 - row);
    Moves moves = {(flags & 8) == 0, (flags & 4) == 0, (flags & 2) != 0, (flags & 1) != 0};
    if constexpr (kSteep) {
      const auto steep = static_cast<uint32_t>(read(1)) >> 4 * (Rows - 1 - row);
      moves.up = moves.up || (steep & 8) == 0;
      moves.steep = (steep & (moves.up ? 8 : 4)) == 0;
      moves.stay_steep_up = (steep & 2) != 0;
      moves.stay_steep_left = (steep & 1) != 0;
    }
    return moves;
  }

 private:
  static_assert(Rows % 2 == 0 && !(Lowered && GapCosts == 2));
  static constexpr bool kNeverTraced = Local && sizeof(typename Ops::Lane) == 1;
  static constexpr bool kSteep = GapCosts == 2;

  PAIRWAVE_STEP static int first_steep_letter(const Scheme& scheme) {
    return scheme.steep_open + scheme.steep_extend - scheme.tilt();
  }
  /// What a lane holds for a border cell with this tilted score: H for part 0, and otherwise a gap opened from it.
  PAIRWAVE_STEP static int held(const Scheme& scheme, int tilted, int part) {
    if (part == 0) return Ops::kZero + (Local ? 0 : tilted) - lift(scheme);
    return Local ? Ops::kZero : Ops::kZero + tilted - (part == 2 ? first_steep_letter(scheme) : scheme.gap_open);
  }
};

/// Readies a strip for a sweep from column `first`. That is the matrix's left border, unless a band cuts it off.
template <class Strip, class FirstRow>
PAIRWAVE_STEP void start_at(int first, const Scheme& scheme, Strip& strip, FirstRow first_row) {
  if (first == 0) {
    strip.left_border(scheme, first_row);
  } else {
    strip.outside(scheme);
  }
}

/// The edge of a column that no strip has reached: the matrix's top edge, or one from outside the band.
template <class Strip>
PAIRWAVE_STEP int fresh_edge(const Scheme& scheme, bool top, int column, int part) {
  return top ? Strip::top_edge(scheme, column, part) : Strip::outside_edge(scheme, part);
}

/// Offers the cells of a matrix's last row in which an alignment may end. edge(column, part) gives the edge that the
/// last strip to cross that column left there. The threads of a team can share an affine row, each as one of its lanes.
template <class Strip, class EdgeAt>
PAIRWAVE_STEP void offer_last_row(const Scheme& scheme, int m, int n, int first_column, EdgeAt edge, Outcome& outcome,
                                  int lane = 0, int lanes = 1) {
  if constexpr (Strip::kBitParallel) {
    // The edges are differences, so they are summed from column 0. In a band, those left of the last strip belong to
    // earlier strips. They form a staircase from the origin, whose vertical steps cost as much as the left border.
    int score = scheme.left_score(m);
    for (int column = 0; column < n; ++column) {
      score -= Strip::kGapCost;
      for (int part = 0; part < Strip::kEdgeParts; ++part) score += edge(column, part);
      if (scheme.free_target.end || column == n - 1) outcome.offer(score, m, column + 1);
    }
  } else if constexpr (!Strip::kLocal) {
    for (int column = (scheme.free_target.end ? first_column : greater(0, n - 1)) + lane; column < n; column += lanes) {
      outcome.offer(Strip::untilted(scheme, edge(column, 0), m, column + 1), m, column + 1);
    }
  }
}

/// Looks up a cell's Moves in the records of consecutive strips. Each kernel stores records in the order in which it
/// makes them, and describes that layout by the strides. A step is one call of advance() by all lanes.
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
