// An alignment as a list of changes, in which a stretch that did not really align is one replacement.
#pragma once

#include "core/engine/results.hpp"

namespace pairwave {

/// One run of a CIGAR, or a replacement. Positions are along Result::query_symbols() and the target.
struct Segment {
  /// The first four are in the order of Op.
  enum class Kind : uint8_t { match, mismatch, insertion, deletion, replacement };

  Kind kind;
  int query_start;
  int query_end;
  int target_start;
  int target_end;
};

/// The result needs its CIGAR. Only a scoring with a least block identity gives replacements.
std::vector<Segment> segments_of(const Result& result);

/// The same in rising order along the target itself. On a circle, one that crosses the origin is cut in two.
std::vector<Segment> segments_along_target(const Result& result);

/// The columns outside replacements in which both letters are among ACGT, and those of them that differ.
struct BaseCounts {
  int compared = 0;
  int snps = 0;
};
BaseCounts count_bases(const Result& result);
int count_plain_bases(std::span<const uint8_t> symbols);

/// Whether enough of a pair has been compared for its counts to mean something, by the scoring's least share.
bool is_comparable(const Result& result);
/// Whether any alignment of the two could be, by their numbers of bases alone.
bool could_be_comparable(const Scoring& scoring, std::span<const uint8_t> query, std::span<const uint8_t> target);
/// The same for a sequence and its copy.
bool is_comparable_with_itself(const Scoring& scoring, std::span<const uint8_t> symbols);

}  // namespace pairwave
