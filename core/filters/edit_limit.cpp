#include "core/filters/edit_limit.hpp"

#include <algorithm>
#include <unordered_set>

namespace pairwave {
namespace {

/// No affine score exceeds best_score for each letter of the query. A broken piece has a mismatch, a letter in a gap or
/// outside the alignment, or a gap that opens between two of its letters. No other piece shares that loss.
int loss_per_edit(const Scheme& scheme) {
  if (scheme.bit_parallel()) return scheme.free_query.any() ? 0 : 1;
  int loss = std::min(scheme.gap_cost(1), scheme.best_score + (scheme.query_may_overhang() ? 0 : scheme.gap_extend));
  for (int a = 0; a < scheme.symbols; ++a) {
    for (int b = 0; b < scheme.symbols; ++b) {
      if ((scheme.equal[a] >> b & 1) == 0) loss = std::min(loss, scheme.best_score - scheme.score[a][b]);
    }
  }
  return loss;
}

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
      loss_(loss_per_edit(scheme)) {
  std::unordered_set<int> lengths;
  for (const int length : targets.lengths()) lengths.insert(length);
  lengths_.assign(lengths.begin(), lengths.end());
}

int EditLimit::of_pair(int m, int n, std::optional<float> rank) const {
  const int floor = std::max(selection_.score_floor(m, n), rank ? selection_.floor_for_rank(m, n, *rank) : kRejected);
  int64_t edits = kAnyEdits;
  if (scheme_.bit_parallel()) {
    edits = distance_at(scheme_, m, n, floor);
  } else if (loss_ > 0 && floor != kRejected) {
    edits = (int64_t{m} * scheme_.best_score - floor) / loss_;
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

int EditLimit::ceiling(int m, int n, int edits) const {
  if (scheme_.mode == Mode::lcs) return static_cast<int>(std::min<int64_t>({m, n, (int64_t{m} + n - edits) / 2}));
  if (scheme_.bit_parallel()) return -edits;
  return static_cast<int>(
      std::clamp<int64_t>(int64_t{m} * scheme_.best_score - int64_t{edits} * loss_, -kUnknown, kUnknown));
}

}  // namespace pairwave
