// A hidden Markov model has one background state, and a repeat state for each period p, in which a letter tends to
// resemble the one p places before it. A letter is masked if the background's posterior probability is at most a half.
#include "core/scoring/low_complexity.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "core/scoring/alphabet.hpp"
#include "core/scoring/matrix.hpp"

namespace pairwave {
namespace {

constexpr double kRepeatStarts = 0.005;  ///< The probability for each letter of background.
constexpr double kRepeatEnds = 0.05;     ///< The probability for each letter of a repeat.
constexpr double kPeriodDecay = 0.9;     ///< How likely a period is, relative to the next shorter one.

/// A long sequence is done in overlapping windows, whose margins only give context. The model forgets its state
/// well within a margin, so a cut hardly ever changes a mask.
constexpr size_t kMaskWindow = 4096;
constexpr size_t kMaskMargin = 256;
constexpr int kRescaleEvery = 8;  ///< Few enough letters that a float cannot overflow in between.

/// Sums are grouped by these eight lanes, whatever the width of the CPU's registers.
constexpr int kPeriodLanes = 8;
using PeriodVector = float __attribute__((vector_size(kPeriodLanes * sizeof(float))));
using HalfPeriodVector = float __attribute__((vector_size(kPeriodLanes / 2 * sizeof(float))));

constexpr int kOddsTile = 4;

/// What depends on the alphabet. Letters fall into classes: one for each plain letter, and the last for all others.
struct RepeatLetters {
  static constexpr size_t kMostClasses = 24;  ///< 21, rounded up to whole tiles.

  int classes;
  uint8_t mask;
  std::array<uint8_t, 256> class_of;
  /// How much likelier two letters are as copies in a repeat than by chance: e to the power of lambda times the score.
  std::array<std::array<float, kMostClasses>, kMostClasses> odds;
};

/// `base` is e to the power of lambda. It is raised by multiplying, because std::exp may round differently by CPU.
template <class Score>
RepeatLetters repeat_letters(std::string_view alphabet, std::string_view classes, double base, Score score) {
  RepeatLetters letters{static_cast<int>(classes.size()), static_cast<uint8_t>(alphabet.find(classes.back())), {}, {}};
  letters.class_of.fill(static_cast<uint8_t>(classes.size() - 1));
  for (size_t a = 0; a < classes.size(); ++a) {
    letters.class_of[alphabet.find(classes[a])] = static_cast<uint8_t>(a);
    for (size_t b = 0; b < classes.size(); ++b) {
      const int exponent = score(classes[a], classes[b]);
      double power = 1;
      for (int k = 0; k < std::abs(exponent); ++k) power *= base;
      letters.odds[a][b] = static_cast<float>(exponent < 0 ? 1 / power : power);
    }
  }
  return letters;
}

const RepeatLetters& dna_repeat_letters() {
  static const RepeatLetters letters =
      repeat_letters(Alphabet::kDna, "ACGTN", 3, [](char a, char b) { return a == b && a != 'N' ? 1 : -1; });
  return letters;
}

const RepeatLetters& protein_repeat_letters() {
  static const RepeatLetters letters = [] {
    const SubstitutionMatrix matrix = SubstitutionMatrix::built_in("BLOSUM62").value();
    return repeat_letters(Alphabet::kProtein, "ACDEFGHIKLMNPQRSTVWYX", 1.382692, [&](char a, char b) {
      return matrix.at(matrix.letters.find(a), matrix.letters.find(b)) / 2;
    });
  }();
  return letters;
}

/// The values of all states at one letter. Each step is divided by the probability of staying in a repeat, and each
/// repeat state by the probability of entering it. Then the forward and backward algorithms take the very same step.
template <int kPeriods>
struct RepeatStates {
  static constexpr int kVectors = (kPeriods + kPeriodLanes - 1) / kPeriodLanes;
  static constexpr int kReach = kVectors * kPeriodLanes;  ///< Lane k holds the period kReach - k.
  static constexpr double kRepeatGoesOn = 1 - kRepeatEnds;
  static constexpr auto kStay = static_cast<float>((1 - kRepeatStarts) / kRepeatGoesOn);

