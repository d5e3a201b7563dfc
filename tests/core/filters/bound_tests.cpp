// The bounds on affine alignments, each with its threshold set to just what the pair has.
#include "core/filters/bound.hpp"

#include <gtest/gtest.h>

#include "core/filters/likely_strand.hpp"
#include "core/filters/piece_locator.hpp"
#include "tests/support/random_records.hpp"

namespace pairwave::test {
namespace {

std::vector<ScoringOptions> affine_scorings() {
  return {{.mode = Mode::local},
          {.mode = Mode::global},
          {.mode = Mode::global, .free_ends = FreeEnds::target},
          {.mode = Mode::global, .free_ends = FreeEnds::both},
          {.mode = Mode::local, .match = 10, .mismatch = 2, .gap_open = 0, .gap_extend = 12},
          {.mode = Mode::local, .matrix = "EDNAFULL"}};
}

/// Draws a pair whose cores differ by fewer than `edits`, and expects it to pass. Returns the bound's mode, if any.
std::optional<Mode> check_bound(const Scoring& scoring, Random& random, int length, int edits) {
  const Letters core = random.letters(length);
  const Letters query = random.planted(core, random.below(20));
  const Letters target = random.planted(random.edited(core, random.below(edits)), random.below(20));
  const auto m = static_cast<int>(query.size());
  const auto n = static_cast<int>(target.size());
  const Alignment a = aligned(scoring.scheme, query, target).alignment.value();
  const std::optional<Bound> bound =
      Bound::of(scoring, {.min_identity = identity_of(a, m, n, scoring.identity),
                          .min_query_coverage = Fraction{a.query_end - a.query_start, m},
                          .min_target_coverage = Fraction{a.target_end - a.target_start, n}});
  if (!bound) return std::nullopt;
  EXPECT_TRUE(bound->passes(m, n, aligned(bound->scheme, query, target).score));
  return bound->scheme.mode;
}

TEST(Bounds, PassAPairThatJustMeetsItsThresholds) {
  Random random(1);
  int bounded = 0;
  for (ScoringOptions options : affine_scorings()) {
    for (int round = 0; round < 150; ++round) {
      options.identity = std::array{Identity::columns, Identity::full, Identity::shorter}[round % 3];
      const Scoring scoring(options, AlphabetKind::dna);
      bounded += check_bound(scoring, random, 80, 20) ? 1 : 0;
    }
  }
  EXPECT_GT(bounded, 700);
}

TEST(Bounds, PassProteinsDownToAHalf) {
  Random random(4, 20);
  int by_lcs = 0;
  for (int round = 0; round < 400; ++round) {
    const Scoring scoring({.mode = round % 2 == 0 ? Mode::local : Mode::global,
                           .identity = round % 3 == 0 ? Identity::full : Identity::columns},
                          AlphabetKind::protein);
    by_lcs += check_bound(scoring, random, 100, 50) == Mode::lcs ? 1 : 0;
  }
  EXPECT_GT(by_lcs, 100);
}

TEST(Bounds, AWindowHoldsTheAlignmentThatJustReachesItsFloor) {
  Random random(2);
  int narrowed = 0;
  for (const ScoringOptions& options : affine_scorings()) {
    const Scoring scoring(options, AlphabetKind::dna);
    for (int round = 0; PieceLocator::suits(scoring) && round < 100; ++round) {
      const Letters core = random.letters(100);
      const Letters query = random.planted(core, random.below(8));
      Letters inner = random.edited(core, random.below(8));
      inner.insert(inner.begin() + 50, round % 10, 0);
      const Letters target = random.planted(inner, 500);
      const scalar::Answer answer = aligned(scoring.scheme, query, target);
      PieceLocator locator(scoring.scheme);
      locator.find(query, target);
      const Span window = locator.window(answer.score).value();
      EXPECT_LE(window.first, answer.alignment.value().target_start);
      EXPECT_GE(window.last, answer.alignment.value().target_end);
      narrowed += window.size() < 300 ? 1 : 0;
    }
  }
  EXPECT_GT(narrowed, 200);
}

TEST(Bounds, NoStrandScoresAboveItsCeiling) {
  Random random(3);
  for (ScoringOptions options : affine_scorings()) {
    options.strands = Strands::both;
    const Scoring scoring(options, AlphabetKind::dna);
    for (int round = 0; round < 20; ++round) {
      const Letters query = random.letters(300);
      const Letters target = random.edited(query, round);
      Records queries = records_with({query});
      queries.add_readings(scoring, Side::query);
      Lead lead = {0, 0};
      find_likely_strands({scoring, queries, records_with({target})}, {&lead, 1}, on_this_thread);
      const std::span<const uint8_t> turned = symbols_of(queries.read_as({.reverse = true}), 0);
      EXPECT_EQ(lead.view, 0);
      EXPECT_GE(lead.ceiling, aligned(scoring.scheme, query, target).score);
      EXPECT_GE(lead.runner_up, aligned(scoring.scheme, {turned.begin(), turned.end()}, target).score);
    }
  }
}

TEST(Bounds, OnlyACleanReadStartsOnItsOwnStrandOfAGenome) {
  Random random(4);
  const Scoring scoring({.mode = Mode::local, .strands = Strands::both}, AlphabetKind::dna);
  const Letters genome = random.letters(20000);
  Letters read(genome.rbegin() + 5000, genome.rbegin() + 8000);
  std::ranges::transform(read, read.begin(), Alphabet::complement);
  std::array<Lead, 2> leads = {Lead{0, 0}, Lead{1, 0}};
  find_likely_strands(
      {scoring, records_with({random.edited(read, 20), random.edited(read, 400)}), records_with({genome})}, leads,
      on_this_thread);
  EXPECT_EQ(leads[0].view, 1);
  EXPECT_EQ(leads[1].view, 0);
}

}  // namespace
}  // namespace pairwave::test
