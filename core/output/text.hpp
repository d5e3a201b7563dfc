#pragma once

#include <algorithm>
#include <charconv>
#include <concepts>
#include <cstring>
#include <span>
#include <string_view>

#include "kernels/alignment.hpp"
#include "kernels/buffer.hpp"
#include "kernels/selection.hpp"

namespace pairwave {

/// A ratio that is not negative, to be written with a fixed number of decimals.
template <int Decimals>
struct Fixed {
  Fraction value;
};

struct Real {
  double value;
  std::chars_format format;
  int precision;
};

/// Output in the making. Printing is most of the work for short pairs, so this avoids streams and locales.
class Text {
 public:
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] std::string_view view() const { return {bytes_.data(), size_}; }
  void clear() { size_ = 0; }

  Text& operator<<(char c) {
    *room(1) = c;
    ++size_;
    return *this;
  }

  Text& operator<<(std::string_view text) {
    std::copy_n(text.data(), text.size(), room(text.size()));
    size_ += text.size();
    return *this;
  }

  template <std::integral Integer>
  Text& operator<<(Integer number) {
    char* start = room(kLongestNumber);
    return reach(std::to_chars(start, start + kLongestNumber, number).ptr);
  }

  template <int Decimals>
  Text& operator<<(Fixed<Decimals> number) {
    uint64_t scale = 1;
    for (int k = 0; k < Decimals; ++k) scale *= 10;
    const auto bottom = static_cast<uint64_t>(number.value.bottom);
    const uint64_t rounded = (2 * scale * number.value.top + bottom) / (2 * bottom);
    *this << rounded / scale << '.';
    char* digits = room(Decimals);
    auto decimals = static_cast<uint32_t>(rounded % scale);
    for (int k = Decimals - 1; k >= 0; --k, decimals /= 10) digits[k] = static_cast<char>('0' + decimals % 10);
    return reach(digits + Decimals);
  }

  Text& operator<<(const Real& number) {
    char* start = room(kLongestNumber);
    return reach(std::to_chars(start, start + kLongestNumber, number.value, number.format, number.precision).ptr);
  }

  Text& operator<<(std::span<const Run> cigar) {
    for (const Run run : cigar) *this << run.length() << run.letter();
    return *this;
  }

 private:
  static constexpr size_t kLongestNumber = 32;

  char* room(size_t count) {
    if (size_ + count > bytes_.size()) [[unlikely]] {
      grow(size_ + count);
    }
    return bytes_.data() + size_;
  }
  Text& reach(const char* end) {
    size_ = end - bytes_.data();
    return *this;
  }
  [[gnu::noinline]] void grow(size_t count) {
    Buffer<char> larger(std::max(count, 2 * bytes_.size()));
    std::copy_n(bytes_.data(), size_, larger.data());
    bytes_.swap(larger);
  }

  Buffer<char> bytes_;
  size_t size_ = 0;
};

/// Writes the values with tabs between them.
template <class First, class... Others>
Text& tabbed(Text& text, const First& first, const Others&... others) {
  text << first;
  ((text << '\t' << others), ...);
  return text;
}

}  // namespace pairwave
