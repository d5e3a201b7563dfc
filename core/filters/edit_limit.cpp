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
                     const SequenceSet& targets)
    : scheme_(scheme),
      selection_(selection),
      bound_(bound && !bound->scheme.free_query.any() ? &*bound : nullptr),
      loss_(scheme, kMinAffinePieceLength) {
  std::unordered_set<int> lengths;
  for (const int length : targets.lengths()) lengths.insert(length);
  lengths_.assign(lengths.begin(), lengths.end());
}

int EditLimit::of_pair(int m, int n, std::optional<float> rank) const {
  const int floor = std::max(selection_.score_floor(m, n), rank ? selection_.floor_for_rank(m, n, *rank) : kRejected);
  int64_t edits = kAnyEdits;
  if (scheme_.bit_parallel()) {
    edits = distance_at(scheme_, m, n, floor);
  } else if (loss_.applies() && floor != kRejected) {
    edits = loss_.most_broken(m, floor);
  }
  if (bound_ != nullptr)
    edits = std::min(edits, distance_at(bound_->scheme, m, n, bound_->selection.score_floor(m, n)));
  return static_cast<int>(std::clamp<int64_t>(edits, -1, kAnyEdits));
}

int EditLimit::of_query(int m, std::optional<float> rank) const {
  int most = -1;
  for (const int n : lengths_) most = std::max(most, of_pair(m, n, rank));
  return most;
}

}  // namespace pairwave
