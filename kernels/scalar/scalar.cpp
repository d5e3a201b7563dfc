#include "kernels/scalar/scalar.hpp"

#include <algorithm>

#include "kernels/recurrence/hamming.hpp"
#include "kernels/recurrence/walk.hpp"
#include "kernels/support/errors.hpp"

namespace pairwave::scalar {
namespace {

#include "kernels/recurrence/recurrences-inl.h"

constexpr int kStripRows = 8;
constexpr int64_t kMaxTracedCells = int64_t{1} << 29;

struct Integers {
  using Word = int;
  using Lane = int;
  static constexpr int kZero = 0;

  static int all(int value) { return value; }
  template <class ValueOf>
  static int per_lane(ValueOf value_of) {
    return value_of(0);
  }
  static int add(int a, int b) { return a + b; }
  static int subtract(int a, int b) { return a - b; }
  static int max3(int a, int b, int c) { return std::max({a, b, c}); }
  static int subtract_max(int a, int cost, int b) { return std::max(a - cost, b); }
  static int max_or_zero(int a, int b) { return std::max({a, b, 0}); }
  static int note_less(int flags, int bit, int a, int b) { return a < b ? flags | 1 << bit : flags; }
};

template <class Strip>
Outcome fill(const Scheme& scheme, const Pair& pair, const Tiling& tiling, int wanted, std::vector<int>* records,
             const std::stop_token& stop) {
  Outcome outcome{.wanted = wanted};
  outcome.offer_borders(scheme, pair.m, pair.n);
  std::vector<typename Strip::Edge> edges(pair.n);
  for (int k = 0; k < pair.n; ++k) {
    for (int part = 0; part < Strip::kEdgeParts; ++part) edges[k].part[part] = Strip::top_edge(scheme, k, part);
  }
  const typename Strip::Costs costs(scheme);

  for (int s = 0; s < tiling.strips; ++s) {
    throw_if_cancelled(stop);
    const int first_row = tiling.first_row(s);
    Strip strip;
    strip.left_border(scheme, [&](int /*lane*/) { return first_row; });
    for (int column = 1; column <= pair.n; ++column) {
      const auto substitution = [&](int k) {
        if (first_row + k < 0) return scheme.tilted_score(kPadSymbol, 0);
        return pair.substitution(scheme, first_row + k + 1, column) + 2 * scheme.tilt();
      };
      strip.advance(costs, substitution, edges[column - 1], [&](int /*index*/, int flags) {
        if (records != nullptr) records->push_back(flags);
      });
      if (!scheme.local() && s + 1 < tiling.strips && column < pair.n) continue;
      for (int row = std::max(first_row, 0) + 1; row <= first_row + kStripRows; ++row) {
        const bool may_end = scheme.local() || (row == pair.m && (column == pair.n || scheme.free_target.end)) ||
                             (column == pair.n && scheme.free_query.end);
        if (may_end) outcome.offer(Strip::untilted(scheme, strip.score[row - first_row - 1], row, column), row, column);
      }
    }
  }
  return outcome;
}

template <bool Local, int GapCosts>
Answer answer(const Scheme& scheme, const Pair& pair, const Selection& selection, bool trace,
              const std::stop_token& stop) {
  using Strip = Gotoh<Integers, kStripRows, Local, GapCosts>;
  Scheme affine = scheme;
  affine.mode = Local ? Mode::local : Mode::global;
  const Tiling tiling(pair.m, pair.n, 0, kStripRows);
  Answer answer{.score = fill<Strip>(affine, pair, tiling, kUnknown, nullptr, stop).score};
  if (!trace || int64_t{tiling.strips} * kStripRows * pair.n > kMaxTracedCells) return answer;

  std::vector<int> records;
  answer.cigar.resize(Walk::max_runs(pair));
  Walk walk(fill<Strip>(affine, pair, tiling, answer.score, &records, stop), answer.cigar.data());
  walk.advance(scheme, pair, 0, RecordedMoves<Strip>{records.data(), tiling, 0, 0, Strip::kRecordWords, 0, 1});
  answer.alignment = walk.finish(scheme, pair, selection);
  answer.cigar.resize(answer.alignment->run_count);
  return answer;
}

/// Tries the shorter sequence in every place of the longer one, letter by letter.
Answer answer_without_gaps(const Scheme& scheme, const Pair& pair, const Selection& selection, bool trace,
                           const std::stop_token& stop) {
  Answer answer{.score = kRejected};
  if (!scheme.can_align(pair.m, pair.n)) return answer;
  const int length = std::min(pair.m, pair.n);
  int end_row = 0;
  int end_column = 0;
  for (int row = length; row <= pair.m; ++row) {
    for (int column = length; column <= pair.n; ++column) {
      throw_if_cancelled(stop);
      const bool may_start =
          (row == length || scheme.free_query.start) && (column == length || scheme.free_target.start);
      const bool may_end = (row == pair.m || scheme.free_query.end) && (column == pair.n || scheme.free_target.end);
      if (!may_start || !may_end) continue;
      int score = 0;
      for (int back = 0; back < length; ++back) score -= pair.equal(scheme, row - back, column - back) ? 0 : 1;
      if (score <= answer.score) continue;
      answer.score = score;
      end_row = row;
      end_column = column;
    }
  }
  if (!trace) return answer;

  answer.cigar.resize(length);
  answer.alignment = hamming::trace(scheme, pair, answer.score, end_row, end_column, selection, answer.cigar.data());
  answer.cigar.resize(answer.alignment->run_count);
  return answer;
}

}  // namespace

Answer compare(const Scheme& scheme, const Pair& pair, const Selection& selection, bool trace,
               const std::stop_token& stop) {
  if (scheme.mode == Mode::hamming) return answer_without_gaps(scheme, pair, selection, trace, stop);
  return with_affine_form(scheme, [&]<bool Local, int GapCosts>() {
    return answer<Local, GapCosts>(scheme, pair, selection, trace, stop);
  });
}

}  // namespace pairwave::scalar
