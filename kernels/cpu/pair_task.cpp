// Scores or traces listed pairs. Short pairs run side by side, one in each vector lane. A long pair is first tried by
// furthest points, which is fast if its sequences are nearly equal, and otherwise has whole vectors to itself.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <numeric>
#include <optional>
#include <unordered_map>

#include "kernels/cpu/narrowing.hpp"
#include "kernels/cpu/teamwork.hpp"
#include "kernels/cpu/tuning.hpp"
#include "kernels/cpu/vector_kernels.hpp"
#include "kernels/recurrence/checkpoints.hpp"
#include "kernels/recurrence/walk.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/pair_task.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pairwave::cpu::HWY_NAMESPACE {
namespace {

// clang-format off
#include "kernels/recurrence/recurrences-inl.h"
#include "kernels/cpu/vectors-inl.h"
#include "kernels/cpu/substitutions-inl.h"
#include "kernels/cpu/lane_matrices-inl.h"
#include "kernels/cpu/long_matrix-inl.h"
#include "kernels/cpu/furthest_points-inl.h"
// clang-format on

Run* room_for_runs(const PairTask& task, const Pair& pair) {
  return task.workspace->runs.get<Run>(Walk::max_runs(pair));
}

void deliver(const PairTask& task, uint32_t index, Walk walk, const Run* runs) {
  Alignment& alignment = task.alignments[index];
  alignment = walk.finish(*task.scheme, task.pairs[index], *task.selection);
  if (task.runs == nullptr || !alignment.selected) return;
  alignment.first_run = task.runs->size();
  task.runs->insert(task.runs->end(), runs, runs + alignment.run_count);
}

/// A pair of token sequences, numbered afresh from 1 so that its tables are small.
struct RenumberedPair {
  std::vector<uint32_t> rows;
  std::vector<uint32_t> columns;
  std::unordered_map<uint32_t, uint32_t> numbers;

