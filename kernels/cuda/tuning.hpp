// Sizes that only affect the GPU's speed.
#pragma once

#include "kernels/backend/dispatcher.hpp"

namespace pairwave::gpu {

inline constexpr int kWarp = 32;
inline constexpr int kBlock = 128;

inline constexpr GridPolicy kGridPolicy = {.min_parallel = 16, .min_pairs = 2048, .max_length = 10000};
/// The most words, or rows, that one thread of a grid kernel keeps in registers.
inline constexpr int kGridWords = 16;
inline constexpr int kGridRows = 32;
/// A lowered strip has so much work in each column that its tiles need only this many.
inline constexpr int kLoweredTileColumns = 2;
/// Eight lanes that read 16 bytes each cover the banks of shared memory once, whatever their symbols.
inline constexpr int kGridTeam = 8;
/// A grid risks a guessed band only if that spares at least one cell in so many.
inline constexpr int kGuessSparesOneIn = 4;
/// Pairs with fewer cells are handed to a warp in runs, so that one profile and one ticket serve many.
inline constexpr int kTinyPairCells = 4096;
inline constexpr int kGroupsOfTinyPairs = 16;

/// The height of a thread's strip in a listed pair: in 32-bit words for the bit-parallel modes, and in rows for the
/// affine ones. Either makes 16 bytes of profile for each symbol.
inline constexpr int kPairWords = 4;
inline constexpr int kPairRows = 8;
/// The GPU itself plans a list of at least so many pairs, if they are alike, and none is longer than this.
inline constexpr size_t kFewestAlikePairs = 256;
inline constexpr int kLongestAlikePair = 320;
/// A thread looks for a stop request after this many tiles of a strip, and this many rows or columns of a walk.
inline constexpr int kTilesPerStopCheck = 4096;
inline constexpr int kWalkPerStopCheck = 1 << 16;
/// A list's pairs share about this many threads for each multiprocessor, in proportion to their cells.
inline constexpr int kThreadsPerProcessor = 768;
/// A launch whose records fill its memory shares those threads with the launches of other backends.
inline constexpr int kFullLaunchesSideBySide = 2;
/// A pair gets a block for each strip if its band is so many strips wide, since only then can several work at once. It
/// also gets them if its share is so many threads, since those would otherwise idle.
inline constexpr int kStripsSideBySide = 3;
inline constexpr int kThreadsToSpare = 16 * kBlock;
/// This replaces kStripsSideBySide for a band that is thin for its length. Most of its blocks would wait, and keep
/// other launches off the GPU meanwhile.
inline constexpr int kStripsSideBySideInThinBand = 8;
/// A team tells the team below it how far it is after this many tiles.
inline constexpr int kTilesPerReport = 32;

/// With more warps than this on a multiprocessor, the threads that fill bundles would lack registers.
inline constexpr int kBundleWarpsPerProcessor = 12;
/// Bundles are made if at least so many pairs of a list fit into them, and so many of those have the same row sequence.
inline constexpr size_t kFewestBundledPairs = 256;
inline constexpr size_t kFewestPairsOfRow = 4;
/// A bundled pair has few threads, so a large one would keep the others waiting.
inline constexpr int64_t kMostBundledCells = 1 << 23;
inline constexpr int kLongestBundledPair = 1 << 14;
/// No band helps to score a short sequence against a long one, so those are bundled up to this length.
inline constexpr int kLongestBundledSearch = 1 << 19;
/// A block takes as long for one such pair as the whole GPU does for so many that are not bundled.
inline constexpr int kPairsPerBundledSearch = 400;
/// A block does a whole bundle, so the longest windows would end long after the others. They are kept short.
inline constexpr int kOverlapsPerBundledWindow = 4;

/// A listed pair's narrowest first band, and the factor by which it widens.
inline constexpr int kFirstSlack = 128;
inline constexpr int kBandGrowth = 4;

/// A Hamming grid gives a thread all places of a pair, so with free ends it takes only short sequences.
inline constexpr int kLongestHammingGrid = 1 << 16;
inline constexpr int kLongestHammingGridSearch = 1024;
/// A Hamming grid of longer sequences than this is done in tiles.
inline constexpr int kLongestUntiledHamming = 64;
/// A listed Hamming pair gets one thread if it compares at most this many letters, and otherwise a block. The blocks
/// are large if some pair of the list compares more than the second number.
inline constexpr int kHammingLettersPerThread = 512;
inline constexpr int kHammingLettersPerSmallBlock = 1 << 18;

/// Under a display's watchdog, a launch gets so many affine cells for each multiprocessor, for which a slow card takes
/// about a fifth of a second. A bit-parallel mode gets so many times more.
inline constexpr double kWatchedCellsPerProcessor = 1e9;
inline constexpr int kBitCellsPerAffineCell = 16;

/// A backend's memory for edges and records: this many bytes, or the free memory divided by the share if that is less.
inline constexpr size_t kMaxScratchBytes = size_t{4} << 30;
inline constexpr size_t kScratchShare = 8;
/// Pinning memory is slow, so copies pass through a small buffer.
inline constexpr size_t kStagingBytes = size_t{2} << 20;

}  // namespace pairwave::gpu
