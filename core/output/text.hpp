#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <concepts>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>

#include "kernels/model/alignment.hpp"
#include "kernels/model/selection.hpp"
#include "kernels/support/buffer.hpp"

namespace pairwave {

/// A ratio from 0 to 100, to be written with a fixed number of decimals.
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
  [[nodiscard]] char* data() { return bytes_.data(); }
  void clear() { size_ = 0; }
  void shorten(size_t size) { size_ = size; }

  /// Adds `count` bytes, for the caller to fill.
  char* extend(size_t count) {
    char* start = room(count);
    size_ += count;
    return start;
  }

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
    if (std::cmp_less(number, 0) || std::cmp_greater_equal(number, 1'000'000)) {
      return reach(std::to_chars(start, start + kLongestNumber, number).ptr);
    }
    return reach(put_small(start, static_cast<uint32_t>(number)));
  }

  template <int Decimals>
  Text& operator<<(Fixed<Decimals> number) {
    static_assert(Decimals == 3 || Decimals == 6);
    constexpr uint32_t kScale = Decimals == 3 ? 1000 : 1'000'000;
    const auto bottom = static_cast<uint64_t>(number.value.bottom);
    const auto rounded = static_cast<uint32_t>((uint64_t{2} * kScale * number.value.top + bottom) / (2 * bottom));
    char* out = put_small(room(kLongestNumber), rounded / kScale);
    *out++ = '.';
    if (Decimals == 6) out = put_triple(out, rounded / 1000 % 1000);
    return reach(put_triple(out, rounded % 1000));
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

  /// The three digits of each number below 1000, as they lie in memory.
  static constexpr std::array<uint32_t, 1000> kTriples = [] {
    std::array<uint32_t, 1000> triples = {};
    for (uint32_t k = 0; k < triples.size(); ++k) triples[k] = 0x303030 + k / 100 + (k / 10 % 10 << 8) + (k % 10 << 16);
    return triples;
  }();
  static_assert(std::endian::native == std::endian::little);

  static char* put_triple(char* out, uint32_t triple, int skipped = 0) {
    const uint32_t digits = kTriples[triple] >> 8 * skipped;
    std::memcpy(out, &digits, sizeof digits);
    return out + 3 - skipped;
  }
  /// For a number below a million.
  static char* put_small(char* out, uint32_t number) {
    const uint32_t leading = number < 1000 ? number : number / 1000;
    out = put_triple(out, leading, static_cast<int>(leading < 100) + static_cast<int>(leading < 10));
    return number < 1000 ? out : put_triple(out, number % 1000);
  }

  char* room(size_t count) {
    if (size_ + count > bytes_.size()) [[unlikely]] {
      bytes_ = enlarged(view(), std::max(size_ + count, 2 * bytes_.size()));
    }
    return bytes_.data() + size_;
  }
  Text& reach(const char* end) {
    size_ = end - bytes_.data();
    return *this;
  }
  /// Static, so that a local Text can live in registers.
  [[gnu::noinline]] static Buffer<char> enlarged(std::string_view text, size_t size) {
    Buffer<char> bytes(size);
    std::ranges::copy(text, bytes.data());
    return bytes;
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

/// Calls use(line) for each line, without its end.
template <class Use>
void for_each_line(std::string_view lines, Use use) {
  while (!lines.empty()) {
    const size_t end = std::min(lines.find('\n'), lines.size());
    use(lines.substr(0, end));
    lines.remove_prefix(std::min(end + 1, lines.size()));
  }
}

}  // namespace pairwave