  Pair renumber(const Pair& pair) {
    for (int k = 0; k < pair.n; ++k) {
      columns.push_back(numbers.try_emplace(Pair::token(pair.columns, k), numbers.size() + 1).first->second);
    }
    for (int k = 0; k < pair.m; ++k) {
      const auto found = numbers.find(Pair::token(pair.rows, k));
      rows.push_back(found == numbers.end() ? 0 : found->second);
    }
    return {reinterpret_cast<const uint8_t*>(rows.data()), reinterpret_cast<const uint8_t*>(columns.data()), pair.m,
            pair.n, pair.floor};
  }
};

/// Returns whether furthest points settled the pair. If not, `slack` letters or more stay unpaired.
bool try_furthest_points(const PairTask& task, uint32_t index, int strip_rows, int& slack) {
  const Pair& pair = task.pairs[index];
  FurthestPoints points(*task.scheme, pair, task.scores == nullptr, *task.workspace);
  const int affordable = points.affordable_penalty(strip_rows, task.trace_bytes);
  const int64_t allowed = points.penalty(pair.m, pair.n, pair.floor);
  if (task.scores != nullptr) {
    // The attempt may be in vain, so it stops well short of what a band would cost.
    const int limit = allowed <= affordable ? static_cast<int>(allowed) : affordable / 2;
    const std::optional<int> score = points.score(limit);
    task.scores[index] = score.value_or(kRejected);
    slack = points.unpaired_letters(limit);
    return score.has_value() || limit == allowed;
  }
  if (allowed > affordable) return false;
  if (!points.score(static_cast<int>(allowed))) return false;
  Run* runs = room_for_runs(task, pair);
  Walk walk({pair.floor, pair.floor, points.end()}, runs);
  walk.advance(*task.scheme, pair, 0, points);
  deliver(task, index, walk, runs);
  return true;
}

/// Scores the short pairs that are close even without gaps, as reads and their references mostly are, and leaves the
/// others in `indices`. Only a penalty below the gapless one has to be looked for, which takes very few points.
unsigned score_close_pairs(const PairTask& task, int strip_rows, std::vector<uint32_t>& indices) {
  if (task.scores == nullptr || !task.scheme->end_to_end() || !task.scheme->literal || task.scheme->tokens) return 0;
  FurthestPoints points(*task.scheme, {}, false, *task.workspace);
  int rows = 0;
  int affordable = 0;
  const size_t settled = std::erase_if(indices, [&](uint32_t index) {
    const Pair& pair = task.pairs[index];
    if (greater(pair.m, pair.n) > kMaxLaneLength) return false;
    points.set_pair(pair);
    if (std::exchange(rows, pair.m) != pair.m) affordable = points.affordable_penalty(strip_rows, task.trace_bytes);
    const int gapless = points.gapless_penalty();
    if (gapless > affordable) return false;
    const bool may_be_beaten = gapless > points.least_gapped_penalty();
    task.scores[index] = (may_be_beaten ? points.score(gapless - 1) : std::nullopt).value_or(points.score_for(gapless));
    return true;
  });
  return settled > 0 ? kFurthestPoints : 0;
}

template <class Strip, template <class> class Substitution>
unsigned run_alone(const PairTask& task, uint32_t index) {
  using Matrix = LongMatrix<Strip, Substitution<Strip>>;
  const Scheme& scheme = *task.scheme;
  int slack = 0;
  if (FurthestPoints::suits(scheme) && try_furthest_points(task, index, Matrix::kStripRows, slack)) {
    return kFurthestPoints;
  }
  RenumberedPair tokens;
  const Pair pair = scheme.tokens ? tokens.renumber(task.pairs[index]) : task.pairs[index];
  const int symbols = scheme.tokens ? static_cast<int>(tokens.numbers.size()) + 1 : scheme.symbols;
  Matrix matrix(scheme, pair, symbols, task.helpers, *task.workspace);
  if (task.scores != nullptr) {
    task.scores[index] = matrix.score(slack);
  } else {
    Run* runs = room_for_runs(task, pair);
    deliver(task, index, matrix.trace(runs, task.trace_bytes), runs);
  }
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
    codes_ = workspace.codes.get<Word>(longest);
    for (int lane = 0; lane < Matrices::kLanes; ++lane) {
      const Pair pair = pairs[lane];
      Lane* code = reinterpret_cast<Lane*>(codes_) + lane;
      for (int column = 0; column < pair.n; ++column, code += Matrices::kLanes) {
        *code = static_cast<Lane>(Substitution::code(pair.columns[column]));
      }
      // These columns match nothing in an affine strip, so they cannot raise a local score.
      for (int column = pair.n; column < longest; ++column, code += Matrices::kLanes) {
        *code = static_cast<Lane>(Substitution::code(Strip::kBitParallel ? 0 : scheme.symbols));
      }
    }
  }

  auto strip(int s) {
    substitution_.load(scheme_, [&](int lane) { return matrices_.rows(s, lane); });
    return [substitution = substitution_, codes = codes_](ptrdiff_t column) {
      return [&substitution, code = codes[column]](int k) { return substitution(code, k); };
    };
  }

 private:
  const Scheme& scheme_;
  const Matrices& matrices_;
  Substitution substitution_;
  Word* codes_;
};

