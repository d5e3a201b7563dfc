// An upper bound on the local score, for under half of its work. It is included after recurrences-inl.h, which says
// what a strip is.

/// Gotoh's local recurrence, relaxed: the `Block` cells of a column that make a block share one E and one F. With
/// `open` for a gap's first letter, a block is
///   D[u] = H[u-1] of the column before + s(u)        opened = max(max D - open, 0)
///   H[u] = max(D[u], opened, E, F)
///   E    = max(E - extend, opened, F - open)         for the same block in the next column
///   F    = max(F - Block * extend, opened)           for the block below.
///
/// No H is below Gotoh's. An insertion next to a deletion scores the same in either order, so take a best path that
/// never goes down right after going across. By induction along it, each of its steps is open here at no higher cost:
///   - A diagonal step is in D.
///   - A gap down starts after a diagonal step, so it is worth at most `opened` in the rest of that block. It enters
///     each later block with at most F, and has paid for `Block` letters when it leaves.
///   - A gap across starts after a diagonal step or a gap down, which `opened` and F - open cover. It stays in its
///     block, and pays `extend` in each column, as E does.
/// A best path ends in a diagonal step, so the highest D is at least its score.
template <class CellOps, int Rows, int Block>
struct Relaxed {
  using Ops = CellOps;
  using Word = typename Ops::Word;
  static constexpr bool kBitParallel = false;
  static constexpr bool kLocal = true;
  static constexpr bool kLowered = false;
  static constexpr int kWords = Rows;
  static constexpr int kRows = Rows;
  static constexpr int kEdgeParts = 2;
  static constexpr int kRecordWords = 0;
  static constexpr int kBlocks = (Rows + Block - 1) / Block;

  using Edge = CellEdge<Word>;
  struct Costs {
    PAIRWAVE_STEP explicit Costs(const Scheme& scheme)
        : open(Ops::all(scheme.gap_cost(1))),
          extend(Ops::all(scheme.gap_extend)),
          through_block(through(scheme, Block)),
          through_rest(through(scheme, Rows % Block)) {}
    /// It must fit in 8 bits, and a lower cost keeps the bound.
    PAIRWAVE_STEP static Word through(const Scheme& scheme, int rows) {
      return Ops::all(lesser<int>(rows * scheme.gap_extend, INT8_MAX));
    }
    Word open;
    Word extend;
    Word through_block;
    Word through_rest;  ///< The last block may be short.
  };

  Word score[Rows];
  Word across[kBlocks];
  Word corner;
  Word best;

  PAIRWAVE_STEP static int top_edge(const Scheme& /*scheme*/, int /*column*/, int /*part*/) { return Ops::kZero; }
  PAIRWAVE_STEP static int outside_edge(const Scheme& /*scheme*/, int /*part*/) { return Ops::kZero; }
  PAIRWAVE_STEP static int lift(const Scheme& /*scheme*/) { return 0; }

  PAIRWAVE_STEP void outside(const Scheme& /*scheme*/) {
    corner = best = Ops::all(Ops::kZero);
    PAIRWAVE_UNROLL
    for (int k = 0; k < Rows; ++k) score[k] = corner;
    PAIRWAVE_UNROLL
    for (int k = 0; k < kBlocks; ++k) across[k] = corner;
  }

  template <class FirstRow>
  PAIRWAVE_STEP void left_border(const Scheme& scheme, FirstRow /*first_row*/) {
    outside(scheme);
  }

  template <class Column>
  PAIRWAVE_STEP void advance(const Costs& costs, Column column, Edge& edge, NoRecord /*record*/) {
    // From the bottom up, each D can take the place of the H beside it.
    PAIRWAVE_UNROLL
    for (int k = Rows - 1; k > 0; --k) score[k] = Ops::add(score[k - 1], column(k));
    score[0] = Ops::add(corner, column(0));
    corner = edge.part[0];
    Word down = edge.part[1];
    finish_from<0>(costs, down);
    edge.part[0] = score[Rows - 1];
    edge.part[1] = down;
  }

 private:
  static_assert(Rows % 4 == 0 && (Block == 4 || Block == 8));

  /// Turns D into H in the block that starts in this row, and then in those below.
  template <int First>
  PAIRWAVE_STEP void finish_from(const Costs& costs, Word& down) {
    constexpr int kSize = Rows - First < Block ? Rows - First : Block;
    Word highest = Ops::max3(score[First], score[First + 1], score[First + 2]);
    if constexpr (kSize == 4) highest = Ops::max(highest, score[First + 3]);
    if constexpr (kSize == 8) {
      highest = Ops::max3(highest, Ops::max(score[First + 3], score[First + 4]),
                          Ops::max3(score[First + 5], score[First + 6], score[First + 7]));
    }

    Word& gap = across[First / Block];
    const Word opened = Ops::subtract_or_zero(highest, costs.open);
    const Word least = Ops::max3(gap, down, opened);
    PAIRWAVE_UNROLL
    for (int k = 0; k < kSize; ++k) score[First + k] = Ops::max(score[First + k], least);
    gap = Ops::subtract_max(down, costs.open, Ops::subtract_max(gap, costs.extend, opened));
    down = Ops::subtract_max(down, kSize == Block ? costs.through_block : costs.through_rest, opened);
    best = Ops::max(best, highest);
    if constexpr (First + Block < Rows) finish_from<First + Block>(costs, down);
  }
};
