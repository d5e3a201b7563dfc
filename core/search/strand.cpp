#include "core/search/strand.hpp"

#include "kernels/recurrence/hamming.hpp"

namespace pairwave::search {

Strand::Ends Strand::ends_of(const Occurrence& candidate) const {
  const Ends gapless = reverse_ ? Ends{length() - candidate.last, length() - candidate.first}
                                : Ends{candidate.first + pattern_length(), candidate.last + pattern_length()};
  return {std::max(1, gapless.first - patterns_.max_gaps()), std::min(length(), gapless.last + patterns_.max_gaps())};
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

std::span<const int> Strand::distances(Ends ends) {
  constexpr int kEndsBetweenChecks = 64;
  const Scheme& scheme = patterns_.scoring().scheme;
  const int m = pattern_length();
  const int exact = patterns_.exact_end();
  const int limit = patterns_.max_distance();
  // No alignment within the limit starts earlier.
  const int start = std::max(0, ends.first - m - patterns_.max_gaps());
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
  return {values + ends.first - start, values + count + 1};
}

bool Strand::is_gapless(int end, int distance) {
  if (distance == 0 || patterns_.max_gaps() == 0) return true;
  const int m = pattern_length();
  return end >= m && mismatches(letters(end - m, end) + m, m, distance) == distance;
}

std::pair<Alignment, std::span<const Run>> Strand::align(int end, int distance) {
  const Scheme& scheme = patterns_.scoring().scheme;
  const bool gapless = is_gapless(end, distance);
  const int start = std::max(0, end - pattern_length() - (gapless ? 0 : distance));
  const Pair pair = {pattern_.data(), letters(start, end), pattern_length(), end - start, -distance};
  auto* runs = workspace_.runs.get<Run>(Walk::max_runs(pair));
  Alignment alignment = gapless ? hamming::trace(scheme, pair, -distance, pair.m, pair.n, Selection(), runs)
                                : patterns_.sweep(number_).trace(scheme, pair, workspace_.sweep, runs);
  const int first = start + alignment.target_start;
  alignment.target_start = reverse_ ? length() - end : first;
  alignment.target_end = reverse_ ? length() - first : end;
  if (reverse_) std::reverse(runs, runs + alignment.run_count);
  return {alignment, {runs, runs + alignment.run_count}};
}

}  // namespace pairwave::search
