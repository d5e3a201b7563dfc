// Traces a pair whose records do not fit in memory. A first pass saves the edges above a few strips, as checkpoints.
// Then the pieces between checkpoints are filled again with records, from the last to the first, and the walk crosses
// each in turn. A piece that is still too large is split in the same way.
//
// Hirschberg's method would also save memory, but it may find another of several optimal alignments. This finds the
// same one as a traceback through the whole matrix.
#pragma once

#include <algorithm>
#include <vector>

#include "kernels/model/band.hpp"

namespace pairwave {

/// The checkpoints above the pieces of the strips [first, last), within about `budget` bytes. The matrix has:
///   tiling(), record_bytes(), checkpoint_bytes()   the geometry, and what one strip's records and edge take
///   fill(first, last), fill_and_walk(first, last)  sweep strips, without or with records
///   save(strip), restore(strip, checkpoint)        the edge on top of a strip
///   walk()                                         the state of the walk
template <class Matrix>
class Pieces {
 public:
  Pieces(Matrix& matrix, int first, int last, size_t budget)
      : matrix_(matrix), first_(first), last_(last), budget_(budget) {
    // Half of the budget is for records. Each level of checkpoints takes a third of the other half.
    const size_t strips_at_once = std::max<size_t>(1, budget / 2 / matrix.record_bytes());
    const size_t affordable = std::max<size_t>(2, budget / 6 / matrix.checkpoint_bytes());
    step_ =
        static_cast<int>(clamped<size_t>(divide_up<size_t>(last - first, affordable), strips_at_once, INT32_MAX / 2));
  }

  [[nodiscard]] bool single() const { return step_ >= last_ - first_; }

  /// Saves the checkpoints. fill(first, last) sweeps the strips of a piece, and returns whether to go on.
  template <class Fill>
  void save(Fill fill) {
    for (int start = first_; start < last_; start += step_) {
      checkpoints_.push_back(matrix_.save(start));
      if (!fill(start, std::min(start + step_, last_))) return;
    }
  }

  /// Crosses the pieces from the last to the first.
  void walk();

 private:
  Matrix& matrix_;
  int first_;
  int last_;
  size_t budget_;
  int step_ = 0;
  std::vector<decltype(std::declval<Matrix&>().save(0))> checkpoints_;
};

/// Walks through the strips [first, last), whose top edge is in place.
template <class Matrix>
void walk_in_pieces(Matrix& matrix, int first, int last, size_t budget) {  // NOLINT(misc-no-recursion)
  Pieces<Matrix> pieces(matrix, first, last, budget);
  if (pieces.single()) return matrix.fill_and_walk(first, last);
  pieces.save([&](int start, int end) {
    if (end < last) matrix.fill(start, end);
    return true;
  });
  pieces.walk();
}

template <class Matrix>
void Pieces<Matrix>::walk() {  // NOLINT(misc-no-recursion)
  while (!checkpoints_.empty() && !matrix_.walk().arrived()) {
    const int start = first_ + static_cast<int>(checkpoints_.size() - 1) * step_;
    matrix_.restore(start, checkpoints_.back());
    checkpoints_.pop_back();
    if (matrix_.walk().row() > matrix_.tiling().first_row(start)) {
      walk_in_pieces(matrix_, start, std::min(start + step_, last_), budget_);
    }
  }
}

}  // namespace pairwave
