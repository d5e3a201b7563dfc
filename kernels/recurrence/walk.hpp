// The traceback, for every mode and device. A pair often has several optimal alignments, and the tie rule says which
// one is reported: it ends in the cell that Outcome picks, and from there goes back in the order that Moves gives. All
// kernels share this code, so they all report the same alignment.
#pragma once

#include "kernels/model/selection.hpp"
#include "kernels/recurrence/moves.hpp"
#include "kernels/support/words.hpp"

namespace pairwave {

/// A walk from an alignment's end back to its start, which collects the CIGAR. It can pause at the top of a strip,
/// while the records of the strips above are recomputed.
class Walk {
 public:
  Walk() = default;
  /// `runs` has room for max_runs(). Without it the walk only counts, which needs_runs() may forbid.
  PAIRWAVE_PORTABLE Walk(const Outcome& outcome, Run* runs)
      : runs_(runs),
        end_row_(outcome.end_row()),
        end_column_(outcome.end_column()),
        row_(end_row_),
        column_(end_column_),
        score_(outcome.wanted) {}

  PAIRWAVE_PORTABLE static size_t max_runs(const Pair& pair) { return static_cast<size_t>(pair.m) + pair.n + 1; }
  PAIRWAVE_PORTABLE static bool needs_runs(const Scheme& scheme) {
    return scheme.mode == Mode::edit && scheme.free_target.end && !scheme.swapped;
  }

  [[nodiscard]] PAIRWAVE_PORTABLE int row() const { return row_; }
  [[nodiscard]] PAIRWAVE_PORTABLE int column() const { return column_; }
  [[nodiscard]] PAIRWAVE_PORTABLE int score() const { return score_; }
  [[nodiscard]] PAIRWAVE_PORTABLE bool arrived() const { return arrived_ || row_ == 0 || column_ == 0; }

  /// Walks until it arrives or reaches `top_row` or `left_column`. moves_at(row, column, equal, score) gives a cell's
  /// Moves.
  template <class MovesAt>
  PAIRWAVE_PORTABLE void advance(const Scheme& scheme, const Pair& pair, int top_row, const MovesAt& moves_at,
                                 int left_column = 0) {
    Walk walk = *this;  // A copy that no store can alias stays in registers.
    while (walk.row_ > top_row && walk.column_ > left_column && !walk.arrived())
      walk.step(scheme, pair, top_row, moves_at);
    *this = walk;
  }

  /// Goes on for as long as that needs no Moves.
  PAIRWAVE_PORTABLE void skip_matches(const Scheme& scheme, const Pair& pair) {
    while (!arrived() && follows_matches(scheme) && pair.equal(scheme, row_, column_)) follow_matches(scheme, pair, 0);
  }

  /// Completes a walk that has arrived. The runs are then in forward order, for the caller's query and target.
  PAIRWAVE_PORTABLE Alignment finish(const Scheme& scheme, const Pair& pair, const Selection& selection) {
    if (!scheme.starts_in_left_column() && row_ > 0 && column_ == 0) go(Op::insertion, row_);
    if (!scheme.starts_in_top_row() && column_ > 0 && row_ == 0) go(Op::deletion, column_);
    flush();
    for (int a = 0, b = stored() - 1; a < b; ++a, --b) {
      const Run run = runs_[a];
      runs_[a] = runs_[b];
      runs_[b] = run;
    }
    if (needs_runs(scheme)) prefer_mismatches(scheme, pair);

    Alignment alignment = count();
    if (count_ > 0 && scheme.swapped) {
      swap_gaps();
      set_extent(alignment, column_, end_column_, row_, end_row_);
    } else if (count_ > 0) {
      set_extent(alignment, row_, end_row_, column_, end_column_);
    }
    alignment.selected = selection.keeps(scheme.swapped ? pair.n : pair.m, scheme.swapped ? pair.m : pair.n, alignment);
    return alignment;
  }

