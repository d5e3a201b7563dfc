#pragma once

#include "core/search/sites/exact_start.hpp"
#include "core/search/sites/patterns.hpp"

namespace pairwave::search {

/// The distances and alignments of one needle along one text. The minus strand is read as the text's reverse
/// complement, so here a pattern always runs forwards, and an end is a position on its own strand.
class Strand {
 public:
  /// One thread's working memory.
  struct Workspace {
    cpu::LongSweep::Workspace sweep;
    Scratch letters;
    Scratch distances;
    Scratch runs;
    std::optional<ExactStartAligner> exact_start;
  };

  /// The ends from `first` to `last`.
  struct Ends {
    int first;
    int last;
  };

  Strand(const Patterns& patterns, uint32_t needle, std::span<const uint8_t> text, Workspace& workspace)
      : patterns_(patterns),
        number_(patterns.pattern_of(needle)),
        pattern_(patterns.pattern(number_)),
        reverse_(patterns.is_reverse(needle)),
        text_(text),
        max_distance_(patterns.max_distance(pattern_.size())),
        workspace_(workspace) {}

  [[nodiscard]] int length() const { return static_cast<int>(text_.size()); }
  [[nodiscard]] int max_distance() const { return max_distance_; }
  [[nodiscard]] int max_gaps() const { return patterns_.scoring().scheme.mode == Mode::hamming ? 0 : max_distance_; }
  /// Where a site of the candidate can end. There may be no such end.
  [[nodiscard]] Ends ends_of(const Occurrence& candidate) const;

  /// D(j) for each of the ends: the least distance of the pattern to a stretch that ends at j. A value above the limit
  /// only says that D(j) is too. They last until the next call.
  [[nodiscard]] std::span<const int> distances(Ends ends);
  /// Whether the alignment that ends there has no gap. The walk prefers diagonal steps, so that is the case exactly if
  /// the pattern reaches its distance without one.
  [[nodiscard]] bool is_gapless(int end, int distance);
  /// The alignment that ends there, with its positions and its CIGAR along the forward text. The CIGAR lasts until the
  /// next call.
  std::pair<Alignment, std::span<const Run>> align(int end, int distance);

 private:
  [[nodiscard]] int pattern_length() const { return static_cast<int>(pattern_.size()); }
  /// The letters [first, last) of the strand, until the next call.
  const uint8_t* letters(int first, int last);
  [[nodiscard]] bool has_exact_start(const uint8_t* start) const;
  /// The best way to an end of the text for a pattern with an exact start.
  ExactStartAligner::Way from_exact_start(std::span<const uint8_t> text);
  /// Counts the unequal pairs of the pattern's last `count` letters and those before `end`, until there are too many.
  [[nodiscard]] int mismatches(const uint8_t* end, int count, int most) const;

  const Patterns& patterns_;
  uint32_t number_;
  std::span<const uint8_t> pattern_;
  bool reverse_;
  std::span<const uint8_t> text_;
  int max_distance_;
  Workspace& workspace_;
};

}  // namespace pairwave::search
