#include "kernels/cpu/close_pairs.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <optional>

#include "kernels/cpu/tuning.hpp"
#include "kernels/model/band.hpp"
#include "kernels/support/words.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/close_pairs.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pairwave::cpu::HWY_NAMESPACE {
namespace {

// clang-format off
#include "kernels/cpu/vectors-inl.h"
#include "kernels/cpu/furthest_points-inl.h"
// clang-format on

using Rival = FurthestPoints::Rival;

HWY_FLATTEN void trace(const PairTask& task, uint32_t index, const FurthestPoints& points, int score) {
  Run* runs = task.room_for_runs(task.pairs[index]);
  Walk walk({score, score, points.end()}, runs);
  walk.advance(*task.scheme, task.pairs[index], 0, points);
  task.deliver(index, walk, runs);
}

}  // namespace

bool try_pair(const PairTask& task, uint32_t index, int strip_rows, int& slack) {
  if (!FurthestPoints::suits(*task.scheme)) return false;
  const Pair& pair = task.pairs[index];
  FurthestPoints points(*task.scheme, pair, *task.workspace);
  const bool scored = task.scores == nullptr;
  const int affordable = points.affordable_penalty(Rival::lone_pair, strip_rows, task.trace_bytes, scored);
  const int64_t allowed = points.penalty(pair.m, pair.n, pair.floor);
  if (scored && allowed > affordable) return false;
  // The attempt may be in vain, so it stops well short of what a band would cost.
  const int limit = allowed <= affordable ? static_cast<int>(allowed) : affordable / 2;
  const std::optional<int> score = points.score(limit, task.alignments != nullptr ? task.trace_bytes : 0);
  const bool traces = score && task.alignments != nullptr && points.can_trace();
  if (traces) trace(task, index, points, *score);
  if (scored) return traces;
  task.scores[index] = score.value_or(kRejected);
  slack = points.unpaired_letters(limit);
  return score.has_value() || limit == allowed;
}

unsigned score_short_pairs(const PairTask& task, int strip_rows, std::vector<uint32_t>& indices) {
  if (task.scores == nullptr || !task.scheme->end_to_end() || !task.scheme->literal || task.scheme->tokens) return 0;
  FurthestPoints points(*task.scheme, {}, *task.workspace);
  int rows = 0;
  int affordable = 0;
  const size_t settled = std::erase_if(indices, [&](uint32_t index) {
    const Pair& pair = task.pairs[index];
    if (greater(pair.m, pair.n) > kMaxLaneLength) return false;
    points.set_pair(pair);
    if (std::exchange(rows, pair.m) != pair.m)
      affordable = points.affordable_penalty(Rival::pairs_in_lanes, strip_rows, task.trace_bytes);
    const int gapless = points.gapless_penalty();
    if (gapless > affordable) return false;
    // Only a penalty below the gapless one has to be looked for, which takes very few points.
    const std::optional<int> better = points.may_beat(gapless) ? points.score(gapless - 1) : std::nullopt;
    task.scores[index] = better.value_or(points.score_for(gapless));
    return true;
  });
  return settled > 0 ? kFurthestPoints : 0;
}

bool is_close(const Scheme& scheme, const Pair& pair, Workspace& workspace) {
  if (!FurthestPoints::suits(scheme)) return false;
  FurthestPoints points(scheme, pair, workspace);
  const int strip_rows = scheme.unit_costs() ? kBitWords * BitOps<uint64_t>::kBits : kCellRows;
  return points.score(points.affordable_penalty(Rival::pairs_in_lanes, strip_rows, SIZE_MAX) / kBandsPerGridPair)
      .has_value();
}

}  // namespace pairwave::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pairwave::cpu {

HWY_EXPORT(try_pair);
HWY_EXPORT(score_short_pairs);
HWY_EXPORT(is_close);

bool try_furthest_points(const PairTask& task, uint32_t index, int strip_rows, int& slack) {
  return HWY_DYNAMIC_DISPATCH(try_pair)(task, index, strip_rows, slack);
}

unsigned score_close_pairs(const PairTask& task, int strip_rows, std::vector<uint32_t>& indices) {
  return HWY_DYNAMIC_DISPATCH(score_short_pairs)(task, strip_rows, indices);
}

bool is_close_pair(const Scheme& scheme, const Pair& pair, Workspace& workspace) {
  return HWY_DYNAMIC_DISPATCH(is_close)(scheme, pair, workspace);
}

}  // namespace pairwave::cpu
#endif
