// Scores or traces listed pairs. Short pairs run side by side, one in each vector lane. A long pair is first tried by
// furthest points, which is fast if its sequences are nearly equal, and otherwise has whole vectors to itself.

// clang-format off
#include "kernels/recurrence/recurrences-inl.h"
#include "kernels/cpu/vectors-inl.h"
#include "kernels/cpu/substitutions-inl.h"
#include "kernels/cpu/lane_matrices-inl.h"
#include "kernels/cpu/strip_sweeper-inl.h"
// clang-format on

template <class Strip, template <class> class Substitution>
unsigned run_alone(const PairTask& task, uint32_t index) {
  using Sweeper = StripSweeper<Strip, Substitution<Strip>>;
  int slack = 0;
  if (try_furthest_points(task, index, Sweeper::kStripRows, slack)) return kFurthestPoints;
  const RenumberedPair renumbered(*task.scheme, task.pairs[index]);
  Sweeper sweeper(task, renumbered.pair(), renumbered.symbols());
  run_long_pair(task, index, slack, sweeper);
  return kWithinPair;
}

/// The Source of substitution scores for LaneMatrices when every lane has a column sequence of its own.
template <class Strip, class Substitution>
class OwnColumns {
  using Matrices = LaneMatrices<Strip>;
  using Lane = typename Strip::Ops::Lane;
  using Word = typename Strip::Word;

 public:
  OwnColumns(const Scheme& scheme, const Matrices& matrices, const typename Matrices::Pairs& pairs,
             Workspace& workspace)
      : scheme_(scheme), matrices_(matrices), substitution_(workspace.profile, scheme.symbols) {
    const int longest = std::ranges::max(pairs, {}, &Pair::n).n;
    codes_ = workspace.codes.get<Word>(round_up(longest, kLettersPerWord));
    for (int first = 0; first < longest; first += kLettersPerWord) transpose(pairs, first);
  }

  auto strip(int s) {
    substitution_.load(scheme_, [&](int lane) { return matrices_.rows(s, lane); });
    return [substitution = substitution_, codes = codes_](ptrdiff_t column) {
      return [&substitution, code = codes[column]](int k) { return substitution(code, k); };
    };
  }

 private:
  /// Sets the codes of eight columns. Each lane's letters are read as one word, so the rest is done in vectors.
  void transpose(const typename Matrices::Pairs& pairs, int first) {
    // The columns after a lane's last match nothing in an affine strip, so they cannot raise a local score.
    const uint64_t padding = Strip::kBitParallel ? 0 : scheme_.symbols * (UINT64_MAX / UINT8_MAX);
    uint64_t words[Matrices::kLanes];
    for (int lane = 0; lane < Matrices::kLanes; ++lane) {
      const int left = pairs[lane].n - first;
      words[lane] = left > 0 ? word_at(pairs[lane].columns + first) : padding;
      if (left > 0 && left < kLettersPerWord) words[lane] ^= (words[lane] ^ padding) & UINT64_MAX << 8 * left;
    }
    Lane* code = reinterpret_cast<Lane*>(codes_ + first);
    for (int k = 0; k < kLettersPerWord; ++k) {
      for (const uint64_t word : words) *code++ = static_cast<Lane>(Substitution::code((word >> 8 * k) & UINT8_MAX));
    }
  }

  const Scheme& scheme_;
  const Matrices& matrices_;
  Substitution substitution_;
  Word* codes_;
};

/// Runs the pairs in lanes, and leaves in `indices` those that it could not.
template <class Strip, class Source>
unsigned run_in_lanes(const PairTask& task, std::vector<uint32_t>& indices) {
  using Matrices = LaneMatrices<Strip>;
  const Scheme& scheme = *task.scheme;
  const std::vector<uint32_t> fitting = task.take_short_pairs(indices);
  unsigned kernels = 0;
  Matrices matrices(scheme, *task.workspace);
  for (size_t first = 0; first < fitting.size(); first += Matrices::kLanes) {
    const auto group = std::span(fitting).subspan(first, lesser<size_t>(Matrices::kLanes, fitting.size() - first));
    typename Matrices::Pairs pairs;
    for (size_t lane = 0; lane < pairs.size(); ++lane) {
      pairs[lane] = task.pairs[group[lane < group.size() ? lane : 0]];
      if (lane >= group.size()) pairs[lane].floor = kUnknown;
    }
    matrices.set_rows(pairs);
    if (4 * group.size() <= pairs.size() ||
        (task.scores == nullptr && matrices.record_bytes(pairs) > task.trace_bytes)) {
      indices.insert(indices.end(), group.begin(), group.end());
      continue;
    }
    kernels = kPairLanes;
    Source source(scheme, matrices, pairs, *task.workspace);
    if (task.scores != nullptr) {
      const auto scores = matrices.score(pairs, source);
      for (size_t lane = 0; lane < group.size(); ++lane) task.scores[group[lane]] = scores[lane];
      continue;
    }
    matrices.record(pairs, static_cast<int>(group.size()), source);
    for (int lane = 0; lane < std::ssize(group); ++lane) {
      Run* runs = task.room_for_runs(pairs[lane]);
      task.deliver(group[lane], matrices.walk(pairs[lane], lane, runs), runs);
    }
  }
  return kernels;
}
