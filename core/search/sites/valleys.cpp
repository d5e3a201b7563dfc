#include "core/search/sites/valleys.hpp"

namespace pairwave::search {
namespace {

constexpr int kLongPlateau = 1024;
/// A plateau is followed in steps that double from the first number up to the second.
constexpr int kFirstStride = 8;
constexpr int kLongestStride = 1 << 16;

}  // namespace

std::optional<Plateau> LongPlateaus::find(uint32_t needle, int end) const {
  const std::scoped_lock lock(mutex_);
  const auto found = latest_.find(needle);
  if (found == latest_.end() || end < found->second.ends.first || end > found->second.ends.last) return std::nullopt;
  return found->second;
}

void LongPlateaus::remember(uint32_t needle, const Plateau& plateau) {
  const std::scoped_lock lock(mutex_);
  latest_.insert_or_assign(needle, plateau);
}

bool Valleys::for_each_site(Strand::Ends ends, std::vector<int>& memory, const Visit& visit) {
  if (ends.first > ends.last) return true;
  // The neighbours mostly tell at once whether a plateau is a valley.
  const int beside = strand_.max_gaps() > 0 ? 1 : 0;
  const Strand::Ends wider = {ends.first - beside, std::min(ends.last + beside, strand_.length())};
  const std::span<const int> computed = strand_.distances(wider);
  memory.assign(computed.begin(), computed.end());
  const auto at = [&](int end) {
    return end < wider.first || end > wider.last ? std::nullopt : std::optional(memory[end - wider.first]);
  };

  for (int end = ends.first; end <= ends.last;) {
    const int distance = memory[end - wider.first];
    if (distance > strand_.max_distance()) {
      ++end;
      continue;
    }
    Strand::Ends seen = {at(end - 1) == distance ? end - 1 : end, end};
    while (at(seen.last + 1) == distance) ++seen.last;
    const Plateau plateau = judge(seen, distance, at(seen.first - 1), at(seen.last + 1));
    for (; end <= std::min(seen.last, ends.last); ++end) {
      const bool is_site = plateau.sites == Plateau::Sites::gapless
                               ? strand_.is_gapless(end, distance)
                               : plateau.sites == Plateau::Sites::chosen && end == plateau.chosen;
      if (is_site && !visit(end, distance)) return false;
    }
  }
  return true;
}

Plateau Valleys::judge(Strand::Ends seen, int distance, std::optional<int> before, std::optional<int> after) {
  // Nothing is lower than zero, so such a plateau need not be followed.
  if (distance == 0 || strand_.max_gaps() == 0) return {seen, Plateau::Sites::gapless};
  Plateau plateau = {seen};
  if (before.value_or(distance) < distance || after.value_or(distance) < distance) return plateau;
  const bool whole = before && after;
  if (!whole && known_ != nullptr) {
    if (const std::optional<Plateau> known = known_->find(needle_, seen.first)) return *known;
  }
  const int left = before ? *before : follow(plateau.ends.first, -1, distance);
  const int right = after ? *after : follow(plateau.ends.last, 1, distance);
  if (left > distance && right > distance) choose_sites(plateau, distance);
  if (!whole && known_ != nullptr && plateau.ends.last - plateau.ends.first > kLongPlateau) {
    known_->remember(needle_, plateau);
  }
  return plateau;
}

int Valleys::follow(int& end, int step, int distance) {
  for (int stride = kFirstStride;; stride = std::min(2 * stride, kLongestStride)) {
    const int farthest = std::clamp(end + step * stride, 0, strand_.length());
    if (farthest == end) return INT32_MAX;
    const int first = std::min(end + step, farthest);
    const std::span<const int> distances = strand_.distances({first, std::max(end + step, farthest)});
    for (; end != farthest; end += step) {
      if (const int next = distances[end + step - first]; next != distance) return next;
    }
  }
}

void Valleys::choose_sites(Plateau& valley, int distance) {
  valley.sites = Plateau::Sites::gapless;
  for (int end = valley.ends.first; end <= valley.ends.last; ++end) {
    if (strand_.is_gapless(end, distance)) return;
  }
  valley.sites = Plateau::Sites::chosen;
  valley.chosen = valley.ends.first;
  if (valley.ends.first == valley.ends.last) return;
  int fewest = INT32_MAX;
  for (int end = valley.ends.first; end <= valley.ends.last && fewest > 1; ++end) {
    const int gaps = strand_.align(end, distance).first.gap_columns;
    if (gaps < fewest) valley.chosen = end;
    fewest = std::min(fewest, gaps);
  }
}

}  // namespace pairwave::search