 private:
  struct Counts {
    int matches = 0;
    int mismatches = 0;
    int gap_opens = 0;
    int gap_columns = 0;

    PAIRWAVE_PORTABLE void add(Run run) {
      matches += run.op() == Op::match ? run.length() : 0;
      mismatches += run.op() == Op::mismatch ? run.length() : 0;
      gap_opens += run.gap() ? 1 : 0;
      gap_columns += run.gap() ? run.length() : 0;
    }
  };

  template <class MovesAt>
  PAIRWAVE_PORTABLE void step(const Scheme& scheme, const Pair& pair, int top_row, const MovesAt& moves_at) {
    const bool equal = pair.equal(scheme, row_, column_);
    if (equal && follows_matches(scheme)) return follow_matches(scheme, pair, top_row);
    const int open = steep_ ? scheme.steep_open : scheme.gap_open;
    const Moves moves = moves_at(row_, column_, equal, score_ + (in_gap_ ? open : 0));
    if (in_gap_ && !moves.stays(op_ == Op::insertion, steep_)) {
      in_gap_ = false;
      score_ += open;
    }
    if (in_gap_) {
      score_ += steep_ ? scheme.steep_extend : scheme.gap_extend;
      go(op_, 1);
    } else if (scheme.local() && score_ == 0) {
      arrived_ = true;
    } else if (moves.diagonal) {
      score_ -= pair.substitution(scheme, row_, column_);
      go(equal ? Op::match : Op::mismatch, 1);
    } else {
      in_gap_ = true;
      steep_ = moves.steep;
      score_ += steep_ ? scheme.steep_extend : scheme.gap_extend;
      go(moves.up ? Op::insertion : Op::deletion, 1);
    }
  }

  /// If all matches score the same and nothing scores more, a diagonal step over equal letters is always optimal. So a
  /// run of matches is followed by comparing letters, without reading any record.
  [[nodiscard]] PAIRWAVE_PORTABLE bool follows_matches(const Scheme& scheme) const {
    return !in_gap_ && scheme.uniform && !(scheme.local() && score_ == 0);
  }
  PAIRWAVE_PORTABLE void follow_matches(const Scheme& scheme, const Pair& pair, int top_row) {
    int most = lesser(row_ - greater(top_row, 0), column_);
    if (scheme.local()) most = lesser(most, greater(1, score_ / scheme.best_score));
    const int length = count_matches(scheme, pair, most);
    score_ -= length * scheme.best_score;
    go(Op::match, length);
  }

#ifdef __CUDA_ARCH__
  /// Counts up to `most` matches, of which the first is known. A GPU looks at a few, all at once, because the walks of
  /// a warp wait for each other and each load takes long.
  [[nodiscard]] PAIRWAVE_PORTABLE int count_matches(const Scheme& scheme, const Pair& pair, int most) const {
    constexpr int kAtOnce = 8;
    int length = lesser(most, kAtOnce);
    PAIRWAVE_UNROLL
    for (int k = kAtOnce - 1; k > 0; --k) {
      const int back = lesser(k, most - 1);
      if (!pair.equal(scheme, row_ - back, column_ - back)) length = back;
    }
    return length;
  }
#else
  [[nodiscard]] PAIRWAVE_PORTABLE int count_matches(const Scheme& scheme, const Pair& pair, int most) const {
    int length = 1;
    if (scheme.literal && !scheme.tokens)
      length += equal_before(pair.rows + row_ - 1, pair.columns + column_ - 1, most - 1);
    while (length < most && pair.equal(scheme, row_ - length, column_ - length)) ++length;
    return length;
  }

  /// Counts equal bytes backwards from these two places, in whole words, so it may stop a few short of `most`.
  static int equal_before(const uint8_t* a, const uint8_t* b, int most) {
    const auto word = [=](int back) { return unequal_bits(a - back, b - back); };
    int count = 0;
    while (count + 32 <= most && (word(count + 8) | word(count + 16) | word(count + 24) | word(count + 32)) == 0) {
      count += 32;
    }
    for (; count + 8 <= most; count += 8) {
      if (const uint64_t bits = word(count + 8); bits != 0) return count + __builtin_clzll(bits) / 8;
    }
    return count;
  }
#endif

