#pragma once

#include <span>

#include "kernels/cpu/teamwork.hpp"
#include "kernels/cpu/vector_kernels.hpp"
#include "kernels/model/band.hpp"

namespace pairwave::cpu {

/// Sweeps the strips of one long matrix. Several threads can share it. They take strips in order, and each follows the
/// thread above it at a distance, reading the edges that that thread has finished.
///
/// What depends on the recurrence and on the instruction set is left to a StripSweeper, so this is compiled only once.
class Sweeper {
 public:
  struct Sizes {
    int lanes;
    int strip_rows;  ///< Of all lanes together.
    int edge_parts;
    size_t edge_bytes;    ///< For each column.
    size_t record_bytes;  ///< For each step.
    size_t snapshot_bytes;
  };

  Sweeper(const Sizes& sizes, const Scheme& scheme, const Pair& pair, const Threads* helpers, Workspace& workspace);
  Sweeper(const Sweeper&) = delete;
  Sweeper& operator=(const Sweeper&) = delete;
  virtual ~Sweeper() = default;

  [[nodiscard]] const Sizes& sizes() const { return sizes_; }
  [[nodiscard]] const Scheme& scheme() const { return scheme_; }
  [[nodiscard]] const Pair& pair() const { return pair_; }
  /// The caller may change it between two sweeps.
  [[nodiscard]] Tiling& tiling() { return tiling_; }
  [[nodiscard]] const Tiling& tiling() const { return tiling_; }
  /// The edge below the last strip that was swept, which the next one starts from.
  [[nodiscard]] uint8_t* edges(int column = 0) const { return edges_ + sizes_.edge_bytes * column; }
  /// Of one strip.
  [[nodiscard]] size_t record_bytes() const { return (tiling_.steps(sizes_.lanes) - skipped_) * sizes_.record_bytes; }
  [[nodiscard]] bool has_helpers() const { return team_.has_helpers(); }
  [[nodiscard]] int threads() const;

  /// Sweeps the strips [first, last), and offers their ends to the outcome. With `record`, it keeps their records.
  void sweep(int first, int last, bool record, Outcome& outcome);
  /// Walks through the records of the last sweep, which began at strip `first`.
  virtual void walk_records(int first, Walk& walk) const = 0;
  /// Offers the ends that the last strip has left in the edges.
  virtual void offer_last_row(Outcome& outcome) const = 0;

  /// Makes the next sweep leave a snapshot before each stretch of columns. A stretch's records take about `bytes`.
  void take_snapshots(size_t bytes);
  /// Makes the next sweep of strip s start at the last snapshot before `column`. `top` is the edge above the strip.
  void resume_before(int s, int column, std::span<const uint8_t> top);
  void drop_snapshots() { skipped_ = stretch_ = 0; }

 protected:
  /// One strip, for one thread.
  struct Turn {
    int strip;
    Scratch& profile;
    const Progress* above;  ///< These two are null if no other thread matters.
    Progress* own;
    std::byte* records;  ///< Null if none are kept.
    Outcome& outcome;
  };
  virtual void sweep_strip(const Turn& turn) = 0;

  [[nodiscard]] bool stopped() const { return workspace_.stop.stop_requested(); }
  [[nodiscard]] const std::byte* records() const { return records_; }
  /// The columns at the start of a strip that a sweep leaves out.
  [[nodiscard]] int skipped() const { return skipped_; }
  /// The column at which a sweep of strip s resumes, or zero if it starts afresh.
  [[nodiscard]] int resumed_at(int s) const { return skipped_ > 0 ? tiling_.first(s) + skipped_ : 0; }
  /// The place of the snapshot after so many columns of a strip, or null if none belongs there.
  [[nodiscard]] std::byte* snapshot_after(int columns) const {
    return stretch_ > 0 && columns % stretch_ == 0 ? snapshots_ + columns / stretch_ * sizes_.snapshot_bytes : nullptr;
  }

 private:
  Sizes sizes_;
  const Scheme& scheme_;
  Pair pair_;
  Tiling tiling_;
  Team team_;
  Workspace& workspace_;
  uint8_t* edges_;
  std::byte* records_ = nullptr;
  int skipped_ = 0;
  int stretch_ = 0;  ///< The columns from one snapshot to the next, or zero.
  std::byte* snapshots_ = nullptr;
};

}  // namespace pairwave::cpu
