#include "core/search/sites/strand.hpp"

#include "kernels/recurrence/hamming.hpp"

namespace pairwave::search {

Strand::Ends Strand::ends_of(const Occurrence& candidate) const {
  const Ends gapless = reverse_ ? Ends{length() - candidate.last, length() - candidate.first}
                                : Ends{candidate.first + pattern_length(), candidate.last + pattern_length()};
  return {std::max(1, gapless.first - max_gaps()), std::min(length(), gapless.last + max_gaps())};
}

const uint8_t* Strand::letters(int first, int last) {
  if (!reverse_) return text_.data() + first;
  auto* copy = workspace_.letters.get<uint8_t>(last - first + 1);
  std::transform(text_.rbegin() + first, text_.rbegin() + last, copy, Alphabet::complement);
  return copy;
}

int Strand::mismatches(const uint8_t* end, int count, int most) const {
  const uint32_t* equal = patterns_.scoring().scheme.equal;
  const uint8_t* pattern_end = pattern_.data() + pattern_.size();
  int unequal = 0;
  for (int back = 1; back <= count && unequal <= most; ++back) {
    unequal += static_cast<int>(~equal[pattern_end[-back]] >> end[-back] & 1);
  }
  return unequal;
}

bool Strand::has_exact_start(const uint8_t* start) const {
  const uint32_t* equal = patterns_.scoring().scheme.equal;
  const auto equals = [&](uint8_t letter, uint8_t other) { return (equal[letter] >> other & 1) != 0; };
  return std::equal(pattern_.begin(), pattern_.begin() + patterns_.exact_start(), start, equals);
}

ExactStartAligner::Way Strand::from_exact_start(std::span<const uint8_t> text) {
  if (!workspace_.exact_start) workspace_.exact_start.emplace(patterns_, workspace_.sweep.stop);
  const int gapless = static_cast<int>(text.size()) - pattern_length();
  std::vector<int> starts;
  for (int shift = 1; shift <= 2 * max_gaps() + 1; ++shift) {
    const int start = gapless + (shift % 2 == 0 ? shift / 2 : -shift / 2);
    const bool fits = start >= 0 && start + patterns_.exact_start() + patterns_.exact_end() <= std::ssize(text);
    if (fits && has_exact_start(&text[start])) starts.push_back(start);
  }
  return workspace_.exact_start->best_way(pattern_, text, starts, max_distance_);
}

std::span<const int> Strand::distances(Ends ends) {
  constexpr int kEndsBetweenChecks = 64;
  const Scheme& scheme = patterns_.scoring().scheme;
  const int m = pattern_length();
  const int exact = patterns_.exact_end();
  const int limit = max_distance();
  // No alignment within the limit starts earlier.
  const int start = std::max(0, ends.first - m - max_gaps());
  const int count = ends.last - start;
  const uint8_t* text = letters(start, ends.last);
  auto* values = workspace_.distances.get<int>(count + 1);

  if (scheme.mode == Mode::hamming) {
    for (int j = ends.first - start; j <= count; ++j) {
      if (j % kEndsBetweenChecks == 0) throw_if_cancelled(workspace_.sweep.stop);
      values[j] = j < m ? limit + 1 : mismatches(text + j, m, limit);
    }
  } else if (count >= exact) {
    patterns_.sweep(number_).distances(scheme, {text, text + count - exact}, workspace_.sweep, values + exact);
  }
  for (int j = ends.first - start; exact > 0 && j <= count; ++j) {
    if (j < exact || (values[j] <= limit && mismatches(text + j, exact, 0) > 0)) values[j] = limit + 1;
  }
  for (int j = ends.first - start; patterns_.exact_start() > 0 && j <= count; ++j) {
    if (values[j] > limit) continue;
    const bool holds =
        j >= m && has_exact_start(text + j - m) && (max_gaps() == 0 || mismatches(text + j, m, limit) == values[j]);
    if (!holds) values[j] = max_gaps() == 0 ? limit + 1 : from_exact_start({text, text + j}).distance;
  }
  return {values + ends.first - start, values + count + 1};
}

bool Strand::is_gapless(int end, int distance) {
  if (distance == 0 || max_gaps() == 0) return true;
  const int m = pattern_length();
  if (end < m) return false;
  const uint8_t* start = letters(end - m, end);
  return mismatches(start + m, m, distance) == distance && has_exact_start(start);
}

std::pair<Alignment, std::span<const Run>> Strand::align(int end, int distance) {
  const Scheme& scheme = patterns_.scoring().scheme;
  const bool gapless = is_gapless(end, distance);
  const int start = std::max(0, end - pattern_length() - (gapless ? 0 : distance));
  const Pair pair = {pattern_.data(), letters(start, end), pattern_length(), end - start, -distance};
  auto* runs = workspace_.runs.get<Run>(Walk::max_runs(pair));
  Alignment alignment;
  if (gapless) {
    alignment = hamming::trace(scheme, pair, -distance, pair.m, pair.n, Selection(), runs);
  } else if (patterns_.exact_start() == 0) {
    alignment = patterns_.sweep(number_).trace(scheme, pair, workspace_.sweep, runs);
  } else {
    const ExactStartAligner::Way way = from_exact_start({pair.columns, pair.columns + pair.n});
    alignment = workspace_.exact_start.value().trace(way, runs);
  }
  const int first = start + alignment.target_start;
  alignment.target_start = reverse_ ? length() - end : first;
  alignment.target_end = reverse_ ? length() - first : end;
  if (reverse_) std::reverse(runs, runs + alignment.run_count);
  return {alignment, {runs, runs + alignment.run_count}};
}

}  // namespace pairwave::search
