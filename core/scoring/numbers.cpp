#include "core/scoring/numbers.hpp"

#include <charconv>
#include <cstdlib>

namespace pairwave {
namespace {

bool times_ten(int64_t& value) {
  constexpr int64_t kLargest = 100'000'000'000'000'000;
  if (value > kLargest) return false;
  value *= 10;
  return true;
}

}  // namespace

std::optional<Fraction> parse_decimal(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);

  int exponent = 0;
  if (const size_t mark = text.find_first_of("eE"); mark != std::string_view::npos) {
    const char* end = text.data() + text.size();
    const std::string_view sign = text.substr(mark + 1, 2);
    const size_t digits = mark + (sign.starts_with('+') && sign != "+-" ? 2 : 1);
    const auto [stop, error] = std::from_chars(text.data() + digits, end, exponent);
    if (error != std::errc() || stop != end || exponent < -18 || exponent > 18) return std::nullopt;
    text = text.substr(0, mark);
  }
  if (text.empty() || text == ".") return std::nullopt;

  Fraction value;
  bool past_point = false;
  for (const char digit : text) {
    if (digit == '.' && !past_point) {
      past_point = true;
      continue;
    }
    if (digit < '0' || digit > '9' || !times_ten(value.top)) return std::nullopt;
    value.top += digit - '0';
    exponent -= past_point ? 1 : 0;
  }
  for (int k = 0; k < std::abs(exponent); ++k) {
    if (!times_ten(exponent > 0 ? value.top : value.bottom)) return std::nullopt;
  }
  return Fraction{negative ? -value.top : value.top, value.bottom};
}

std::optional<int> parse_halves(std::string_view text) {
  const std::optional<Fraction> value = parse_decimal(text);
  if (!value || 2 * value->top % value->bottom != 0) return std::nullopt;
  const int64_t halves = 2 * value->top / value->bottom;
  return std::abs(halves) <= kMaxHalves ? std::optional(static_cast<int>(halves)) : std::nullopt;
}

}  // namespace pairwave
