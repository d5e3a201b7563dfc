// Sizes that only affect the CPU's speed.
#pragma once

#include "kernels/backend/dispatcher.hpp"
#include "kernels/model/band.hpp"

namespace pairwave::cpu {

/// Words in a bit-parallel strip. Three hide the latency of the carries and fit in sixteen registers.
inline constexpr int kBitWords = 3;
/// A long pair has all lanes to itself, so its strips are tall already. Only in a very long one do more words pay.
inline constexpr int kLongBitWords = 2;
inline constexpr int kVeryLongRows = 1 << 16;
/// Rows in an affine strip with a pair in each lane. Four flags a row fill a 16-bit record.
inline constexpr int kCellRows = 4;
inline constexpr int kLongCellRows = 8;
/// A grid's strips leave no records, and are as tall as the vector registers allow.
inline constexpr int kRegistersPerCellRow = 4;

/// A profile of tokens can grow with the square of their number.
inline constexpr GridPolicy kGridPolicy = {
    .many_rows = true, .min_parallel = 3, .max_length = 12000, .max_tokens = 248};
/// Row sequences in one task. A multiple of every lane count.
inline constexpr size_t kRowsPerTask = 64;
/// With a pair in each bit, a strip's state may take this percentage of the vector registers. That sets its height.
inline constexpr int kSlicedStatePercent = 75;
/// A cell costs this many times as much with a pair in each lane as with one in each bit.
inline constexpr double kLaneCostPerBitCost = 3.3;
/// What each letter between the longest and the shortest row sequence adds to the work, by widening their band.
inline constexpr double kBandPerLengthGap = 0.5;
/// Fewer column sequences than this do not repay a task's table of matches, unless they have so many letters.
inline constexpr size_t kMinColumnsPerTask = 64;
inline constexpr size_t kMinColumnLettersPerTask = 1 << 14;
/// A larger profile does not stay in a core's cache.
inline constexpr size_t kCachedProfileBytes = size_t{1} << 19;
/// If fewer than this many of a task's pairs with one column sequence need 16-bit cells, they are put off, so that they
/// can share vectors with those of other tasks.
inline constexpr size_t kFewWideRows = 12;
inline constexpr size_t kHitsPerDelivery = 4096;
/// Cells in one task of a pair list.
inline constexpr int64_t kCellsPerTask = int64_t{1} << 26;
/// Listed pairs up to this length get one lane each; longer ones get whole vectors.
inline constexpr int kMaxLaneLength = 2000;

/// A long pair's first band allows this many unpaired letters (the slack). Each later band costs this factor more.
inline constexpr int kFirstSlack = 96;
inline constexpr int kBandGrowth = 2;

/// A long pair is filled in stages, in which each thread sweeps so many strips.
inline constexpr int kStripsPerStage = 8;
/// A narrowed band (see narrowing.hpp) may give up after some of the strips. If that is early, it has cost little and
/// tells little. Otherwise the next band allows half as many differences again as the rate so far foretells.
constexpr int band_growth(int filled, int strips) {
  if (filled == strips) return kBandGrowth;
  return 4 * filled < strips ? kBandGrowth + 1 : divide_up(3 * strips, 2 * filled);
}
/// The thin band that follows one that gave up has this share of its diagonals.
inline constexpr int kDiagonalsPerFollowed = 4;

/// With a pair in each bit, a guessed band is cut back this many times on the way down (see taper-inl.h). Where to cut
/// is guessed in the same way as by next_slack().
inline constexpr int kTaperStages = 4;
constexpr int next_cut(int last, int needed) {
  return greater(needed + needed / 8 + 4, last == kNoGuess ? 0 : last - last / 32 - 1);
}

/// A thread reports its strip's progress after this many columns. However small the budget, a traceback records
/// so many at a time.
inline constexpr int kColumnsPerReport = 512;

/// What one furthest point costs, in cells of the band that it competes with. A lone pair's band runs at a lower rate.
inline constexpr int kBitCellsPerPoint = 256;
inline constexpr int kLoneBitCellsPerPoint = 80;
inline constexpr int kAffineCellsPerPoint = 8;
/// What a wave costs besides its points. It is most of the cost for short reads, whose waves are narrow.
inline constexpr int kPointsPerWave = 10;
/// The most points that are kept for a traceback. A score keeps few of its points, so it may compute more. But threads
/// can share a band, and not these.
inline constexpr size_t kMaxPoints = size_t{1} << 22;
inline constexpr int kScoredPointsPerKept = 16;
/// A narrower wave gains nothing from sliding its points side by side.
inline constexpr int kFewestGatheredPoints = 8;
/// A pair shares its vectors in a grid, so furthest points must beat a lone band by this factor in the penalty.
inline constexpr int kBandsPerGridPair = 2;

inline constexpr GridPolicy kHammingGridPolicy = {.min_parallel = 8, .max_length = 1 << 16};
/// A Hamming task's column sequences stay in the cache while its row sequences pass. These bound them.
inline constexpr size_t kHammingColumnsPerTask = 2048;
inline constexpr size_t kHammingBytesPerTask = size_t{192} << 10;
/// Sequences get a lane each if at least this many have one length.
inline constexpr size_t kFewestHammingLanes = 6;
/// The letters that one task of a Hamming list compares, and what a pair costs besides its letters.
inline constexpr int64_t kHammingLettersPerTask = int64_t{1} << 21;
inline constexpr int kHammingLettersPerPair = 128;

}  // namespace pairwave::cpu
