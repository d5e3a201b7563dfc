// Where in a long target a short query can align well.
//
// An alignment that comes within some `spare` of the perfect score breaks few of the query's pieces (piece_loss.hpp).
// Each letter of a gap costs at least the extension, so it also has at most spare / extension of those, and stays
// within so many diagonals. Wherever it lies, many unbroken pieces are therefore on nearby diagonals.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/filters/piece_loss.hpp"
#include "core/scoring/scoring.hpp"
#include "kernels/model/span.hpp"

namespace pairwave {

/// Each thread needs its own.
class PieceLocator {
 public:
  /// Whether a scoring has such windows, and whether they save work for sequences of these lengths.
  static bool suits(const Scoring& scoring);
  static bool suits(int m, int n) { return m >= kShortestQuery && m <= kLongestQuery && n >= kPieceLength; }

  explicit PieceLocator(const Scheme& scheme);

  /// Finds the query's pieces in the target. It is faster if the query is that of the last call.
  void find(std::span<const uint8_t> query, std::span<const uint8_t> target);

  /// A score that the pair is likely to reach.
  [[nodiscard]] int likely_floor() const;
  /// The letters of the target that hold every alignment with this score or more. Nothing if there is no such
  /// alignment.
  [[nodiscard]] std::optional<Span> window(int floor) const;

 private:
  static constexpr int kPieceLength = 7;
  static constexpr int kShortestQuery = 64;
  /// Beyond this, most words are some piece.
  static constexpr int kLongestQuery = 1 << 15;

  void set_query(std::span<const uint8_t> query);

  const Scheme& scheme_;
  PieceLoss loss_;
  bool has_wildcards_;
  std::span<const uint8_t> query_;
  std::vector<uint16_t> first_;  ///< For each word, the number of a piece that spells it, from 1.
  std::vector<uint16_t> next_;   ///< For each piece, another one with the same word.
  std::vector<uint32_t> words_;
  int margin_ = 0;  ///< The letters before the first piece.
  int target_length_ = 0;
  bool is_blind_ = false;       ///< The pieces tell nothing about this target.
  std::vector<int> diagonals_;  ///< Of the pieces that were found, ascending.
};

}  // namespace pairwave
