// The forms of Gotoh's step and of the walk that only a GPU uses, run on the host.
#include "kernels/recurrence/walk.hpp"
#include "tests/kernels/fixture.hpp"

namespace pairwave::test::lowered {
namespace {

#include "kernels/recurrence/recurrences-inl.h"
#include "kernels/recurrence/spare_bit_ops-inl.h"

constexpr int kRows = 8;
constexpr int kColumns = 40;
constexpr int kPairs = 200;

struct Cells : PlainWords<int> {
  static constexpr int kZero = 0;

  static int add(int a, int b) { return a + b; }
  static int subtract(int a, int b) { return a - b; }
  static int max3(int a, int b, int c) { return std::max({a, b, c}); }
  static int subtract_max(int a, int cost, int b) { return std::max(a - cost, b); }
  static int max_or_zero(int a, int b) { return std::max({a, b, 0}); }
  static int note_less(int flags, int /*bit*/, int a, int b) { return static_cast<int>(2U * flags + (a < b ? 1 : 0)); }
};

struct Filled {
  std::vector<int> scores;
  std::vector<int> records;
};

/// The pair has one strip, which starts at the left border or outside a band.
template <bool Local, bool Lowered>
Filled fill(const Scheme& scheme, const Pair& pair, bool at_border) {
  using Strip = Gotoh<Cells, kRows, Local, 1, Lowered>;
  Strip strip;
  strip.outside(scheme);
  if (at_border) strip.left_border(scheme, [](int /*lane*/) { return 0; });
  Filled filled;
  for (int column = 1; column <= pair.n; ++column) {
    typename Strip::Edge edge = {{Strip::top_edge(scheme, column - 1, 0), Strip::top_edge(scheme, column - 1, 1)}};
    const auto scores = [&](int k) {
      return scheme.tilted_score(pair.rows[k], pair.columns[column - 1]) + Strip::lift(scheme);
    };
    strip.advance(typename Strip::Costs(scheme), scores, edge,
                  [&](int /*word*/, int flags) { filled.records.push_back(flags); });
    for (int k = 0; k < kRows; ++k) filled.scores.push_back(Strip::untilted(scheme, strip.score[k], k + 1, column));
  }
  filled.scores.push_back(strip.best);
  return filled;
}

template <class Check>
void for_random_pairs(const Check& check) {
  const SequenceSet set = random_set(2 * kPairs, kColumns);
  for (int k = 0; k < kPairs; ++k) check(Pair{set.symbols(k), set.symbols(kPairs + k), kRows, kColumns, kRejected});
}

template <bool Local>
void expect_same_cells(const std::string& rules) {
  const Scheme scheme = scheme_named(rules);
  for_random_pairs([&](const Pair& pair) {
    for (const bool at_border : {true, false}) {
      const Filled plain = fill<Local, false>(scheme, pair, at_border);
      const Filled lowered = fill<Local, true>(scheme, pair, at_border);
      EXPECT_EQ(lowered.scores, plain.scores) << rules;
      EXPECT_EQ(lowered.records, plain.records) << rules;
    }
  });
}

TEST(LoweredStrips, GiveTheScoresAndRecordsOfPlainOnes) {
  for (const char* rules : {"global", "global_matrix", "global_free_both_halves"}) expect_same_cells<false>(rules);
  for (const char* rules : {"local", "local_matrix"}) expect_same_cells<true>(rules);
}

TEST(Walks, CountTheSameWithoutTheirRuns) {
  const Scheme scheme = scheme_named("global");
  const auto counts = [](const Alignment& a) {
    return std::array{a.matches, a.mismatches, a.gap_opens, a.gap_columns, a.run_count, a.query_end, a.target_end};
  };
  for_random_pairs([&](const Pair& pair) {
    const Filled filled = fill<false, false>(scheme, pair, true);
    const int score = filled.scores[kRows * kColumns - 1];
    const RecordedMoves<Gotoh<Cells, kRows, false>> moves = {
        filled.records.data(), Tiling(kRows, kColumns, 0, kRows), 0, 0, 1, 0, 1};
    const auto walk_with = [&](pairwave::Run* runs) {
      Walk walk({score, score, Outcome::cell(kRows, kColumns)}, runs);
      if (runs == nullptr) walk.skip_matches(scheme, pair);
      walk.advance(scheme, pair, 0, moves);
      return walk.finish(scheme, pair, Selection(scheme, {}));
    };
    std::vector<pairwave::Run> runs(Walk::max_runs(pair));
    const Alignment stored = walk_with(runs.data());
    EXPECT_EQ(2 * (stored.matches + stored.mismatches) + stored.gap_columns, kRows + kColumns);
    EXPECT_EQ(counts(walk_with(nullptr)), counts(stored));
  });
}

}  // namespace
}  // namespace pairwave::test::lowered
