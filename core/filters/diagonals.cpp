#include "core/filters/diagonals.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/filters/base_words.hpp"
#include "core/filters/index.hpp"
#include "core/scoring/alphabet.hpp"

namespace pairwave {
namespace {

/// The first base is in the highest bits. Nothing if any letter is a code.
std::optional<uint32_t> word_of(std::span<const uint8_t> letters) {
  uint32_t word = 0;
  uint8_t all = 0;
  for (const uint8_t letter : letters) {
    word = word << 2 | (letter & 3U);
    all |= letter;
  }
  return all < Alphabet::kPlainBases ? std::optional(word) : std::nullopt;
}

/// One word in sixteen, or fewer, is among so many by chance.
int rare_length(int64_t words) {
  return std::clamp(divide_up(static_cast<int>(std::bit_width(static_cast<uint64_t>(words))), 2) + 2, 4,
                    kLongestBaseWord - 1);
}

}  // namespace

TargetWords::TargetWords(const Scheme& scheme, std::span<const uint8_t> target)
    : scheme_(scheme),
      target_(target),
      word_length_(rare_length(std::ssize(target))),
      bucket_bits_(static_cast<int>(std::bit_width(target.size())) + 1),
      wild_windows_(count_wild_windows(target, wildcards_of(scheme), word_length_)),
      words_(target.size()),
      first_(size_t{1} << bucket_bits_, -1),
      next_(target.size(), -1),
      marks_(first_.size() * kMarksPerBucket),
      is_unique_(target.size()) {
  const auto n = static_cast<int>(target.size());
  uint32_t word = 0;
  for (int end = 0, plain = 0; n > 0 && end < n + word_length_ - 1; ++end) {
    const uint8_t letter = target[end < n ? end : end % n];
    word = word >> 2 | (letter & 3U) << 2 * (word_length_ - 1);
    plain = letter < Alphabet::kPlainBases ? plain + 1 : 0;
    if (plain < word_length_) continue;
    const int start = end + 1 - word_length_;
    const size_t mark = mark_of(word);
    int& first = first_[mark / kMarksPerBucket];
    // A bucket holds only the first place of each word.
    int other = marks_[mark] ? first : -1;
    while (other >= 0 && words_[other] != word) other = next_[other];
    is_unique_[start] = other < 0;
    if (other >= 0) {
      is_unique_[other] = false;
      continue;
    }
    words_[start] = word;
    marks_[mark] = true;
    next_[start] = std::exchange(first, start);
  }
}

size_t TargetWords::mark_of(uint32_t word) const {
  return word * 0x9e3779b97f4a7c15 >> (64 - bucket_bits_ - std::countr_zero(unsigned{kMarksPerBucket}));
}

void Diagonals::find_pieces(const TargetWords& words) {
  const int k = word_length_;
  const uint32_t mask = (1U << 2 * k) - 1;
  const auto last_start = static_cast<int>(target_.size()) - k;
  for (std::span<const uint8_t> rest = loss_.inner(query_); rest.size() >= kLongestBaseWord; rest = rest.subspan(k)) {
    const std::optional<uint32_t> bases = base_word_at(rest.data());
    if (!bases) continue;
    const auto offset = static_cast<int>(rest.data() - query_.data());
    // Most pieces of a close pair follow the one before, and need no look-up.
    Streak* streak = !streaks_.empty() && streaks_.back().place.rows.last == offset ? &streaks_.back() : nullptr;
    const int start = streak != nullptr ? offset + streak->place.diagonal : 0;
    if (streak == nullptr || start > last_start || std::memcmp(rest.data(), &target_[start], k) != 0) {
      look_up(words, *bases & mask, offset);
      continue;
    }
    streak->place.rows.last += k;
    if (words.is_unique_[start]) {
      ++pieces_;
      ++found_;
      ++diagonals_.back().second;
    } else {
      ++streak->repeats;
    }
  }
}

void Diagonals::look_up(const TargetWords& words, uint32_t word, int offset) {
  const size_t mark = words.mark_of(word);
  int start = words.marks_[mark] ? words.first_[mark / TargetWords::kMarksPerBucket] : -1;
  while (start >= 0 && words.words_[start] != word) start = words.next_[start];
  if (start >= 0 && !words.is_unique_[start]) return;
  ++pieces_;
  ++(start < 0 ? lacking_ : found_);
  if (start < 0) return;
  diagonals_.emplace_back(start - offset, 1);
  // One that is alone is most likely chance.
  if (!streaks_.empty() && streaks_.back().place.rows.size() == word_length_) streaks_.pop_back();
  streaks_.push_back({{{offset, offset + word_length_}, start - offset}});
}

/// A piece that is nowhere else is broken unless the alignment holds it on this diagonal. If it cannot miss all of
/// those in either half of a streak, it meets both halves. Between them, nothing scores as much as the matches do.
std::vector<Anchor> Diagonals::anchors_on(Span diagonals, int copies, int64_t most_missed) const {
  const auto n = static_cast<int>(target_.size());
  std::vector<Anchor> anchors;
  for (const auto& [place, repeats] : streaks_) {
    for (int copy = 0; copy < copies && diagonals.size() < n; ++copy) {
      const int diagonal = copy * n + place.diagonal;
      if (diagonal >= diagonals.first && diagonal <= diagonals.last &&
          place.rows.size() / word_length_ / 2 - repeats > most_missed)
        anchors.push_back({place.rows, diagonal});
    }
  }
  return anchors;
}

Diagonals::Diagonals(const TargetWords& words, std::span<const uint8_t> query)
    : scheme_(words.scheme_),
      target_(words.target_),
      word_length_(words.word_length_),
      wild_windows_(words.wild_windows_),
      query_(query),
      loss_(scheme_, word_length_) {
  find_pieces(words);
  std::ranges::sort(diagonals_);
  size_t kept = 0;
  for (const auto& [diagonal, count] : diagonals_) {
    if (kept > 0 && diagonals_[kept - 1].first == diagonal) {
      diagonals_[kept - 1].second += count;
    } else {
      diagonals_[kept++] = {diagonal, count};
    }
  }
  diagonals_.resize(kept);
  diagonals_.shrink_to_fit();
}

int Diagonals::likely_floor() const {
  constexpr int kLettersOfRaggedEnds = 64;
  const int64_t lost = kLettersOfRaggedEnds + int64_t{std::max(0, lacking_ - wild_windows_)} * word_length_ * 3 / 2;
  return static_cast<int>(std::clamp<int64_t>((std::ssize(query_) - lost) * scheme_.best_score, -kUnknown, kUnknown));
}

int Diagonals::letters_across_origin() const {
  if (diagonals_.empty()) return 0;
  const auto n = static_cast<int>(target_.size());
  const int start = (std::ranges::max(diagonals_, {}, &std::pair<int, int>::second).first % n + n) % n;
  return std::max(0, std::min(n - start, start + static_cast<int>(query_.size()) - n));
}

std::vector<TargetWindow> Diagonals::windows(int floor, int copies) const {
  const Scheme& scheme = scheme_;
  const auto m = static_cast<int>(query_.size());
  const auto n = static_cast<int>(target_.size());
  const int64_t spare = int64_t{m} * scheme.best_score - floor;
  if (spare < 0) return {};
  if (!loss_.applies() || scheme.gap_extend == 0) return {TargetWindow{{0, copies * n}}};
  // An alignment crosses each code of a circle at most once for each turn that it begins.
  const int64_t reach = spare / scheme.gap_extend;
  const int64_t turns = std::min<int64_t>(copies, 1 + (m + reach) / std::max(1, n));
  const int64_t most_missed = loss_.most_broken(m, floor) + turns * (wild_windows_ + (wild_windows_ > 0 ? 1 : 0));
  const int64_t needed = pieces_ - most_missed;
  if (needed < 1) return {TargetWindow{{0, copies * n}}};
  if (turns * found_ < needed) return {};

  std::vector<std::pair<int, int>> all;
  for (int copy = 0; copy < copies; ++copy) {
    for (const auto& [diagonal, count] : diagonals_) all.emplace_back(copy * n + diagonal, count);
    std::ranges::inplace_merge(all, all.end() - std::ssize(diagonals_));
  }
  // For each diagonal, this takes the fewest from it on that have enough pieces. Windows that overlap are joined only
  // if their diagonals do, or else the band between them would be filled.
  std::vector<Span> ranges;
  int64_t held = 0;
  for (auto first = all.begin(), last = first; first != all.end(); held -= first++->second) {
    for (; last != all.end() && held < needed; ++last) held += last->second;
    if (held < needed || last[-1].first - first->first > reach) continue;
    const Span range = {static_cast<int>(last[-1].first - reach - 1), static_cast<int>(first->first + reach + 1)};
    if (ranges.empty() || ranges.back().last < range.first) ranges.push_back(range);
    ranges.back().last = range.last;
  }
  std::vector<TargetWindow> windows;
  for (const Span range : ranges) {
    const auto last = static_cast<int>(std::min(int64_t{copies} * n, int64_t{range.last} + m));
    windows.push_back({{std::max(0, range.first), last}, anchors_on(range, copies, most_missed)});
  }
  return windows;
}

/// Such an alignment stays in a band (kernels/model/band.hpp). Short words are rare enough there, and each that is
/// broken costs as much as a long one.
int Diagonals::ceiling_when_pairing(int letters) const {
  const std::span<const uint8_t> target = target_;
  const auto m = static_cast<int>(query_.size());
  const auto n = static_cast<int>(target.size());
  if (letters > std::min(m, n)) return kRejected;
  const int low = letters - m;
  const int high = n - letters;
  constexpr int kLongestCountedWord = 11;
  const int k = std::min(rare_length(int64_t{high} - low), kLongestCountedWord);
  const PieceLoss loss(scheme_, k);
  std::vector<int> counts(size_t{1} << 2 * k);
  const auto count = [&](int start, int change) {
    if (const std::optional<uint32_t> word = word_of(target.subspan(start, k))) counts[*word] += change;
  };
  int broken = -count_wild_windows(target, wildcards_of(scheme_), k);
  Span counted;
  for (std::span<const uint8_t> rest = loss.inner(query_); std::ssize(rest) >= k; rest = rest.subspan(k)) {
    const auto offset = static_cast<int>(rest.data() - query_.data());
    for (; counted.last <= std::min<int64_t>(int64_t{offset} + high, n - k); ++counted.last) count(counted.last, 1);
    for (; counted.first < std::min(offset + low, counted.last); ++counted.first) count(counted.first, -1);
    const std::optional<uint32_t> word = word_of(rest.first(k));
    broken += word && counts[*word] == 0 ? 1 : 0;
  }
  return loss.ceiling(m, n, std::max(0, broken));
}

}  // namespace pairwave
