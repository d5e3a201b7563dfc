#include "kernels/cpu/lane_bands.hpp"

namespace pairwave::cpu {

void LaneBands::set_rows(Pairs pairs) {
  int longest = 0;
  for (const Pair& pair : pairs) longest = greater(longest, pair.m);
  strips_ = divide_up(longest, strip_rows_);
  for (size_t k = 0; k < pairs.size(); ++k) lanes_[k].rows = {pairs[k].rows, pairs[k].m - strips_ * strip_rows_};
}

bool LaneBands::guess(Pairs pairs) {
  if (needed_slack_ >= 0 && !scheme_.local()) slack_ = next_slack(slack_, needed_slack_);
  needed_slack_ = 0;
  for (size_t k = 0; k < pairs.size(); ++k) {
    lanes_[k].active = can_reach(scheme_, pairs[k].m, pairs[k].n, pairs[k].floor);
    if (lanes_[k].active) lanes_[k].search = BandSearch(scheme_, pairs[k], slack_);
  }
  return cover_active_lanes(pairs, false);
}

bool LaneBands::settle(Pairs pairs, std::span<int> scores) {
  for (size_t k = 0; k < pairs.size(); ++k) {
    Lane& lane = lanes_[k];
    if (!lane.active) continue;
    scores[k] = lane.outcome.score;
    lane.active = !scheme_.local() && !lane.search.settled_by(scheme_, pairs[k], scores[k], INT32_MAX);
    if (!lane.active) needed_slack_ = greater(needed_slack_, lesser(pairs[k].m, pairs[k].n) - lane.search.enough());
  }
  return !scheme_.local() && cover_active_lanes(pairs, false);
}

void LaneBands::follow_scores(Pairs pairs, int count) {
  for (int k = 0; k < std::ssize(pairs); ++k) {
    lanes_[k].active = k < count;
    if (lanes_[k].active)
      lanes_[k].search = BandSearch(scheme_, pairs[k], kNoGuess, LetterCeiling::of(scheme_, pairs[k]));
  }
  cover_active_lanes(pairs, true);
}

bool LaneBands::cover_active_lanes(Pairs pairs, bool tracing) {
  int columns = 0;
  int fewest_steps = INT32_MAX;
  int high = INT32_MIN;
  shortest_ = INT32_MAX;
  for (size_t k = 0; k < pairs.size(); ++k) {
    Lane& lane = lanes_[k];
    if (!lane.active) continue;
    columns = greater(columns, pairs[k].n);
    shortest_ = lesser(shortest_, pairs[k].n);
    fewest_steps = lesser(fewest_steps, lane.search.steps());
    high = greater(high, pairs[k].n - lane.search.steps() + lane.rows.first);
    lane.outcome = {.wanted = tracing ? pairs[k].floor : kUnknown};
  }
  if (fewest_steps == INT32_MAX) return false;
  tiling_ = Tiling(strips_ * strip_rows_, columns, fewest_steps, strip_rows_);
  tiling_.high = high;
  return true;
}

}  // namespace pairwave::cpu
