// Windows and anchors on a circle, against the plain code on the target written twice.
#include "core/compare/anchored.hpp"

#include <gtest/gtest.h>

#include "kernels/cpu/cpu_backend.hpp"
#include "tests/support/random_records.hpp"

namespace pairwave::test {
namespace {

TEST(Anchors, GiveThePlainAlignmentAtItsOwnScore) {
  Random random(3);
  int anchored = 0;
  for (int round = 0; round < 24; ++round) {
    const ScoringOptions options = std::array<ScoringOptions, 3>{
        {{.preset = Preset::genomes, .strands = Strands::forward, .topology = Topology::circular},
         {.mode = Mode::global, .topology = Topology::circular},
         {.mode = Mode::local, .topology = Topology::circular}}}[round % 3];
    const Scoring scoring(options, AlphabetKind::dna);
    Letters circle = random.letters(1200);
    // Repeats leave the place of a gap open.
    std::fill_n(circle.begin() + 300, 12, 1);
    std::copy_n(circle.begin() + 700, 30, circle.begin() + 730);
    Letters clone = circle;
    clone.erase(clone.begin() + 305);
    clone = random.edited(clone, random.below(3));
    std::ranges::rotate(clone, clone.begin() + (round < 6 ? round : random.below(1100)));
    const Records queries = records_with({clone});
    Records targets = records_with({circle});
    targets.add_readings(scoring, Side::target);
    Letters twice = circle;
    twice.insert(twice.end(), circle.begin(), circle.end());
    const scalar::Answer answer = aligned(scoring.scheme, clone, twice);
    const Alignment wanted = answer.alignment.value();

    const Diagonals diagonals(TargetWords(scoring.scheme, circle), clone);
    const std::vector<TargetWindow> windows = diagonals.windows(answer.score, 2);
    const auto window = std::ranges::find_if(windows, [&](const TargetWindow& one) {
      return one.letters.first <= wanted.target_start && one.letters.last >= wanted.target_end;
    });
    ASSERT_NE(window, windows.end()) << round;
    EXPECT_LT(window->letters.size(), 1400);
    if (window->anchors.empty()) continue;
    ++anchored;
    Results results = {.scoring = &scoring, .queries = &queries, .targets = &targets};
    const auto backend = cpu::make_backend(scoring.scheme, {}, 1 << 24);
    const ScoredPair pair = align_between_anchors(results, {.floor = answer.score}, *window, *backend);
    ASSERT_EQ(pair.score, answer.score) << round;
    const Result result(results, pair);
    EXPECT_TRUE(std::ranges::equal(result.cigar(), answer.cigar)) << round;
    EXPECT_EQ(result.alignment().target_start, wanted.target_start);
    EXPECT_EQ(result.alignment().matches, wanted.matches);
    EXPECT_EQ(align_between_anchors(results, {.floor = answer.score + 1}, *window, *backend).score, kRejected);
  }
  EXPECT_GT(anchored, 16);
}

TEST(Anchors, NoLinearAlignmentOfMostLettersBeatsTheCeiling) {
  Random random(4);
  const Scoring scoring({.preset = Preset::genomes}, AlphabetKind::dna);
  for (int round = 0; round < 30; ++round) {
    const Letters target = random.letters(600);
    const Letters query = random.edited(target, 3 * round);
    const scalar::Answer answer = aligned(scoring.scheme, query, target);
    const Alignment a = answer.alignment.value();
    const int ceiling =
        Diagonals(TargetWords(scoring.scheme, target), query).ceiling_when_pairing(a.matches + a.mismatches);
    EXPECT_GE(ceiling, answer.score);
    EXPECT_LE(ceiling, 620 - 3 * round);
  }
}

}  // namespace
}  // namespace pairwave::test
