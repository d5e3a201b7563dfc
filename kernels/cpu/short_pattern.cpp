#include "kernels/cpu/short_pattern.hpp"

#include <bit>

#include "kernels/recurrence/moves.hpp"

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

}  // namespace

ShortPattern::ShortPattern(const Scheme& scheme, std::span<const uint8_t> query) : scheme_(scheme) {
  for (size_t row = 0; row < query.size(); ++row) {
    rows_ |= uint64_t{1} << row;
    for (uint32_t equal = scheme.equal[query[row]]; equal != 0; equal &= equal - 1) {
      profile_[std::countr_zero(equal)] |= uint64_t{1} << row;
    }
  }
}

int ShortPattern::distance(std::span<const uint8_t> target) const {
  using Strip = Myers<OneWord, 1>;
  const Strip::Costs costs(scheme_);
  Strip strip = {};
  strip.outside(scheme_);
  Strip::Edge edge = {};
  for (const uint8_t symbol : target) {
    strip.advance(
        costs, [&](int /*word*/) { return profile_[symbol]; }, edge, NoRecord());
  }
  // The last column starts from the target's length, and its differences lead down to the last cell.
  return static_cast<int>(target.size()) + std::popcount(strip.plus[0] & rows_) - std::popcount(strip.minus[0] & rows_);
}

}  // namespace pairwave::cpu
