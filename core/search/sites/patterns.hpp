#pragma once

#include "core/scoring/scoring.hpp"
#include "core/sequences/records.hpp"
#include "kernels/cpu/long_sweep.hpp"
#include "kernels/support/prefetch.hpp"

namespace pairwave::search {

/// What is sought. A needle is a pattern on one strand, spelled as it would stand in the forward target. Needles are
/// numbered by pattern, and then by strand.
class Patterns {
 public:
  /// Throws an InputError for a pattern that is too short for the distance or for its exact letters.
  Patterns(const Scoring& scoring, const Records& records, const SelectionOptions& thresholds,
           const SearchOptions& options);

  [[nodiscard]] const Scoring& scoring() const { return scoring_; }
  [[nodiscard]] const Records& records() const { return records_; }
  /// For a pattern of this length.
  [[nodiscard]] int max_distance(size_t length) const;
  [[nodiscard]] int exact_start() const { return exact_start_; }
  [[nodiscard]] int exact_end() const { return exact_end_; }
  /// The most gap columns that a site can have.
  [[nodiscard]] int max_gaps(size_t length) const {
    return scoring_.scheme.mode == Mode::hamming ? 0 : max_distance(length);
  }
  [[nodiscard]] bool have_gaps() const { return max_gaps(longest_) > 0; }
  /// The most letters of a target that a site can cover.
  [[nodiscard]] int longest_site() const { return longest_ + max_gaps(longest_); }

  [[nodiscard]] uint32_t needles() const { return records_.size() << strand_bits_; }
  [[nodiscard]] uint32_t pattern_of(uint32_t needle) const { return needle >> strand_bits_; }
  [[nodiscard]] bool is_reverse(uint32_t needle) const { return (needle & strand_bits_) != 0; }
  [[nodiscard]] std::span<const uint8_t> needle(uint32_t number) const {
    return symbols_of(records_.read_as({is_reverse(number)}), pattern_of(number));
  }
  [[nodiscard]] std::span<const uint8_t> pattern(uint32_t number) const {
    return symbols_of(records_.sequences, number);
  }
  /// For a pattern without its exact end. There is none for Hamming distance.
  [[nodiscard]] const cpu::LongSweep& sweep(uint32_t pattern) const { return sweeps_[pattern]; }
  /// Thousands of patterns do not fit in the cache.
  void prefetch(uint32_t needle) const {
    pairwave::prefetch(pattern(pattern_of(needle)).data());
    if (!sweeps_.empty()) sweeps_[pattern_of(needle)].prefetch();
  }

 private:
  const Scoring& scoring_;
  const Records& records_;
  uint32_t strand_bits_;
  int max_distance_;
  std::optional<Fraction> edits_per_letter_;
  int exact_start_;
  int exact_end_;
  int longest_ = 0;
  std::vector<cpu::LongSweep> sweeps_;
};

/// Says that a needle may occur in a text. If it were laid there without gaps, it would start at one of the positions
/// from `first` to `last`. They may lie outside the text.
struct Occurrence {
  uint32_t needle;
  int first;
  int last;
};

}  // namespace pairwave::search
