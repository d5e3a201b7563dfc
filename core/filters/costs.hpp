// The cost model. Every choice between methods or devices weighs these figures, so they must be in one unit and agree
// with each other. No result depends on them.
//
// Times are in nanoseconds. A core is a current x86-64 one, and a GPU an H100. The rates are those of whole batches in
// `./dev bench` (docs/kernels.md), which lie below those of the inner loops. A factor of two moves few choices.
#pragma once

#include <cmath>

#include "kernels/model/scheme.hpp"
#include "pairwave/options.hpp"

namespace pairwave::cost {

/// Cells in a nanosecond. In a rectangle, a vector's lanes share a sequence. Listed pairs share nothing.
struct Rates {
  double rectangle;
  double list;
  double gpu_rectangle;
  double search = rectangle;  ///< A rectangle whose targets have free ends, so that no band helps.
};

inline Rates rates(const Scheme& scheme) {
  if (!scheme.unit_costs()) return {25, 5, 5'000};
  return scheme.mode == Mode::edit ? Rates{500, 45, 56'000, 250} : Rates{600, 60, 130'000};
}

/// That of a rectangle of relaxed local scores.
inline double relaxed_rate(int block) { return block == 8 ? 55 : 42; }

/// The score of one pair of these lengths.
inline double in_rectangle(const Scheme& scheme, double m, double n) { return 3 + m * n / rates(scheme).rectangle; }
inline double in_list(const Scheme& scheme, double m, double n) { return 80 + m * n / rates(scheme).list; }
inline double in_gpu_rectangle(const Scheme& scheme, double m, double n) {
  return 0.02 + m * n / rates(scheme).gpu_rectangle;
}
/// A GPU scores a listed pair in less time than the host takes to list it.
inline constexpr double kListedForGpu = 80;
/// A traceback takes as long as so many scores.
inline constexpr double kScoresPerTraceback = 3;

/// What a GPU costs before its first pair: if it must be started, and if it is running already.
inline constexpr double kGpuStart = 4e8;
inline constexpr double kGpuCall = 2e7;
/// What a list costs on a GPU before its first cell.
inline constexpr double kGpuList = 2e7;
/// So many cores align long, nearly equal pairs by furthest points faster than a GPU fills their bands.
inline constexpr int kCoresThatBeatAGpu = 4;

/// An index of targets: to put a key in it, and to read a posting.
inline constexpr double kKey = 12;
inline constexpr double kPosting = 1;

/// An index of patterns: to spell a probe in one way, to put a key in it, to look up one letter of a text, and to
/// follow one seed. A probe that is shorter than the keys has several for each spelling.
inline constexpr double kSpelling = 120;
inline constexpr double kPatternKey = 80;
inline constexpr double kLookUp = 2;
inline constexpr double kSeed = 100;
/// A real genome has favourite words, so it gives so many times the seeds of a random text.
inline constexpr double kSkew = 2;

/// An index of a text: to put a letter in it, and to count one of its places for a pattern.
inline constexpr double kTextKey = 5;
inline constexpr double kTextPosting = 1.5;
/// Two letters are equal by chance about as often as two of so many equally common ones would be.
inline double effective_letters(AlphabetKind kind) { return kind == AlphabetKind::dna ? 4 : 14; }
/// What a scan for probes with edits loses to empty lanes, for a letter of the text.
inline constexpr double kProbeScan = 100;
/// What a lead of a local hit costs beside its cells.
inline constexpr double kLead = 3000;

/// A scan: to take a vector or a warp full of probes along one letter, and to follow one mark.
inline constexpr double kPass = 4;
inline constexpr double kGpuPass = 0.08;
inline constexpr double kMark = 150;

/// To take one pattern of m letters along one letter of a text.
inline double sweep(const Scheme& scheme, double m) {
  return scheme.mode == Mode::hamming ? 12 : 2.5 * std::ceil(m / 63);
}

}  // namespace pairwave::cost
