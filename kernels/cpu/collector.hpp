#pragma once

#include <atomic>
#include <mutex>
#include <queue>

#include "kernels/dispatcher.hpp"

namespace pairwave::cpu {

/// Gathers a grid's hits from all threads, and raises each query's floor to its running Kth best.
/// Pairs are named by their places in the grid's lists of rows and columns.
class Collector {
 public:
  Collector(const Grid& grid, const Selection& selection, size_t limit, Hits& hits)
      : grid_(grid),
        selection_(selection),
        limit_(limit),
        hits_(hits),
        leaders_(selection.top() > 0 ? (grid.scheme.swapped ? grid.columns : grid.rows).size() : 0) {}

  [[nodiscard]] bool overflowed() const { return overflowed_.load(std::memory_order_relaxed); }

  [[nodiscard]] bool wants(size_t row, size_t column) const {
    const Hit hit = name(row, column, 0);
    return in_shape(grid_.shape, hit.query, hit.target);
  }

  /// The floor that the thresholds give to an m x n matrix.
  [[nodiscard]] int floor(int m, int n) const {
    return grid_.scheme.swapped ? selection_.score_floor(n, m) : selection_.score_floor(m, n);
  }

  /// The rank that the query's Kth best hit has reached so far.
  [[nodiscard]] float rank_to_reach(size_t row, size_t column) const {
    return leaders_.empty() ? -INFINITY : leaders_[query_slot(row, column)].kth.load(std::memory_order_relaxed);
  }
  [[nodiscard]] int floor_for_rank(const Pair& pair, float rank) const {
    const auto [m, n] = lengths(pair);
    return selection_.floor_for_rank(m, n, rank);
  }

  /// Adds the pair to a thread's own list, if it passes.
  void offer(size_t row, size_t column, const Pair& pair, int score, Hits& found) {
    const auto [m, n] = lengths(pair);
    if (score < pair.floor || !selection_.keeps_score(m, n, score)) return;
    found.push_back(name(row, column, score));
    if (!leaders_.empty()) rank(leaders_[query_slot(row, column)], selection_.rank(m, n, score));
  }

  void take(Hits& found) {
    const std::scoped_lock lock(mutex_);
    if (!overflowed()) hits_.insert(hits_.end(), found.begin(), found.end());
    overflowed_ = hits_.size() > limit_;
    found.clear();
  }

 private:
  struct Leaders {
    std::priority_queue<float, std::vector<float>, std::greater<>> ranks;
    std::atomic<float> kth = -INFINITY;
  };

  [[nodiscard]] size_t query_slot(size_t row, size_t column) const { return grid_.scheme.swapped ? column : row; }
  [[nodiscard]] std::pair<int, int> lengths(const Pair& pair) const {
    return grid_.scheme.swapped ? std::pair(pair.n, pair.m) : std::pair(pair.m, pair.n);
  }
  [[nodiscard]] Hit name(size_t row, size_t column, int score) const {
    return grid_.scheme.swapped ? Hit{grid_.columns[column], grid_.rows[row], score}
                                : Hit{grid_.rows[row], grid_.columns[column], score};
  }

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
  std::mutex mutex_;
  std::atomic<bool> overflowed_ = false;
};

}  // namespace pairwave::cpu
