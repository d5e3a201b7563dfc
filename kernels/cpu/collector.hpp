#pragma once

#include <atomic>
#include <mutex>
#include <queue>

#include "kernels/backend/dispatcher.hpp"

namespace pairwave::cpu {

/// A pair, by its places in the grid's lists.
struct Place {
  uint32_t column;
  uint32_t row;
  auto operator<=>(const Place&) const = default;
};

struct IndexRange {
  uint32_t first = 0;
  uint32_t count = 0;
};

/// Gathers a grid's hits from all threads. If only the top K are wanted, it also tracks each query's Kth best hit so
/// far, which later pairs must reach and so can use as their floor.
/// Here `row` and `column` are places in the grid's lists of row sequences and column sequences.
class Collector {
 public:
  Collector(const Grid& grid, const Selection& selection, size_t limit, Hits& hits)
      : grid_(grid),
        selection_(selection),
        limit_(limit),
        hits_(hits),
        leaders_(selection.top() > 0 ? (grid.scheme.swapped ? grid.columns : grid.rows).size() : 0) {}

  [[nodiscard]] bool overflowed() const { return overflowed_.load(std::memory_order_relaxed); }
  [[nodiscard]] bool ranks() const { return !leaders_.empty(); }
  [[nodiscard]] bool keeps_all() const { return !ranks() && !selection_.bounds_scores(); }

  /// The row sequences that the grid's shape keeps from meeting a column sequence. This is in_shape() turned into a
  /// range of indices, so that the test for all lanes vectorises.
  [[nodiscard]] IndexRange unwanted_rows(size_t column) const {
    const uint32_t index = grid_.columns[column];
    if (grid_.shape == Shape::full) return {};
    if (grid_.shape == Shape::others) return {index, 1};
    const uint32_t self = grid_.shape == Shape::later ? 1 : 0;
    return grid_.scheme.swapped ? IndexRange{0, index + self} : IndexRange{index + 1 - self, INT32_MAX};
  }

  /// The floor that the thresholds give to an m x n matrix.
  [[nodiscard]] int floor(int m, int n) const {
    return grid_.scheme.swapped ? selection_.score_floor(n, m) : selection_.score_floor(m, n);
  }

  /// The rank that the query's Kth best hit has reached so far, if the selection ranks().
  [[nodiscard]] float rank_to_reach(size_t row, size_t column) const {
    return leaders_[query_slot(row, column)].kth.load(std::memory_order_relaxed);
  }
  [[nodiscard]] int floor_for_rank(int m, int n, float rank) const {
    return grid_.scheme.swapped ? selection_.floor_for_rank(n, m, rank) : selection_.floor_for_rank(m, n, rank);
  }

  /// Whether a pair passes. If it does, it counts towards its query's best.
  bool admit(size_t row, size_t column, int m, int n, int score) {
    if (grid_.scheme.swapped) std::swap(m, n);
    if (!selection_.keeps_score(m, n, score)) return false;
    if (ranks()) rank(leaders_[query_slot(row, column)], selection_.rank(m, n, score));
    return true;
  }

  /// Moves the hits from a thread's own list to the shared one.
  void take(Hits& found) {
    const std::scoped_lock lock(mutex_);
    if (!overflowed()) {
      // insert() would copy one hit at a time, because of the allocator.
      hits_.resize(hits_.size() + found.size());
      std::copy_backward(found.begin(), found.end(), hits_.end());
    }
    overflowed_ = hits_.size() > limit_;
    found.clear();
  }

  /// Sets aside pairs that need wider cells, but are too few in their task to fill a vector. They are redone at the
  /// end, together with those of other tasks.
  void put_off(std::span<const uint32_t> rows, size_t first_column, size_t last_column) {
    const std::scoped_lock lock(mutex_);
    for (auto column = static_cast<uint32_t>(first_column); column < last_column; ++column) {
      for (const uint32_t row : rows) put_off_.push_back({column, row});
    }
  }
  std::vector<Place> take_put_off() { return std::move(put_off_); }

 private:
  struct Leaders {
    std::priority_queue<float, std::vector<float>, std::greater<>> ranks;
    std::atomic<float> kth = -INFINITY;
  };

  [[nodiscard]] size_t query_slot(size_t row, size_t column) const { return grid_.scheme.swapped ? column : row; }

  void rank(Leaders& leaders, float rank) {
    const std::scoped_lock lock(mutex_);
    leaders.ranks.push(rank);
    if (std::ssize(leaders.ranks) > selection_.top()) leaders.ranks.pop();
    if (std::ssize(leaders.ranks) == selection_.top()) leaders.kth = leaders.ranks.top();
  }

  const Grid& grid_;
  const Selection& selection_;
  size_t limit_;
  Hits& hits_;
  std::vector<Leaders> leaders_;
  std::vector<Place> put_off_;
  std::mutex mutex_;
  std::atomic<bool> overflowed_ = false;
};

}  // namespace pairwave::cpu
