#pragma once

#include <vector>

#include "core/filters/bound.hpp"
#include "core/filters/piece_loss.hpp"
#include "kernels/model/sequence_set.hpp"

namespace pairwave {

/// Stands for any number of edits.
inline constexpr int kAnyEdits = INT32_MAX - 1;
/// In an affine mode, the limit holds for pieces of at least this length.
inline constexpr int kMinAffinePieceLength = 3;

/// Converts between scores and the edits that an index can prove. In an affine mode these are the pieces of the query
/// that the alignment breaks, so one long gap in the query is a single edit.
class EditLimit {
 public:
  /// It keeps references to the scoring, the selection and the bound.
  EditLimit(const Scoring& scoring, const SelectionOptions& options, const Selection& selection,
            const std::optional<Bound>& bound, const SequenceSet& targets, Rank rank);

  /// Whether an edit in the query costs anything. It does not where the query's ends are free under unit costs.
  [[nodiscard]] bool applies() const {
    return !scheme_.tokens && (loss_.applies() || bound_ != nullptr || counts_covered_part());
  }
  /// Whether the letters outside a partial alignment count by the pieces that they fill. The limit then falls as the
  /// pieces get longer.
  [[nodiscard]] bool counts_covered_part() const { return least_coverage_ > 0; }

  /// That of the first kernel that a pair reaches.
  [[nodiscard]] const Scheme& first_scheme() const { return first_scheme_; }
  /// The most edits with which a pair meets the thresholds, and reaches the rank. Negative if it never does.
  [[nodiscard]] int of_pair(int m, int n, int piece_length, std::optional<float> rank = std::nullopt) const;
  /// The same, for a query and any of the targets.
  [[nodiscard]] int of_query(int m, int piece_length, std::optional<float> rank = std::nullopt) const;
  /// The part of a query that an index may look up.
  [[nodiscard]] std::span<const uint8_t> inner(std::span<const uint8_t> query) const { return loss_.inner(query); }
  /// The highest score of a pair with at least this many edits.
  [[nodiscard]] int ceiling(int m, int n, int edits) const { return loss_.ceiling(m, n, edits); }

 private:
  [[nodiscard]] int64_t edits_at(int m, int n, int floor) const;
  [[nodiscard]] int by_coverage(int m, int piece_length) const;

  const Scheme& scheme_;
  const Scheme& first_scheme_;
  const Selection& selection_;
  const Bound* bound_;
  PieceLoss loss_;
  bool by_score_;
  double least_coverage_ = 0;
  double edits_per_letter_ = 0;
  std::vector<int> lengths_;  ///< Each length that a target has.
};

}  // namespace pairwave
