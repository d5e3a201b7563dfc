#include "core/search/local/parts.hpp"

#include <algorithm>

namespace pairwave::search {

std::vector<Part> parts_of(const Scheme& scheme, const Alignment& alignment, std::span<const Run> cigar,
                           const uint8_t* query, const uint8_t* target) {
  // An insertion sequence is longer, and a slipped repeat shorter.
  constexpr int kLongGap = 50;
  std::vector<Part> parts;
  int i = alignment.query_start;
  int j = alignment.target_start;
  bool is_open = false;
  for (const Run& run : cigar) {
    const int length = run.length();
    const bool splits = run.gap() && length >= kLongGap;
    if (!splits && !is_open) parts.push_back({.alignment = {.query_start = i, .target_start = j}, .cigar = {&run, 0}});
    is_open = !splits;
    int score = run.gap() ? -scheme.gap_cost(length) : 0;
    for (int k = 0; !run.gap() && k < length; ++k) score += scheme.score[query[i + k]][target[j + k]];
    i += run.op() != Op::deletion ? length : 0;
    j += run.op() != Op::insertion ? length : 0;
    if (splits) continue;

    Part& part = parts.back();
    Alignment& counts = part.alignment;
    part.score += score;
    part.cigar = {part.cigar.data(), &run + 1};
    (run.gap() ? counts.gap_columns : run.op() == Op::match ? counts.matches : counts.mismatches) += length;
    counts.gap_opens += run.gap() ? 1 : 0;
    ++counts.run_count;
    counts.query_end = i;
    counts.target_end = j;
  }
  return parts;
}

}  // namespace pairwave::search
