// Where in a target, or around a circle, a long and nearly equal query can align.
//
// As in piece_locator.hpp, an alignment that comes within some `spare` of the perfect score breaks few of the query's
// pieces, and stays within spare / extension diagonals. Here the target is indexed, with words that are rare in it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/filters/piece_loss.hpp"
#include "kernels/model/span.hpp"

namespace pairwave {

/// The places of a target's words of bases, also of those across its origin.
class TargetWords {
 public:
  /// It keeps references to both.
  TargetWords(const Scheme& scheme, std::span<const uint8_t> target);

 private:
  friend class Diagonals;

  static constexpr int kMarksPerBucket = 8;

  [[nodiscard]] size_t mark_of(uint32_t word) const;

  const Scheme& scheme_;
  std::span<const uint8_t> target_;
  int word_length_;
  int bucket_bits_;
  int wild_windows_;
  std::vector<uint32_t> words_;  ///< By their starts.
  std::vector<int> first_;       ///< For each bucket, a start with such a word, or -1.
  std::vector<int> next_;        ///< For each start, another in its bucket.
  std::vector<bool> marks_;      ///< Of the words that it has. They fit in the cache, and rule out most others.
  std::vector<bool> is_unique_;  ///< By the starts.
};

/// A run of matches, through whose middle every best alignment goes.
struct Anchor {
  Span rows;
  int diagonal;
};

/// Each alignment that reaches a floor lies well inside the letters of one window.
struct TargetWindow {
  Span letters;
  std::vector<Anchor> anchors;  ///< In order. They hold if the best alignment in the window reaches the floor.
};

/// Where the pieces of one strand of a query lie in a target.
class Diagonals {
 public:
  /// It keeps references to the query, and to those of the words.
  Diagonals(const TargetWords& words, std::span<const uint8_t> query);

  /// A score that the pair is likely to reach on a circle.
  [[nodiscard]] int likely_floor() const;
  /// The letters on the shorter side of the origin, if the query is laid where most of its pieces are.
  [[nodiscard]] int letters_across_origin() const;
  /// In the target, written so many times.
  [[nodiscard]] std::vector<TargetWindow> windows(int floor, int copies) const;
  /// No alignment with the linear target that pairs so many letters scores higher.
  [[nodiscard]] int ceiling_when_pairing(int letters) const;

 private:
  /// Consecutive pieces that are all on one diagonal of the linear target.
  struct Streak {
    Anchor place;
    int repeats = 0;  ///< Those that are also elsewhere.
  };

  void find_pieces(const TargetWords& words);
  void look_up(const TargetWords& words, uint32_t word, int offset);
  [[nodiscard]] std::vector<Anchor> anchors_on(Span diagonals, int copies, int64_t most_missed) const;

  const Scheme& scheme_;
  std::span<const uint8_t> target_;
  int word_length_;
  int wild_windows_;
  std::span<const uint8_t> query_;
  PieceLoss loss_;
  int pieces_ = 0;  ///< Without those that could be anywhere, since they hold a code or are in a repeat.
  int lacking_ = 0;
  /// Each diagonal of the linear target that has pieces, in rising order, with their number. A close pair has few.
  std::vector<std::pair<int, int>> diagonals_;
  int found_ = 0;
  std::vector<Streak> streaks_;
};

}  // namespace pairwave
