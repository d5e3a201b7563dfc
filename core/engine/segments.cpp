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

bool is_comparable_with_itself(const Scoring& scoring, std::span<const uint8_t> symbols) {
  const auto length = static_cast<int>(symbols.size());
  return !scoring.options.min_compared || is_enough(scoring, count_plain(symbols.data(), length), length);
}

}  // namespace pairwave