  PAIRWAVE_PORTABLE void go(Op op, int length) {
    if (op != Op::deletion) row_ -= length;
    if (op != Op::insertion) column_ -= length;
    push(op, length);
  }

  PAIRWAVE_PORTABLE void push(Op op, int length) {
    if (op != op_) flush();
    op_ = op;
    length_ += length;
  }

  PAIRWAVE_PORTABLE void flush() {
    if (length_ == 0) return;
    if (runs_ != nullptr) {
      runs_[count_] = Run(op_, length_);
    } else {
      unstored_.add(Run(op_, length_));
    }
    ++count_;
    length_ = 0;
  }
  [[nodiscard]] PAIRWAVE_PORTABLE int stored() const { return runs_ != nullptr ? count_ : 0; }

  /// When a query is searched for in a target, an insertion near its end often costs the same as a mismatch. This turns
  /// the columns of the last insertion into diagonal steps for as long as the distance stays the same, so that a wrong
  /// letter at the end of a primer shows as X and not as I.
  PAIRWAVE_PORTABLE void prefer_mismatches(const Scheme& scheme, const Pair& pair) {
    while (end_column_ < pair.n) {
      int gap = count_ - 1;
      int letters = 1;
      int surplus = 1;
      for (; gap >= 0 && !runs_[gap].gap(); --gap) {
        letters += runs_[gap].length();
        surplus += runs_[gap].op() == Op::mismatch ? runs_[gap].length() : 0;
      }
      if (gap < 0 || runs_[gap].op() != Op::insertion) return;
      for (int k = 0; k < letters; ++k) surplus -= pair.equal(scheme, end_row_ - k, end_column_ + 1 - k) ? 0 : 1;
      if (surplus != 0) return;

      ++end_column_;
      const int shortened = runs_[gap].length() - 1;
      count_ = greater(gap - 1, 0);
      if (gap > 0) push(runs_[gap - 1].op(), runs_[gap - 1].length());
      if (shortened > 0) push(Op::insertion, shortened);
      for (int k = letters - 1; k >= 0; --k) {
        push(pair.equal(scheme, end_row_ - k, end_column_ - k) ? Op::match : Op::mismatch, 1);
      }
      flush();
    }
  }

  [[nodiscard]] PAIRWAVE_PORTABLE Alignment count() const {
    Counts counts = unstored_;
    for (int k = 0; k < stored(); ++k) counts.add(runs_[k]);
    return {.matches = counts.matches,
            .mismatches = counts.mismatches,
            .gap_opens = counts.gap_opens,
            .gap_columns = counts.gap_columns,
            .run_count = count_};
  }

  PAIRWAVE_PORTABLE void swap_gaps() {
    for (int k = 0; k < stored(); ++k) {
      const Run run = runs_[k];
      if (run.gap()) runs_[k] = Run(run.op() == Op::insertion ? Op::deletion : Op::insertion, run.length());
    }
  }

  PAIRWAVE_PORTABLE static void set_extent(Alignment& alignment, int query_start, int query_end, int target_start,
                                           int target_end) {
    alignment.query_start = query_start;
    alignment.query_end = query_end;
    alignment.target_start = target_start;
    alignment.target_end = target_end;
  }

  Run* runs_ = nullptr;
  int count_ = 0;
  Counts unstored_;
  Op op_ = Op::match;  ///< The operation and length of the run that is not yet in runs_.
  int length_ = 0;
  int end_row_ = 0;
  int end_column_ = 0;
  int row_ = 0;
  int column_ = 0;
  int score_ = 0;  ///< The score of the part of the alignment that is still to be walked.
  bool in_gap_ = false;
  bool steep_ = false;  ///< That gap pays the steep cost.
  bool arrived_ = false;
};

}  // namespace pairwave
