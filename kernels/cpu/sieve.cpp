#include "kernels/cpu/sieve.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/sieve.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pairwave::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int kStarts = 1024;
/// A word of keys holds at most this many letters, and a vector at most this many words.
constexpr int kMargin = 16;
constexpr int kLetters = kStarts + 4 * kMargin;

/// Writes the class of each symbol. Both arrays have room for whole vectors.
void classify(const Sieve& sieve, const uint8_t* symbols, int count, uint8_t* classes) {
#if HWY_TARGET == HWY_SCALAR
  for (int k = 0; k < count; ++k) classes[k] = sieve.classes[symbols[k]];
#else
  const hn::CappedTag<uint8_t, 2 * kMargin> tag;
  const auto early = hn::LoadDup128(tag, sieve.classes.data());
  const auto late = hn::LoadDup128(tag, sieve.classes.data() + 16);
  for (int k = 0; k < count; k += static_cast<int>(hn::Lanes(tag))) {
    const auto loaded = hn::LoadU(tag, symbols + k);
    const auto place = loaded & hn::Set(tag, 15);
    hn::StoreU(hn::IfThenElse(hn::TestBit(loaded, hn::Set(tag, 16)), hn::TableLookupBytes(late, place),
                              hn::TableLookupBytes(early, place)),
               tag, classes + k);
  }
#endif
}

}  // namespace

void sift_text(const Sieve& sieve, std::span<const uint8_t> text, int first, int last, Buffer<uint64_t>& seeds) {
  const hn::CappedTag<uint32_t, kMargin> tag;
  const hn::Rebind<uint8_t, decltype(tag)> bytes;
  const hn::RebindToSigned<decltype(tag)> indices;
  const auto lanes = static_cast<int>(hn::Lanes(tag));
  // Keys are built by doubling, so they span a power of two letters, of which the first few are no part of them.
  const auto span = static_cast<int>(std::bit_ceil(static_cast<unsigned>(sieve.length)));
  const uint32_t key_mask = UINT32_MAX >> (Sieve::kKeyBits - sieve.length * sieve.letter_bits);
  std::array<uint8_t, kLetters> letters;
  std::array<uint32_t, kLetters> keys;

  for (int start = first; start < last; start += kStarts) {
    const int count = std::min(kStarts, last - start);
    const int built = round_up(count, kMargin) + kMargin;
    const int from = start + sieve.length - span;
    const int wanted = built + kMargin;
    if (from >= 0 && from + wanted + kMargin <= std::ssize(text)) {
      classify(sieve, &text[from], wanted, letters.data());
    } else {
      const int skipped = std::max(0, -from);
      std::fill_n(letters.data(), wanted + kMargin, 0);
      const std::span<const uint8_t> rest = text.subspan(from + skipped);
      std::copy_n(rest.data(), std::min<size_t>(rest.size(), wanted - skipped), letters.data() + skipped);
      classify(sieve, letters.data(), wanted, letters.data());
    }

    for (int k = 0; k < wanted; k += lanes)
      hn::StoreU(hn::PromoteTo(tag, hn::LoadU(bytes, &letters[k])), tag, &keys[k]);
    for (int half = 1; half < span; half *= 2) {
      const int shift = half * sieve.letter_bits;
      for (int k = 0; k < built; k += lanes) {
        hn::StoreU(hn::ShiftLeftSame(hn::LoadU(tag, &keys[k]), shift) | hn::LoadU(tag, &keys[k + half]), tag, &keys[k]);
      }
    }

    const auto multiplier = hn::Set(tag, sieve.multiplier);
    const int unused_bits = Sieve::kKeyBits - sieve.hash_bits;
    const uint32_t* words = sieve.words.data();
    for (int block = 0; block < count; block += kMargin * 4) {
      uint64_t passed = 0;
      for (int k = 0; k < kMargin * 4 && block + k < count; k += lanes) {
        const auto hash = hn::ShiftRightSame(hn::LoadU(tag, &keys[block + k]) * multiplier, unused_bits);
        const auto word = hn::GatherIndex(tag, words, hn::BitCast(indices, hn::ShiftRight<5>(hash)));
        uint64_t bits = 0;
        hn::StoreMaskBits(tag, hn::TestBit(word >> (hash & hn::Set(tag, 31)), hn::Set(tag, 1)),
                          reinterpret_cast<uint8_t*>(&bits));
        passed |= bits << k;
      }
      for (; passed != 0 && block + std::countr_zero(passed) < count; passed &= passed - 1) {
        const int k = block + std::countr_zero(passed);
        seeds.push_back(static_cast<uint64_t>(start + k) << Sieve::kKeyBits | (keys[k] & key_mask));
      }
    }
  }
}

}  // namespace pairwave::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pairwave::cpu {
namespace {

/// One in a few hundred positions passes by chance, unless the sieve would outgrow the cache.
int hash_bits_for(size_t keys) {
  return std::clamp(static_cast<int>(std::bit_width(keys)) + 7, 17, 22 + (keys >> 19 > 0 ? 3 : 0));
}

}  // namespace

HWY_EXPORT(sift_text);

Sieve::Sieve(const std::array<uint8_t, kMaxSymbols>& classes, int letter_bits, int length, size_t expected_keys)
    : classes(classes),
      letter_bits(letter_bits),
      length(length),
      multiplier(uint32_t{0x9e3779b1} << (kKeyBits - length * letter_bits)),
      hash_bits(std::min(hash_bits_for(expected_keys), length * letter_bits)),
      words(divide_up<size_t>(size_t{1} << hash_bits, 32)) {}

void Sieve::add(uint32_t key) {
  const uint32_t hash = key * multiplier >> (kKeyBits - hash_bits);
  std::atomic_ref(words[hash / 32]).fetch_or(1U << hash % 32, std::memory_order_relaxed);
}

void Sieve::sift(std::span<const uint8_t> text, int first, int last, Buffer<uint64_t>& seeds) const {
  seeds.clear();
  HWY_DYNAMIC_DISPATCH(sift_text)(*this, text, first, last, seeds);
}

}  // namespace pairwave::cpu
#endif
