#include "core/filters/edit_limit.hpp"

#include <algorithm>
#include <unordered_set>

namespace pairwave {
namespace {

/// The largest distance that reaches the floor, or -1 if the lengths alone are further apart.
int64_t distance_at(const Scheme& scheme, int m, int n, int floor) {
  const int64_t distance = floor == kRejected ? kAnyEdits : distance_of(scheme.mode, m, n, floor);
  return scheme.can_align(m, n) && distance >= (scheme.free_target.any() ? m - n : std::abs(m - n)) ? distance : -1;
}

}  // namespace

EditLimit::EditLimit(const Scoring& scoring, const SelectionOptions& options, const Selection& selection,
                     const std::optional<Bound>& bound, const SequenceSet& targets, Rank rank)
    : scheme_(scoring.scheme),
      first_scheme_(bound && bound->sifts_rectangles ? bound->scheme : scheme_),
      selection_(selection),
      bound_(bound && !bound->scheme.free_query.any() ? &*bound : nullptr),
      loss_(scheme_, kMinAffinePieceLength),
      by_score_(rank == Rank::score) {
  const double identity = options.min_identity.value_or(Fraction()).value();
  if (!scheme_.unit_costs() && scheme_.query_may_overhang() && scoring.identity == Identity::columns &&
      identity > 0.5) {
    least_coverage_ = options.min_query_coverage.value_or(Fraction()).value();
    edits_per_letter_ = (1 - identity) / identity;
  }
  std::unordered_set<int> lengths;
  for (const int length : targets.lengths()) lengths.insert(length);
  lengths_.assign(lengths.begin(), lengths.end());
}

int64_t EditLimit::edits_at(int m, int n, int floor) const {
  if (scheme_.unit_costs()) return distance_at(scheme_, m, n, floor);
  return loss_.applies() && floor != kRejected ? loss_.most_broken(m, floor) : kAnyEdits;
}

/// An alignment of L letters has at most L (1 - t) / t mismatch and gap columns, and each breaks at most one piece. The
/// letters before it, and those after it, break only the pieces that they reach into. The sum is linear in L, so it is
/// largest at an end of L's range.
int EditLimit::by_coverage(int m, int piece_length) const {
  if (!counts_covered_part()) return kAnyEdits;
  const auto broken = [&](double covered) {
    return covered * edits_per_letter_ + (m - covered + 2 * (piece_length - 1)) / piece_length;
  };
  constexpr double kRoundingAllowance = 1e-6;
  return static_cast<int>(std::min<double>(m, std::max(broken(m), broken(least_coverage_ * m)) + kRoundingAllowance));
}

int EditLimit::of_pair(int m, int n, int piece_length, std::optional<float> rank) const {
  const int floor = std::max(selection_.score_floor(m, n), rank ? selection_.floor_for_rank(m, n, *rank) : kRejected);
  int64_t edits = edits_at(m, n, floor);
  if (bound_ != nullptr)
    edits = std::min(edits, distance_at(bound_->scheme, m, n, bound_->selection.score_floor(m, n)));
  return static_cast<int>(std::clamp<int64_t>(edits, -1, by_coverage(m, piece_length)));
}

int EditLimit::of_query(int m, int piece_length, std::optional<float> rank) const {
  // Often a rank allows the same edits whatever the target's length.
  if (rank && loss_.applies() && scheme_.mode != Mode::lcs && (by_score_ || scheme_.free_target.any()))
    return static_cast<int>(
        std::clamp<int64_t>(edits_at(m, m, selection_.floor_for_rank(m, m, *rank)), -1, by_coverage(m, piece_length)));
  if (counts_covered_part()) return by_coverage(m, piece_length);
  int most = -1;
  for (const int n : lengths_) most = std::max(most, of_pair(m, n, piece_length, rank));
  return most;
}

}  // namespace pairwave
