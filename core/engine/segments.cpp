#include "core/engine/segments.hpp"

#include <algorithm>

namespace pairwave {
namespace {

/// So many matches in a row are no accident, so they anchor the blocks on both sides.
constexpr int kAnchorMatches = 30;
/// A few SNPs side by side are still SNPs.
constexpr int kMismatchesOfReplacement = 10;

bool is_anchor(Run run) { return run.op() == Op::match && run.length() >= kAnchorMatches; }

bool is_replacement(std::span<const Run> block, bool at_an_end, Fraction least_identity) {
  Alignment counts;
  for (const Run run : block) {
    if (run.gap()) {
      ++counts.gap_opens;
    } else {
      (run.op() == Op::match ? counts.matches : counts.mismatches) += run.length();
    }
  }
  if (at_an_end && counts.mismatches > 0 && counts.gap_opens > 0) return true;
  return counts.mismatches >= kMismatchesOfReplacement &&
         identity_of(counts, 0, 0, Identity::gap_compressed) < least_identity;
}

/// The columns in which both letters are among ACGT.
int count_plain(const uint8_t* a, const uint8_t* b, int length) {
  int count = 0;
  for (int k = 0; k < length; ++k) count += (a[k] | b[k]) < Alphabet::kPlainBases ? 1 : 0;
  return count;
}

int count_plain(const uint8_t* symbols, int length) { return count_plain(symbols, symbols, length); }

bool is_enough(const Scoring& scoring, int compared, int length) {
  return compared > 0 && !(Fraction{compared, length} < scoring.options.min_compared.value());
}

}  // namespace

std::vector<Segment> segments_of(const Result& result) {
  const std::optional<Fraction> least_identity = result.scoring().options.min_block_identity;
  const std::span<const Run> cigar = result.cigar();
  std::vector<Segment> segments;
  segments.reserve(cigar.size());
  int i = result.alignment().query_start;
  int j = result.alignment().target_start;
  const auto add = [&](Segment::Kind kind, std::span<const Run> runs) {
    Segment segment = {kind, i, i, j, j};
    for (const Run run : runs) {
      segment.query_end = i += run.op() != Op::deletion ? run.length() : 0;
      segment.target_end = j += run.op() != Op::insertion ? run.length() : 0;
    }
    segments.push_back(segment);
  };
  for (auto first = cigar.begin(), last = first; first != cigar.end(); first = last) {
    last = is_anchor(*first) ? first + 1 : std::find_if(first, cigar.end(), is_anchor);
    const std::span block(first, last);
    if (least_identity && is_replacement(block, first == cigar.begin() || last == cigar.end(), *least_identity)) {
      add(Segment::Kind::replacement, block);
    } else {
      for (const Run& run : block) add(static_cast<Segment::Kind>(run.op()), {&run, 1});
    }
  }
  return segments;
}

std::vector<Segment> segments_along_target(const Result& result) {
  std::vector<Segment> segments = segments_of(result);
  const int turn = result.columns() / result.view().target.copies;
  if (!result.view().is_circular() || result.view().target.frame > 0 || turn == 0) return segments;
  std::vector<Segment> parts;
  for (Segment rest : segments) {
    const bool paired = rest.kind == Segment::Kind::match || rest.kind == Segment::Kind::mismatch;
    do {
      const int before =
          (rest.target_start - (rest.target_start == rest.target_end && rest.target_start > 0 ? 1 : 0)) / turn * turn;
      const int end = std::min(rest.target_end, before + turn);
      const int query_end = paired ? rest.query_start + end - rest.target_start : rest.query_end;
      parts.push_back({rest.kind, rest.query_start, query_end, rest.target_start - before, end - before});
      rest.query_start = query_end;
      rest.target_start = end;
    } while (rest.target_start < rest.target_end);
  }
  std::ranges::stable_sort(parts, {},
                           [](const Segment& part) { return std::pair(part.target_start, part.target_end); });
  return parts;
}

int count_plain_bases(std::span<const uint8_t> symbols) {
  return count_plain(symbols.data(), static_cast<int>(symbols.size()));
}

BaseCounts count_bases(const Result& result) {
  BaseCounts counts;
  for (const Segment& segment : segments_of(result)) {
    if (segment.kind != Segment::Kind::match && segment.kind != Segment::Kind::mismatch) continue;
    const int plain =
        count_plain(result.query_symbols() + segment.query_start, result.target_symbols() + segment.target_start,
                    segment.query_end - segment.query_start);
    counts.compared += plain;
    if (segment.kind == Segment::Kind::mismatch) counts.snps += plain;
  }
  return counts;
}

bool is_comparable(const Result& result) {
  const int length = result.scoring().compares_whole_sequences
                         ? std::max(result.query_length(), result.target_length())
                         : std::min(count_plain(result.query_symbols(), result.query_length()),
                                    count_plain(result.target_symbols(), result.target_length()));
  return is_enough(result.scoring(), count_bases(result).compared, length);
}

bool could_be_comparable(const Scoring& scoring, std::span<const uint8_t> query, std::span<const uint8_t> target) {
  if (!scoring.options.min_compared) return true;
  const int of_query = count_plain_bases(query);
  const int of_target = count_plain_bases(target);
  const auto whole = static_cast<int>(std::max(query.size(), target.size()));
  return is_enough(scoring, std::min(of_query, scoring.copies_of_circle * of_target),
                   scoring.compares_whole_sequences ? whole : std::min(of_query, of_target));
}

bool is_comparable_with_itself(const Scoring& scoring, std::span<const uint8_t> symbols) {
  const auto length = static_cast<int>(symbols.size());
  return !scoring.options.min_compared || is_enough(scoring, count_plain(symbols.data(), length), length);
}

}  // namespace pairwave