  /// The probability of entering and of leaving each repeat state. It is 0 in the spare lanes.
  alignas(PeriodVector) static constexpr std::array<float, kReach> kDetours = [] {
    double total = 0;
    double share = 1;
    for (int period = 1; period <= kPeriods; ++period, share *= kPeriodDecay) total += share;
    std::array<float, kReach> detours = {};
    share = kRepeatStarts * kRepeatEnds / (kRepeatGoesOn * kRepeatGoesOn * total);
    for (int period = 1; period <= kPeriods; ++period, share *= kPeriodDecay) {
      detours[kReach - period] = static_cast<float>(share);
    }
    return detours;
  }();

  float background = 1;
  PeriodVector repeats[kVectors] = {};

  [[nodiscard, gnu::always_inline]] float next_background() const {
    PeriodVector sums[2];
#pragma GCC unroll 16
    for (int v = 0; v < kVectors; ++v) {
      PeriodVector detours;
      std::memcpy(&detours, &kDetours[v * kPeriodLanes], sizeof detours);
      sums[v % 2] = v < 2 ? repeats[v] * detours : sums[v % 2] + repeats[v] * detours;
    }
    const PeriodVector all = sums[0] + sums[1];
    const HalfPeriodVector half =
        __builtin_shufflevector(all, all, 0, 1, 2, 3) + __builtin_shufflevector(all, all, 4, 5, 6, 7);
    return background * kStay + ((half[0] + half[2]) + (half[1] + half[3]));
  }

  /// `odds` are those of the letter against the kReach letters before it.
  [[gnu::always_inline]] void step(const float* odds) {
    const float next = next_background();
#pragma GCC unroll 16
    for (int v = 0; v < kVectors; ++v) {
      PeriodVector lanes;
      std::memcpy(&lanes, odds + v * kPeriodLanes, sizeof lanes);
      repeats[v] = (repeats[v] + background) * lanes;
    }
    background = next;
  }

