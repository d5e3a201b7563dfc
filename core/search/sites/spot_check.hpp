#pragma once

#include <random>

#include "core/search/sites/site_finder.hpp"

namespace pairwave::search {

/// Checks samples of a search. A sample is one needle along a few hundred positions. Its sites are found again with no
/// index or scan, and the plain scalar code recomputes their distances.
class SpotCheck {
 public:
  SpotCheck(const Patterns& patterns, size_t samples, std::stop_token stop)
      : patterns_(patterns), samples_(samples), stop_(std::move(stop)) {}

  /// Takes a batch's share of the samples, before any of its sites is dropped. Throws a DeviceError for a difference.
  void check(const Stretches& batch, const Results& results);
  [[nodiscard]] uint64_t checked() const { return checked_; }

 private:
  void check_one(const Stretches& batch, const Results& results, bool at_a_site);
  size_t below(size_t count) { return std::uniform_int_distribution<size_t>(0, count - 1)(random_); }

  const Patterns& patterns_;
  size_t samples_;
  std::stop_token stop_;
  uint64_t checked_ = 0;
  std::mt19937_64 random_{std::random_device()()};
};

}  // namespace pairwave::search
