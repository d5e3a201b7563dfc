#pragma once

#include "kernels/support/portable.hpp"

namespace pairwave {

enum class Op : uint8_t { match, mismatch, insertion, deletion };

/// One run of a CIGAR: an operation, and how often it repeats.
class Run {
 public:
  Run() = default;
  PAIRWAVE_PORTABLE Run(Op op, int length) : bits_(static_cast<uint32_t>(length) << 2 | static_cast<uint32_t>(op)) {}

  [[nodiscard]] PAIRWAVE_PORTABLE Op op() const { return static_cast<Op>(bits_ & 3); }
  [[nodiscard]] PAIRWAVE_PORTABLE int length() const { return static_cast<int>(bits_ >> 2); }
  [[nodiscard]] PAIRWAVE_PORTABLE bool gap() const { return op() >= Op::insertion; }
  [[nodiscard]] char letter() const { return "=XID"[bits_ & 3]; }
  bool operator==(const Run&) const = default;

 private:
  uint32_t bits_;
};

/// An alignment's extent and counts. Starts count from zero, and ends are exclusive. If a CIGAR was asked for, it is
/// the `run_count` runs from `first_run` on, in an array that many alignments share.
struct Alignment {
  int query_start = 0;
  int query_end = 0;
  int target_start = 0;
  int target_end = 0;
  int matches = 0;
  int mismatches = 0;
  int gap_opens = 0;
  int gap_columns = 0;
  uint64_t first_run = 0;
  int run_count = 0;
  bool selected = true;  ///< Whether it passes Selection::keeps().

  [[nodiscard]] PAIRWAVE_PORTABLE int64_t distance() const { return int64_t{mismatches} + gap_columns; }
  [[nodiscard]] PAIRWAVE_PORTABLE int64_t columns() const { return matches + distance(); }
  [[nodiscard]] PAIRWAVE_PORTABLE bool pairs_letters() const { return matches + mismatches > 0; }
};

}  // namespace pairwave
