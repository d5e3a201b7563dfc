// Numbers as people type them.
#pragma once

#include <optional>
#include <string_view>

#include "pairwave/types.hpp"

namespace pairwave {

/// Twice the largest score or penalty.
inline constexpr int kMaxHalves = 2000;

/// The exact value of a decimal such as "-9.5", ".97" or "1e-3", unless it is none or needs over 18 digits.
std::optional<Fraction> parse_decimal(std::string_view text);

/// Twice a score, which must be a multiple of 0.5 and at most 1000 in size.
std::optional<int> parse_halves(std::string_view text);

}  // namespace pairwave
