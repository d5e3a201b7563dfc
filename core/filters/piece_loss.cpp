#include "core/filters/piece_loss.hpp"

#include <algorithm>

#include "kernels/model/pair.hpp"

namespace pairwave {

PieceLoss::PieceLoss(const Scheme& scheme, int piece_length)
    : mode_(scheme.mode), best_score_(scheme.best_score), per_piece_(scheme.free_query.any() ? 0 : 1) {
  if (scheme.unit_costs()) return;
  const int unpaired_letter = best_score_ + (scheme.query_may_overhang() ? 0 : scheme.gap_extend);
  per_piece_ = std::min({scheme.gap_cost(1), scheme.gap_cost(2) / 2 + best_score_, piece_length * unpaired_letter});
  for (int a = 0; a < scheme.symbols; ++a) {
    for (int b = 0; b < scheme.symbols; ++b) {
      if ((scheme.equal[a] >> b & 1) == 0) per_piece_ = std::min(per_piece_, best_score_ - scheme.score[a][b]);
    }
  }
  if (scheme.query_may_overhang() && per_piece_ > 0) margin_ = divide_up(per_piece_, best_score_) - 1;
}

int PieceLoss::ceiling(int m, int n, int broken) const {
  if (mode_ == Mode::lcs) return static_cast<int>(std::min<int64_t>({m, n, (int64_t{m} + n - broken) / 2}));
  const int64_t loss = int64_t{broken} * per_piece_;
  return static_cast<int>(std::clamp<int64_t>(int64_t{m} * best_score_ - loss, -kUnknown, kUnknown));
}

int64_t PieceLoss::most_broken(int m, int floor) const {
  const int64_t spare = int64_t{m} * best_score_ - floor;
  return spare < 0 ? -1 : spare / per_piece_;
}

/// Ending each window as early as possible finds the most.
int count_wild_windows(std::span<const uint8_t> symbols, uint32_t wildcards, int piece_length) {
  int count = 0;
  for (size_t k = 0, end = 0; wildcards != 0 && k < symbols.size(); ++k) {
    if (k < end || (wildcards >> symbols[k] & 1) == 0) continue;
    end = std::max(k + 1, end + piece_length);
    ++count;
  }
  return count;
}

}  // namespace pairwave
