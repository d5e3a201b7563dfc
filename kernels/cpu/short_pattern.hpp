#pragma once

#include <array>
#include <span>

#include "kernels/model/scheme.hpp"

namespace pairwave::cpu {

/// A query that fits in one word, for edit distances from end to end, one target at a time. A short pair takes less
/// time this way than it takes to put it in a list for the vector kernels.
class ShortPattern {
 public:
  static constexpr int kMaxLength = 64;

  /// Of the scheme, only its equalities count. The query must outlive the pattern.
  ShortPattern(const Scheme& scheme, std::span<const uint8_t> query);

  [[nodiscard]] int distance(std::span<const uint8_t> target) const;

 private:
  const Scheme& scheme_;
  std::span<const uint8_t> query_;
  std::array<uint64_t, kMaxSymbols> profile_ = {};
};

}  // namespace pairwave::cpu
