#include "tests/kernels/fixture.hpp"

namespace pairwave::test {
namespace {

TEST(Selection, RoundsTheLowestScoreUp) {
  const Scheme scheme = scheme_named("global");
  for (const auto& [bound, lowest] : {std::pair(Fraction{7, 2}, 4), {{-7, 2}, -3}, {{8, 2}, 4}, {{-8, 2}, -4}}) {
    const Selection selection(scheme, {.min_score = bound});
    EXPECT_TRUE(selection.keeps_score(50, 50, lowest));
    EXPECT_FALSE(selection.keeps_score(50, 50, lowest - 1));
    EXPECT_EQ(selection.score_floor(50, 50), lowest);
  }
}

TEST(Selection, IgnoresWhatIsForTheHost) {
  const Selection selection(scheme_named("local"), {.max_evalue = 1e-9, .keep_ties = true, .keep_unmatched = true});
  EXPECT_FALSE(selection.bounds_scores());
  EXPECT_EQ(selection.top(), 0);
}

TEST(Selection, TakesTheTopOnlyIfScoresDecideIt) {
  const Scheme edit = scheme_named("edit");
  EXPECT_EQ(Selection(edit, {.max_distance = 4, .top = 3}).top(), 3);
  EXPECT_EQ(Selection(edit, {.top = 3, .top_by = Rank::similarity}).rank(10, 10, -5), 0.5F);
  EXPECT_EQ(Selection(edit, {.top = 3, .top_by = Rank::identity}).top(), 0);
  EXPECT_EQ(Selection(edit, {.min_identity = Fraction{1, 2}, .top = 3}).top(), 0);
  EXPECT_EQ(Selection(scheme_named("global"), {.max_distance = 4, .top = 3}).top(), 0);
}

}  // namespace
}  // namespace pairwave::test
