// Turns each threshold into a floor: a score that every pair which meets the threshold must reach. Floors are linear in
// m, n and the shorter length. Where one needs the longer length, that is m + n - shorter.
#include "kernels/model/selection.hpp"

#include <algorithm>
#include <limits>
#include <vector>

namespace pairwave {
namespace {

bool counts_every_column(Identity identity) { return identity == Identity::columns || identity == Identity::full; }

int64_t rounded_up(const Fraction& value) { return value.top / value.bottom + (value.top % value.bottom > 0 ? 1 : 0); }

/// Whether scores alone tell a query's best pairs. They do not if a high-scoring pair may yet fail on its alignment.
bool scores_decide_top(const Scheme& scheme, const SelectionOptions& options) {
  return options.top_by != Rank::identity && !options.min_identity && !options.min_query_coverage &&
         !options.min_target_coverage && !options.min_length && !options.max_snps &&
         (scheme.unit_costs() || !options.max_distance);
}

}  // namespace

Selection::Selection(const Scheme& scheme, const SelectionOptions& options, Identity identity)
    : min_score_(options.min_score ? rounded_up(*options.min_score) : kRejected),
      max_distance_(options.max_distance.value_or(INT64_MAX)),
      min_similarity_(options.min_similarity.value_or(Fraction())),
      min_identity_(options.min_identity.value_or(Fraction())),
      min_query_coverage_(options.min_query_coverage.value_or(Fraction())),
      min_target_coverage_(options.min_target_coverage.value_or(Fraction())),
      mode_(scheme.mode),
      free_query_(scheme.free_query.any()),
      free_target_(scheme.free_target.any()),
      identity_(identity),
      rank_(options.top_by.value_or(Rank::score)),
      top_(scores_decide_top(scheme, options) ? options.top.value_or(0) : 0) {
  if (mode_ == Mode::lcs) {
    add_lcs_floors();
  } else if (mode_ == Mode::edit) {
    add_edit_floors();
  } else if (mode_ == Mode::hamming) {
    add_hamming_floors();
  } else {
    add_affine_floors(scheme);
  }
}

void Selection::add_lcs_floors() {
  const double similarity = min_similarity_.value();
  const double identity = min_identity_.value();
  if (max_distance_ != INT64_MAX) add({-0.5 * static_cast<double>(max_distance_), 0.5, 0.5});
  if (similarity > 0) add({0, similarity / 2, similarity / 2});
  if (identity > 0 && counts_every_column(identity_)) add({0, identity / (1 + identity), identity / (1 + identity)});
  if (identity > 0 && identity_ == Identity::shorter) add({.per_shorter = identity});
}

void Selection::add_edit_floors() {
  const double identity = min_identity_.value();
  if (max_distance_ != INT64_MAX) add({.constant = -static_cast<double>(max_distance_)});
  if (min_similarity_.top > 0) {
    const double loss = 1 - min_similarity_.value();
    add({0, free_query_ ? 0 : -loss, free_target_ ? 0 : -loss, free_query_ || free_target_ ? 0 : loss});
  }
  if (identity > 0 && counts_every_column(identity_)) add({.per_shorter = (identity - 1) / identity});
  if (identity > 0 && identity_ == Identity::shorter) add({0, -1, -1, 2 * identity});
}

void Selection::add_hamming_floors() {
  add_edit_floors();
  // The alignment has a column for each letter of the shorter sequence, and no kind of identity divides by less.
  if (min_identity_.top > 0) add({.per_shorter = min_identity_.value() - 1});
}

void Selection::add_affine_floors(const Scheme& scheme) {
  const double match = scheme.worst_match;
  const double other = std::max(-scheme.worst_score, scheme.gap_cost(1));

  // Every column of an alignment either is a match, which scores at least `match`, or costs at most `other`. So a bound
  // on the number of columns gives a floor. There are at least as many columns as aligned letters of either sequence,
  // and these are the shares of each sequence that must be aligned.
  const double query_share = scheme.query_may_overhang() ? min_query_coverage_.value() : 1;
  const double target_share = scheme.target_may_overhang() ? min_target_coverage_.value() : 1;
  const auto add_per_column = [&](double constant, double gain, double of_query, double of_target) {
    add({.constant = constant, .per_query = gain * of_query});
    add({.constant = constant, .per_target = gain * of_target});
  };

  if (max_distance_ != INT64_MAX && match >= 0) {
    add_per_column(-(match + other) * static_cast<double>(max_distance_), match, query_share, target_share);
  }
  const double identity = min_identity_.value();
  if (identity == 0 || !counts_every_column(identity_)) return;
  if (scheme.local()) {
    // The matches are at most the shorter length. Where that is too few, these floors are soon out of reach, and
    // elsewhere they are below zero.
    constexpr double kSteep = 1000;
    if (query_share > 0) add({-kSteep, kSteep * identity * query_share, 0, -kSteep});
    if (target_share > 0) add({-kSteep, 0, kSteep * identity * target_share, -kSteep});
  }
  const double gain_per_match = match - other * (1 - identity) / identity;
  if (gain_per_match < 0) {
    add({.per_shorter = gain_per_match});
  } else if (identity_ == Identity::full) {
    add_per_column(0, gain_per_match * identity, 1, 1);
  } else {
    add_per_column(0, gain_per_match * identity, query_share, target_share);
  }
}

int Selection::floor_for_rank(int m, int n, float rank) const {
  const double below = std::nextafter(rank, -std::numeric_limits<float>::infinity());
  if (rank_ == Rank::score) return whole_floor(below);
  const auto scale = static_cast<double>(similarity(m, n, 0).bottom);
  return whole_floor(mode_ == Mode::lcs ? below * scale / 2 : (below - 1) * scale);
}

}  // namespace pairwave