  [[gnu::always_inline]] void scale(float factor) {
    background *= factor;
#pragma GCC unroll 16
    for (int v = 0; v < kVectors; ++v) repeats[v] *= factor;
    // Nothing else holds the spare lanes down, and in a repeat of their period they would overflow.
    constexpr PeriodVector kLaneNumbers = {0, 1, 2, 3, 4, 5, 6, 7};
    repeats[0] = kLaneNumbers < static_cast<float>(kReach - kPeriods) ? PeriodVector{} : repeats[0];
  }
};

/// Writes the odds of four classes, from `first_class` on, against four letters. It transposes a tile of the table,
/// which is several times faster than looking up each number.
[[gnu::always_inline]] inline void write_odds_tile(const RepeatLetters& letters, int first_class,
                                                   const uint8_t* classes, float* out, size_t stride) {
  HalfPeriodVector in[kOddsTile];
#pragma GCC unroll 4
  for (int k = 0; k < kOddsTile; ++k) std::memcpy(&in[k], &letters.odds[classes[k]][first_class], sizeof in[k]);
  const HalfPeriodVector low[2] = {__builtin_shufflevector(in[0], in[1], 0, 4, 1, 5),
                                   __builtin_shufflevector(in[2], in[3], 0, 4, 1, 5)};
  const HalfPeriodVector high[2] = {__builtin_shufflevector(in[0], in[1], 2, 6, 3, 7),
                                    __builtin_shufflevector(in[2], in[3], 2, 6, 3, 7)};
  const HalfPeriodVector rows[kOddsTile] = {
      __builtin_shufflevector(low[0], low[1], 0, 1, 4, 5), __builtin_shufflevector(low[0], low[1], 2, 3, 6, 7),
      __builtin_shufflevector(high[0], high[1], 0, 1, 4, 5), __builtin_shufflevector(high[0], high[1], 2, 3, 6, 7)};
#pragma GCC unroll 4
  for (int k = 0; k < kOddsTile; ++k) std::memcpy(out + k * stride, &rows[k], sizeof rows[k]);
}

/// Gives each of at most kMaskWindow letters the posterior probability of the background.
template <int kPeriods>
[[gnu::always_inline]] inline void weigh_background(std::span<const uint8_t> classes, const RepeatLetters& letters,
                                                    float* posterior) {
  using States = RepeatStates<kPeriods>;
  const size_t length = classes.size();

  // A row for each class holds its odds against every letter, so a step reads adjacent numbers. Zeros lead each row,
  // because no repeat can refer to a letter before the first.
  thread_local std::vector<float> scratch;
  const size_t stride = States::kReach + length;
  const int rows = (letters.classes + kOddsTile - 1) / kOddsTile * kOddsTile;
  if (scratch.size() < rows * stride) scratch = std::vector<float>(rows * stride);
  float* const profile = scratch.data();
  const size_t tiled = length - length % kOddsTile;
  for (int c = 0; c < rows; c += kOddsTile) {
    float* const out = profile + c * stride + States::kReach;
    for (size_t i = 0; i < tiled; i += kOddsTile) write_odds_tile(letters, c, &classes[i], out + i, stride);
  }
  for (int c = 0; c < letters.classes; ++c) {
    float* const row = std::fill_n(profile + c * stride, States::kReach, 0.0F);
    for (size_t i = tiled; i < length; ++i) row[i] = letters.odds[classes[i]][c];
  }

  std::array<float, kMaskWindow / kRescaleEvery> factors;
  States forward;
  for (size_t i = 0; i < length; ++i) {
    if (i % kRescaleEvery == 0) forward.scale(factors[i / kRescaleEvery] = 1 / forward.background);
    forward.step(profile + classes[i] * stride + i);
    posterior[i] = forward.background;
  }

  // With the forward pass's factors, and divided by the total of all paths, the product is the probability itself.
  States backward;
  backward.background = 1 / forward.next_background();
  for (size_t i = length; i-- > 0;) {
    backward.step(profile + classes[i] * stride + i);
    posterior[i] *= backward.background;
    if (i % kRescaleEvery == 0) backward.scale(factors[i / kRescaleEvery]);
  }
}

template <int kPeriods>
void weigh_on_any_cpu(std::span<const uint8_t> classes, const RepeatLetters& letters, float* posterior) {
  weigh_background<kPeriods>(classes, letters, posterior);
}

#ifdef __x86_64__
template <int kPeriods>
[[gnu::target("avx2")]] void weigh_with_avx2(std::span<const uint8_t> classes, const RepeatLetters& letters,
                                             float* posterior) {
  weigh_background<kPeriods>(classes, letters, posterior);
}
#endif

template <int kPeriods>
void mask_repeats(std::span<uint8_t> symbols, const RepeatLetters& letters) {
  auto* weigh = weigh_on_any_cpu<kPeriods>;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) weigh = weigh_with_avx2<kPeriods>;
#endif
  std::array<uint8_t, kMaskWindow> classes;
  std::array<float, kMaskWindow> posterior;
  size_t kept = 0;  // The overlap comes from the last window's classes, since its symbols may be masked by now.
  for (size_t start = 0;; start += kMaskWindow - kept) {
    const std::span<uint8_t> window = symbols.subspan(start, std::min(kMaskWindow, symbols.size() - start));
    const bool last = start + window.size() == symbols.size();
    for (size_t i = kept; i < window.size(); ++i) classes[i] = letters.class_of[window[i]];
    weigh({classes.data(), window.size()}, letters, posterior.data());
    for (size_t i = kept / 2; i < window.size() - (last ? 0 : kMaskMargin); ++i) {
      if (posterior[i] <= 0.5F) window[i] = letters.mask;
    }
    if (last) return;
    kept = 2 * kMaskMargin;
    std::copy(classes.end() - kept, classes.end(), classes.begin());
  }
}

}  // namespace

void mask_low_complexity(std::span<uint8_t> symbols, AlphabetKind kind) {
  constexpr int kLongestDnaPeriod = 100;
  constexpr int kLongestProteinPeriod = 50;
  if (symbols.empty()) return;
  if (kind == AlphabetKind::dna) mask_repeats<kLongestDnaPeriod>(symbols, dna_repeat_letters());
  if (kind == AlphabetKind::protein) mask_repeats<kLongestProteinPeriod>(symbols, protein_repeat_letters());
}

}  // namespace pairwave

#undef PAIRWAVE_UNFUSED
