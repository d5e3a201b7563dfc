// Tests of a local hit that look only at its own stretch of the target.
#pragma once

#include <random>

#include "core/engine/mask_test.hpp"

namespace pairwave::search {

/// Drops the hits that miss their floors once the pattern and the stretch are masked, each on its own.
void apply_mask(const MaskTest& mask, Results& results, std::span<const int> floors, Backend& backend);

/// Recomputes a sample of the hits with the scalar code.
class HitVerifier {
 public:
  HitVerifier(size_t samples, std::stop_token stop) : samples_(samples), stop_(std::move(stop)) {}

  /// Takes a batch's share of the samples. Throws a DeviceError for a difference.
  void check(const Results& results, std::optional<double> progress);
  [[nodiscard]] uint64_t checked() const { return checked_; }

 private:
  size_t samples_;
  std::stop_token stop_;
  uint64_t checked_ = 0;
  std::mt19937_64 random_{std::random_device()()};
};

}  // namespace pairwave::search
