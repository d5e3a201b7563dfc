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

EditLimit::EditLimit(const Scheme& scheme, const Selection& selection, const std::optional<Bound>& bound,
                     const SequenceSet& targets, Rank rank)
    : scheme_(scheme),
      first_scheme_(bound ? bound->scheme : scheme),
      selection_(selection),
      bound_(bound && !bound->scheme.free_query.any() ? &*bound : nullptr),
      loss_(scheme, kMinAffinePieceLength),
      by_score_(rank == Rank::score) {
  std::unordered_set<int> lengths;
  for (const int length : targets.lengths()) lengths.insert(length);
  lengths_.assign(lengths.begin(), lengths.end());
}

int64_t EditLimit::edits_at(int m, int n, int floor) const {
  if (scheme_.unit_costs()) return distance_at(scheme_, m, n, floor);
  return loss_.applies() && floor != kRejected ? loss_.most_broken(m, floor) : kAnyEdits;
}

int EditLimit::of_pair(int m, int n, std::optional<float> rank) const {
  const int floor = std::max(selection_.score_floor(m, n), rank ? selection_.floor_for_rank(m, n, *rank) : kRejected);
  int64_t edits = edits_at(m, n, floor);
  if (bound_ != nullptr)
    edits = std::min(edits, distance_at(bound_->scheme, m, n, bound_->selection.score_floor(m, n)));
  return static_cast<int>(std::clamp<int64_t>(edits, -1, kAnyEdits));
}

int EditLimit::of_query(int m, std::optional<float> rank) const {
  // Often a rank allows the same edits whatever the target's length.
  if (rank && loss_.applies() && scheme_.mode != Mode::lcs && (by_score_ || scheme_.free_target.any()))
    return static_cast<int>(std::clamp<int64_t>(edits_at(m, m, selection_.floor_for_rank(m, m, *rank)), -1, kAnyEdits));
  int most = -1;
  for (const int n : lengths_) most = std::max(most, of_pair(m, n, rank));
  return most;
}

}  // namespace pairwave
