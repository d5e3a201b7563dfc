#include "core/filters/piece_locator.hpp"

#include <algorithm>
#include <utility>

#include "core/filters/index.hpp"
#include "kernels/model/windows.hpp"

namespace pairwave {

bool PieceLocator::suits(const Scoring& scoring) {
  const Scheme& scheme = scoring.scheme;
  return scoring.alphabet.kind() == AlphabetKind::dna && scoring.reads_records_whole() && !scheme.unit_costs() &&
         Windows::suit(scheme) && PieceLoss(scheme, kPieceLength).applies();
}

PieceLocator::PieceLocator(const Scheme& scheme)
    : scheme_(scheme),
      loss_(scheme, kPieceLength),
      has_wildcards_(wildcards_of(scheme) != 0),
      first_(1 << 2 * kPieceLength),
      next_(kLongestQuery / kPieceLength + 1) {}

/// A code is read as some base. That can only make a broken piece seem whole, unless the code is a wildcard.
void PieceLocator::set_query(std::span<const uint8_t> query) {
  for (const uint32_t word : words_) first_[word] = 0;
  words_.clear();
  query_ = query;
  const std::span<const uint8_t> inner = loss_.inner(query);
  margin_ = static_cast<int>(inner.data() - query.data());
  for (size_t piece = 1; piece * kPieceLength <= inner.size(); ++piece) {
    uint32_t word = 0;
    uint8_t symbols = 0;
    for (const uint8_t symbol : inner.subspan((piece - 1) * kPieceLength, kPieceLength)) {
      word = word << 2 | (symbol & 3);
      symbols |= symbol;
    }
    if (has_wildcards_ && symbols >= Alphabet::kPlainBases) continue;
    words_.push_back(word);
    next_[piece] = std::exchange(first_[word], piece);
  }
}

void PieceLocator::find(std::span<const uint8_t> query, std::span<const uint8_t> target) {
  if (query.data() != query_.data() || query.size() != query_.size()) set_query(query);
  diagonals_.clear();
  target_length_ = static_cast<int>(target.size());
  is_blind_ = has_wildcards_ && std::ranges::max(target) >= Alphabet::kPlainBases;
  const uint16_t* first = first_.data();
  uint32_t word = 0;
  for (int end = 1; end <= target_length_ && !is_blind_; ++end) {
    word = word * 4 + (target[end - 1] & 3);
    for (int piece = first[word % (1 << 2 * kPieceLength)]; piece != 0; piece = next_[piece]) [[unlikely]] {
      diagonals_.push_back(end - piece * kPieceLength - margin_);
      // In a repeat, each piece is everywhere.
      is_blind_ = diagonals_.size() > target.size();
    }
  }
  std::ranges::sort(diagonals_);
}

int PieceLocator::likely_floor() const {
  constexpr int kUsualGaps = 8;
  ptrdiff_t most = 0;
  for (auto first = diagonals_.begin(), last = first; last != diagonals_.end(); most = std::max(most, ++last - first)) {
    while (*last - *first > kUsualGaps) ++first;
  }
  // A broken piece may hold several edits, and a gap costs more than the least.
  const auto broken = static_cast<int>(std::max<ptrdiff_t>(0, std::ssize(words_) - most));
  return loss_.ceiling(static_cast<int>(query_.size()), target_length_, broken + broken / 2 + 4);
}

std::optional<Span> PieceLocator::window(int floor) const {
  const auto m = static_cast<int>(query_.size());
  const int64_t broken = loss_.most_broken(m, floor);
  if (broken < 0) return std::nullopt;
  const int64_t needed = std::ssize(words_) - broken;
  if (is_blind_ || needed <= 0) return Span{0, target_length_};
  const int gaps = (m * scheme_.best_score - floor) / scheme_.gap_extend;
  std::optional<Span> window;
  for (size_t first = 0; first + needed <= diagonals_.size(); ++first) {
    const int low = diagonals_[first];
    const int high = diagonals_[first + needed - 1];
    if (high - low > gaps) continue;
    window = {window ? window->first : std::max(0, high - gaps), std::min(target_length_, low + m + gaps)};
  }
  return window;
}

}  // namespace pairwave