/// Runs the pairs in lanes, and leaves in `indices` those that it could not.
template <class Strip, template <class> class Substitution>
unsigned run_in_lanes(const PairTask& task, std::vector<uint32_t>& indices) {
  using Matrices = LaneMatrices<Strip>;
  const Scheme& scheme = *task.scheme;
  const auto fits = std::ranges::stable_partition(indices, [&](uint32_t index) {
    const int longer = greater(task.pairs[index].m, task.pairs[index].n);
    return longer > kMaxLaneLength || !(Strip::kBitParallel || scheme.fits_16_bits(longer, longer));
  });
  const std::vector<uint32_t> fitting(fits.begin(), fits.end());
  indices.erase(fits.begin(), fits.end());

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
    OwnColumns<Strip, Substitution<Strip>> source(scheme, matrices, pairs, *task.workspace);
    if (task.scores != nullptr) {
      const auto scores = matrices.score(pairs, source);
      for (size_t lane = 0; lane < group.size(); ++lane) task.scores[group[lane]] = scores[lane];
      continue;
    }
    matrices.record(pairs, static_cast<int>(group.size()), source);
    for (int lane = 0; lane < std::ssize(group); ++lane) {
      Run* runs = room_for_runs(task, pairs[lane]);
      deliver(task, group[lane], matrices.walk(pairs[lane], lane, runs), runs);
    }
  }
  return kernels;
}

template <template <class, int> class Recurrence>
unsigned run_bits(const PairTask& task, std::vector<uint32_t> indices) {
  using Ops = BitOps<uint64_t>;
  using Strip = Recurrence<Ops, kBitWords>;
  unsigned kernels = score_close_pairs(task, Strip::kRows, indices);
  if (!task.scheme->tokens) kernels |= run_in_lanes<Strip, GatheredMatches>(task, indices);
  for (const uint32_t index : indices) {
    kernels |= task.pairs[index].m < kVeryLongRows
                   ? run_alone<Recurrence<Ops, kLongBitWords>, GatheredMatches>(task, index)
                   : run_alone<Strip, GatheredMatches>(task, index);
  }
  return kernels;
}

template <bool Local, int GapCosts>
unsigned run_affine(const PairTask& task, std::vector<uint32_t> indices) {
  using Long = Gotoh<CellOps<int32_t>, kLongCellRows, Local, GapCosts>;
  const Scheme& scheme = *task.scheme;
  const bool lanes = scheme.uniform && scheme.symbols < 16 && !scheme.free_query.end && scheme.worst_score <= 0;
  unsigned kernels =
      lanes ? run_in_lanes<Gotoh<CellOps<int16_t>, kCellRows, Local, GapCosts>, ComparedScores>(task, indices) : 0;
  for (const uint32_t index : indices) {
    kernels |=
        scheme.uniform ? run_alone<Long, ComparedScores>(task, index) : run_alone<Long, GatheredScores>(task, index);
  }
  return kernels;
}

}  // namespace

unsigned run_pairs(const PairTask& task) {
  std::vector<uint32_t> indices(task.indices.begin(), task.indices.end());
  if (task.scheme->mode == Mode::lcs) return run_bits<Lcs>(task, std::move(indices));
  if (task.scheme->mode == Mode::edit) return run_bits<Myers>(task, std::move(indices));
  // Hamming distance has a backend of its own, and never comes here.
  return with_affine_form(*task.scheme,
                          [&]<bool Local, int GapCosts>() { return run_affine<Local, GapCosts>(task, indices); });
}

bool is_close(const Scheme& scheme, const Pair& pair, Workspace& workspace) {
  if (!FurthestPoints::suits(scheme)) return false;
  FurthestPoints points(scheme, pair, false, workspace);
  const int strip_rows = scheme.bit_parallel() ? kBitWords * BitOps<uint64_t>::kBits : kCellRows;
  return points.score(points.affordable_penalty(strip_rows, SIZE_MAX) / kBandsPerGridPair).has_value();
}

}  // namespace pairwave::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pairwave::cpu {

HWY_EXPORT(run_pairs);
HWY_EXPORT(is_close);

bool is_close_pair(const Scheme& scheme, const Pair& pair, Workspace& workspace) {
  return HWY_DYNAMIC_DISPATCH(is_close)(scheme, pair, workspace);
}

unsigned run_pair_task(const PairTask& task) { return HWY_DYNAMIC_DISPATCH(run_pairs)(task); }

}  // namespace pairwave::cpu
#endif
