#pragma once

#include <algorithm>

#include "core/results.hpp"

namespace pairwave {

/// Which of a query's rows is primary, and how sure that is.
class Standing {
 public:
  explicit Standing(std::span<const Row> rows)
      : primary_(&*std::ranges::max_element(rows, {}, &Row::score)),
        tied_(std::ranges::count(rows, primary_->score, &Row::score) > 1) {}

  [[nodiscard]] bool is_primary(const Row& row) const { return &row == primary_; }
  [[nodiscard]] int mapping_quality(const Row& row) const { return is_primary(row) && !tied_ ? kNotComputed : 0; }

 private:
  static constexpr int kNotComputed = 255;

  const Row* primary_;
  bool tied_;
};

}  // namespace pairwave
