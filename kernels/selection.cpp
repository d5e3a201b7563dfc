// Turns each threshold into a bound on the score, linear in the lengths. The longer length is m + n - shorter.
#include "kernels/selection.hpp"

#include <algorithm>
#include <limits>
#include <vector>

namespace pairwave {
namespace {

bool counts_every_column(Identity identity) { return identity == Identity::columns || identity == Identity::full; }

}  // namespace

Selection::Selection(const Scheme& scheme, const Thresholds& thresholds, Identity identity, int64_t top, Rank rank)
    : limits_(thresholds),
      mode_(scheme.mode),
      free_query_(scheme.free_query),
      free_target_(scheme.free_target),
      identity_(identity),
      rank_(rank),
      top_(top) {
  if (limits_.min_score > kRejected) add({.constant = static_cast<double>(limits_.min_score)});
  if (mode_ == Mode::lcs) {
    add_lcs_floors();
  } else if (mode_ == Mode::edit) {
    add_edit_floors();
  } else {
    add_affine_floors(scheme);
  }
}

void Selection::add_lcs_floors() {
  const double similarity = limits_.min_similarity.value();
  const double identity = limits_.min_identity.value();
  if (limits_.max_distance != INT64_MAX) add({-0.5 * static_cast<double>(limits_.max_distance), 0.5, 0.5});
  if (similarity > 0) add({0, similarity / 2, similarity / 2});
  if (identity > 0 && counts_every_column(identity_)) add({0, identity / (1 + identity), identity / (1 + identity)});
  if (identity > 0 && identity_ == Identity::shorter) add({.per_shorter = identity});
}

void Selection::add_edit_floors() {
  const double identity = limits_.min_identity.value();
  if (limits_.max_distance != INT64_MAX) add({.constant = -static_cast<double>(limits_.max_distance)});
  if (limits_.min_similarity.top > 0) {
    const double loss = 1 - limits_.min_similarity.value();
    add({0, free_query_ ? 0 : -loss, free_target_ ? 0 : -loss, free_query_ || free_target_ ? 0 : loss});
  }
  if (identity > 0 && counts_every_column(identity_)) add({.per_shorter = (identity - 1) / identity});
  if (identity > 0 && identity_ == Identity::shorter) add({0, -1, -1, 2 * identity});
}

void Selection::add_affine_floors(const Scheme& scheme) {
  const double match = scheme.worst_match;
  const double other = std::max(-scheme.worst_score, scheme.gap_open + scheme.gap_extend);

  // Each of these is at most the number of columns.
  const double query_share = scheme.query_may_overhang() ? limits_.min_query_coverage.value() : 1;
  const double target_share = scheme.target_may_overhang() ? limits_.min_target_coverage.value() : 1;
  const auto add_per_column = [&](double constant, double gain, double of_query, double of_target) {
    add({.constant = constant, .per_query = gain * of_query});
    add({.constant = constant, .per_target = gain * of_target});
  };

  if (limits_.max_distance != INT64_MAX && match >= 0) {
    add_per_column(-(match + other) * static_cast<double>(limits_.max_distance), match, query_share, target_share);
  }
  const double identity = limits_.min_identity.value();
  if (identity == 0 || !counts_every_column(identity_)) return;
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
