// What the kernels for Hamming distance share. They read sequences in aligned words of eight bytes, and never a word
// that lies wholly beyond a sequence.
#pragma once

#include "kernels/cuda/wavefront.cuh"
#include "kernels/recurrence/hamming.hpp"

namespace pairwave::gpu {

using hamming::Equality;
using hamming::WordRule;

inline constexpr int kWordBytes = sizeof(uint64_t);

/// The whole block must call this, once. A table goes to shared memory, where each symbol has a bank of its own.
template <Equality Kind>
PAIRWAVE_STEP WordRule<Kind> load_rule(const Scheme& scheme) {
  if constexpr (Kind == Equality::table) {
    __shared__ uint32_t equal[kMaxSymbols];
    if (threadIdx.x < kMaxSymbols) equal[threadIdx.x] = scheme.equal[threadIdx.x];
    __syncthreads();
    return WordRule<Kind>(equal);
  } else {
    return WordRule<Kind>(nullptr);
  }
}

/// A pair with its row sequence in one place.
template <Equality Kind>
class Overlay {
 public:
  using Rule = WordRule<Kind>;

  /// The row sequence's words.
  PAIRWAVE_STEP static int words_of(const Pair& pair) {
    return static_cast<int>(divide_up<int64_t>(int64_t{pair.m} * Rule::kSymbolBytes, kWordBytes));
  }

  PAIRWAVE_STEP Overlay(const Rule& rule, const Pair& pair, int place)
      : rule_(rule),
        rows_(reinterpret_cast<const uint64_t*>(pair.rows)),
        columns_(reinterpret_cast<const uint64_t*>(pair.columns) + place / kSymbolsPerWord),
        skipped_bytes_(place % kSymbolsPerWord * Rule::kSymbolBytes),
        last_word_((pair.m - 1) / kSymbolsPerWord),
        last_bytes_((pair.m - last_word_ * kSymbolsPerWord) * Rule::kSymbolBytes) {}

  /// The unequal letters in one word of the row sequence.
  [[nodiscard]] PAIRWAVE_STEP int count_word(int word) const {
    const int bytes = word == last_word_ ? last_bytes_ : kWordBytes;
    uint64_t columns = columns_[word] >> 8 * skipped_bytes_;
    if (skipped_bytes_ + bytes > kWordBytes) columns |= columns_[word + 1] << (64 - 8 * skipped_bytes_);
    return Rule::count(rule_.unequal(rows_[word], columns, bytes));
  }

  /// The unequal letters in all words. Once there are more than `most`, it stops counting.
  [[nodiscard]] PAIRWAVE_STEP int count(int most) const {
    int unequal = 0;
    for (int word = 0; word <= last_word_ && unequal <= most; ++word) unequal += count_word(word);
    return unequal;
  }

 private:
  static constexpr int kSymbolsPerWord = kWordBytes / Rule::kSymbolBytes;

  Rule rule_;
  const uint64_t* rows_;
  const uint64_t* columns_;
  int skipped_bytes_;  ///< The bytes of columns_[0] that lie before the place.
  int last_word_;
  int last_bytes_;
};

/// One thread tries all places. Returns the score, or kRejected if it is below the floor.
template <Equality Kind>
PAIRWAVE_STEP int score_alone(const WordRule<Kind>& rule, const Pair& pair) {
  int score = kRejected;
  int most = hamming::most_unequal(pair.m, pair.floor);
  for (int place = 0; place <= pair.n - pair.m && most >= 0; ++place) {
    const int unequal = Overlay<Kind>(rule, pair, place).count(most);
    if (unequal > most) continue;
    score = -unequal;
    most = unequal - 1;
  }
  return score;
}

}  // namespace pairwave::gpu
