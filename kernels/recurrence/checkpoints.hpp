// Traces a pair whose records do not fit in memory. A first pass saves the edges above a few strips, as checkpoints.
// Then the pieces between checkpoints are filled again with records, from the last to the first, and the walk crosses
// each in turn. A piece that is still too large is split in the same way.
//
// Hirschberg's method would also save memory, but it may find another of several optimal alignments. This finds the
// same one as a traceback through the whole matrix.
#pragma once

#include <algorithm>
#include <vector>

#include "kernels/band.hpp"

namespace pairwave {

/// Walks through the strips [first, last), whose top edge is in place, within about `budget` bytes. The matrix has:
///   tiling(), record_bytes(), checkpoint_bytes()   the geometry, and what one strip's records and edge take
///   fill(first, last), fill_and_walk(first, last)  sweep strips, without or with records
///   save(strip), restore(strip, checkpoint)        the edge on top of a strip
///   walk()                                         the state of the walk
template <class Matrix>
void walk_in_pieces(Matrix& matrix, int first, int last, size_t budget) {  // NOLINT(misc-no-recursion)
  const auto strips = static_cast<size_t>(last - first);
  // Half of the budget is for records. Each level of checkpoints takes a third of the other half.
  const size_t strips_at_once = std::max<size_t>(1, budget / 2 / matrix.record_bytes());
  if (strips <= strips_at_once) {
    matrix.fill_and_walk(first, last);
    return;
  }
  const size_t affordable = std::max<size_t>(2, budget / 6 / matrix.checkpoint_bytes());
  const auto step = static_cast<int>(std::max(strips_at_once, divide_up(strips, affordable)));

  std::vector<decltype(matrix.save(0))> checkpoints;
  for (int start = first; start < last; start += step) {
    checkpoints.push_back(matrix.save(start));
    if (start + step < last) matrix.fill(start, start + step);
  }
  while (!checkpoints.empty() && !matrix.walk().arrived()) {
    const int start = first + static_cast<int>(checkpoints.size() - 1) * step;
    matrix.restore(start, checkpoints.back());
    checkpoints.pop_back();
    if (matrix.walk().row() > matrix.tiling().first_row(start)) {
      walk_in_pieces(matrix, start, std::min(start + step, last), budget);
    }
  }
}

}  // namespace pairwave
