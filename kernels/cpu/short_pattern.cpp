#include "kernels/cpu/short_pattern.hpp"

#include <bit>

#include "kernels/recurrence/moves.hpp"
#include "kernels/support/words.hpp"

namespace pairwave::cpu {
namespace {

#include "kernels/recurrence/recurrences-inl.h"

/// The Ops of a matrix that is one strip of one word. Nothing enters at its top, and nothing reads what leaves it.
struct OneWord {
  using Word = uint64_t;
  static constexpr int kBits = 64;

  static Word all(Word word) { return word; }
  static Word bits_from(int first) { return UINT64_MAX << first; }
  static Word and_not(Word inverted, Word other) { return ~inverted & other; }
  static Word trim(Word word) { return word; }

  struct Adder {
    explicit Adder(Word /*carry*/) {}
    Word operator()(Word a, Word b) const { return a + b; }
    void finish(Word& /*carry*/) const {}
  };
  struct Shifter : Adder {
    using Adder::Adder;
    Word operator()(Word a) const { return a << 1; }
  };
};

/// How many letters two sequences share at their starts and at their ends, as far as one word at each tells.
std::pair<size_t, size_t> common_ends(std::span<const uint8_t> a, std::span<const uint8_t> b) {
  const size_t shorter = lesser(a.size(), b.size());
  if (shorter < kLettersPerWord) return {0, 0};
  const size_t prefix = std::countr_zero(unequal_bits(a.data(), b.data())) / 8;
  const size_t suffix =
      std::countl_zero(unequal_bits(a.last(kLettersPerWord).data(), b.last(kLettersPerWord).data())) / 8;
  return {prefix, lesser(suffix, shorter - prefix)};
}

}  // namespace

ShortPattern::ShortPattern(const Scheme& scheme, std::span<const uint8_t> query) : scheme_(scheme), query_(query) {
  for (size_t row = 0; row < query.size(); ++row) {
    for (uint32_t equal = scheme.equal[query[row]]; equal != 0; equal &= equal - 1) {
      profile_[std::countr_zero(equal)] |= uint64_t{1} << row;
    }
  }
}

int ShortPattern::distance(std::span<const uint8_t> target) const {
  // Equal ends never change the distance, and in close pairs they are most of the letters.
  const auto [prefix, suffix] = scheme_.literal ? common_ends(query_, target) : std::pair<size_t, size_t>();
  const size_t rows = query_.size() - prefix - suffix;
  target = target.subspan(prefix, target.size() - prefix - suffix);

  using Strip = Myers<OneWord, 1>;
  const Strip::Costs costs(scheme_);
  Strip strip = {};
  strip.outside(scheme_);
  Strip::Edge edge = {};
  for (const uint8_t symbol : target) {
    const uint64_t matches = profile_[symbol] >> prefix;
    strip.advance(
        costs, [&](int /*word*/) { return matches; }, edge, NoRecord());
  }
  // The last column starts from the target's length, and its differences lead down to the last cell.
  const uint64_t in_use = rows < OneWord::kBits ? (uint64_t{1} << rows) - 1 : UINT64_MAX;
  return static_cast<int>(target.size()) + std::popcount(strip.plus[0] & in_use) -
         std::popcount(strip.minus[0] & in_use);
}

}  // namespace pairwave::cpu
