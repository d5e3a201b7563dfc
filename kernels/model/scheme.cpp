#include "kernels/model/scheme.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace pairwave {
namespace {

// How far below zero a kernel's values can go. Two gaps reach any cell, so a tilted one outside a band gets -2 * open.
// A third gap leads from there into the band. The terms of a maximum are at most one gap or one mismatch lower still.
int64_t depth_below_zero(const Scheme& scheme) {
  return 4 * scheme.gap_open + 2 * (scheme.gap_extend + scheme.steep_extend) + std::max(0, -scheme.worst_score);
}

}  // namespace

void Scheme::summarise() {
  best_score = 0;
  worst_score = worst_match = std::numeric_limits<int>::max();
  literal = true;
  for (int a = 0; a < symbols; ++a) {
    literal = literal && equal[a] == 1U << a;
    for (int b = 0; b < symbols; ++b) {
      best_score = std::max<int>(best_score, score[a][b]);
      worst_score = std::min<int>(worst_score, score[a][b]);
      if ((equal[a] >> b & 1) != 0) worst_match = std::min<int>(worst_match, score[a][b]);
    }
  }
  for (int a = 0; a < symbols; ++a) {
    best_with[a] = 0;
    for (int b = 0; b < symbols; ++b) best_with[a] = std::max({best_with[a], score[a][b], score[b][a]});
  }
  auto ranked = std::to_array(best_with);
  std::sort(ranked.begin(), ranked.begin() + symbols);
  usual_best = ranked[symbols / 4];
  uniform = true;
  for (int a = 0; a < symbols; ++a) {
    for (int b = 0; b < symbols; ++b) {
      uniform = uniform && score[a][b] == ((equal[a] >> b & 1) != 0 ? best_score : worst_score);
    }
  }
}

Scheme Scheme::transposed() const {
  Scheme other = *this;
  other.swapped = !swapped;
  std::swap(other.free_query, other.free_target);
  for (int a = 0; a < symbols; ++a) {
    other.equal[a] = 0;
    for (int b = 0; b < symbols; ++b) {
      other.equal[a] |= (equal[b] >> a & 1) << b;
      other.score[a][b] = score[b][a];
    }
  }
  return other;
}

Scheme Scheme::for_minus_strand() const {
  Scheme other = *this;
  std::swap(other.free_query.start, other.free_query.end);
  return other;
}

bool Scheme::fits_16_bits(int64_t m, int64_t n) const {
  const int64_t overhang = std::max(free_query.any() ? m : 0, free_target.any() ? n : 0);
  const int64_t highest = std::min(m, n) * (best_score + 2 * tilt()) + overhang * tilt();
  return depth_below_zero(*this) <= kNarrowCellMargin &&
         highest < std::numeric_limits<uint16_t>::max() - kNarrowCellMargin;
}

bool Scheme::fits_32_bits(int64_t m, int64_t n) const {
  if (unit_costs()) return true;
  // The margin keeps real scores clear of the value that marks a rejected pair.
  const int64_t limit = std::numeric_limits<int32_t>::max() - (1 << 20);
  return std::min(m, n) * best_score + (m + n) * tilt() + depth_below_zero(*this) < limit;
}

}  // namespace pairwave
