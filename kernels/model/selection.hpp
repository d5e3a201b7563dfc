// Which pairs are kept. The devices apply this themselves, so that a rejected pair costs no traceback and no transfer.
#pragma once

#include <cmath>
#include <type_traits>

#include "kernels/model/alignment.hpp"
#include "kernels/model/pair.hpp"

namespace pairwave {

PAIRWAVE_PORTABLE Fraction identity_of(const Alignment& a, int m, int n, Identity definition) {
  const int64_t paired = int64_t{a.matches} + a.mismatches;
  const int64_t unaligned = int64_t{m} - (a.query_end - a.query_start) + n - (a.target_end - a.target_start);
  switch (definition) {
    case Identity::columns: return Fraction::of(a.matches, a.columns());
    case Identity::full: return Fraction::of(a.matches, a.columns() + unaligned);
    case Identity::shorter: return Fraction::of(a.matches, lesser(m, n));
    case Identity::gap_compressed: return Fraction::of(a.matches, paired + a.gap_opens);
    case Identity::gap_free: break;
  }
  return Fraction::of(a.matches, paired);
}

/// The distance that a score stands for. Only in the modes with unit costs does the score determine it.
PAIRWAVE_PORTABLE int64_t distance_of(Mode mode, int m, int n, int score) {
  return mode == Mode::lcs ? int64_t{m} + n - 2 * int64_t{score} : -int64_t{score};
}

PAIRWAVE_PORTABLE Fraction similarity_of(Mode mode, bool free_query, bool free_target, int m, int n, int score) {
  int64_t whole = mode == Mode::lcs ? int64_t{m} + n : greater(m, n);
  if (free_query || free_target) whole = free_target ? m : n;
  return whole == 0 ? Fraction{1, 1} : Fraction{whole - distance_of(mode, m, n, score), whole};
}

/// The bounds and the ranking for one scoring scheme, as a plain value that can be copied to a GPU.
/// Lengths are always the caller's query and target, m and n.
class Selection {
 public:
  Selection() = default;
  /// `min_score` is in the scheme's own units, and is rounded up. `max_evalue`, `keep_ties` and `keep_unmatched` are
  /// left to the caller. So is `top`, if the best pairs cannot be told before their alignments are known.
  Selection(const Scheme& scheme, const SelectionOptions& options, Identity identity = Identity::columns);

  /// Gives the pairs that have a sequence under `length` letters a lowest score of their own.
  void ease_for_short_pairs(int length, int min_score) {
    short_length_ = length;
    min_score_of_short_ = min_score;
  }

  /// Adds a floor of so much for each letter of the query, and another for each of the target.
  void require_per_letter(double of_query, double of_target) {
    add({.per_query = of_query});
    add({.per_target = of_target});
  }
  [[nodiscard]] Selection without_top() const {
    Selection all = *this;
    all.top_ = 0;
    return all;
  }

  /// If this is above zero, a device may drop a hit that is strictly worse than this many others of its query.
  [[nodiscard]] PAIRWAVE_PORTABLE int64_t top() const { return top_; }
  [[nodiscard]] PAIRWAVE_PORTABLE bool bounds_scores() const { return floor_count_ > 0 || min_score_ > kRejected; }

  [[nodiscard]] PAIRWAVE_PORTABLE Fraction similarity(int m, int n, int score) const {
    return similarity_of(mode_, free_query_, free_target_, m, n, score);
  }

  /// The pair's floor: no pair of these lengths with a lower score is selected. Kernels use it to skip pairs and to
  /// narrow bands. It only prunes, so a pair that reaches it must still pass the exact tests below.
  [[nodiscard]] PAIRWAVE_PORTABLE int score_floor(int m, int n) const {
    auto floor = static_cast<double>(min_score(m, n));
    for (int k = 0; k < floor_count_; ++k) {
      const Floor& f = floors_[k];
      floor = greater(floor, f.constant + f.per_query * m + f.per_target * n + f.per_shorter * lesser(m, n));
    }
    return whole_floor(floor);
  }

  /// The exact test of every threshold that the score decides.
  [[nodiscard]] PAIRWAVE_PORTABLE bool keeps_score(int m, int n, int score) const {
    if (score == kRejected || score < min_score(m, n)) return false;
    if (mode_ == Mode::global || mode_ == Mode::local || floor_count_ == 0) return true;
    return distance_of(mode_, m, n, score) <= max_distance_ && !(similarity(m, n, score) < min_similarity_);
  }

  /// The exact test of the thresholds that need the alignment.
  [[nodiscard]] PAIRWAVE_PORTABLE bool keeps(int m, int n, const Alignment& a) const {
    return a.distance() <= max_distance_ && !(identity_of(a, m, n, identity_) < min_identity_) &&
           !(Fraction::of(a.query_end - a.query_start, m) < min_query_coverage_) &&
           !(Fraction::of(a.target_end - a.target_start, n) < min_target_coverage_);
  }

  /// A better hit never has a lower rank. Rounding may tie hits that differ; the caller sorts those exactly.
  [[nodiscard]] PAIRWAVE_PORTABLE float rank(int m, int n, int score) const {
    return static_cast<float>(rank_ == Rank::score ? score : similarity(m, n, score).value());
  }

  /// The floor for a pair that must reach this rank: with a lower score, its rank is lower too.
  [[nodiscard]] int floor_for_rank(int m, int n, float rank) const;

 private:
  /// A lower bound on the score that is linear in the two lengths and in the shorter of them.
  struct Floor {
    double constant = 0;
    double per_query = 0;
    double per_target = 0;
    double per_shorter = 0;
  };
  static constexpr int kMaxFloors = 8;

  PAIRWAVE_PORTABLE static int whole_floor(double floor) {
    constexpr double kRoundingAllowance = 1e-3;
    return static_cast<int>(clamped<double>(ceil(floor - kRoundingAllowance), kRejected, kUnknown));
  }

  [[nodiscard]] PAIRWAVE_PORTABLE int64_t min_score(int m, int n) const {
    return lesser(m, n) < short_length_ ? min_score_of_short_ : min_score_;
  }
  void add_lcs_floors();
  void add_edit_floors();
  void add_hamming_floors();
  void add_affine_floors(const Scheme& scheme);
  void add(const Floor& floor) { floors_[floor_count_++] = floor; }

  int64_t min_score_ = kRejected;
  int short_length_ = 0;
  int min_score_of_short_ = kRejected;
  int64_t max_distance_ = INT64_MAX;
  Fraction min_similarity_;
  Fraction min_identity_;
  Fraction min_query_coverage_;
  Fraction min_target_coverage_;
  Mode mode_ = Mode::lcs;
  bool free_query_ = false;
  bool free_target_ = false;
  Identity identity_ = Identity::columns;
  Rank rank_ = Rank::score;
  int64_t top_ = 0;
  int floor_count_ = 0;
  Floor floors_[kMaxFloors] = {};
};
static_assert(std::is_trivially_copyable_v<Selection>);

}  // namespace pairwave
