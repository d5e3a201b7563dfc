#include "core/filters/edit_limit.hpp"

#include <gtest/gtest.h>

#include "tests/support/random_records.hpp"

namespace pairwave::test {
namespace {

TEST(EditLimit, AllowsThePiecesThatAPartialAlignmentBreaks) {
  const Scoring scoring({.mode = Mode::local}, AlphabetKind::protein);
  Random random(1, 20);
  int tight = 0;
  for (int round = 0; round < 400; ++round) {
    const int k = 3 + random.below(4);
    const Letters core = random.letters(120);
    const Letters query = random.planted(core, random.below(40));
    const Letters target = random.planted(random.edited(core, random.below(18)), random.below(40));
    const auto m = static_cast<int>(query.size());
    const Alignment a = aligned(scoring.scheme, query, target).alignment.value();
    const SelectionOptions options = {.min_identity = Fraction{a.matches, a.columns()},
                                      .min_query_coverage = Fraction{a.query_end - a.query_start, m}};
    const Selection selection(scoring.scheme, options);
    const std::optional<Bound> bound;
    const EditLimit limit(scoring, options, selection, bound, records_with({target}).sequences, Rank::score);
    int lacking = 0;
    for (auto rest = limit.inner(query); std::ssize(rest) >= k; rest = rest.subspan(k))
      lacking += std::ranges::search(target, rest.first(k)).empty() ? 1 : 0;
    EXPECT_LE(lacking, limit.of_query(m, k));
    EXPECT_LE(lacking, limit.of_pair(m, static_cast<int>(target.size()), k));
    tight += lacking + 3 >= limit.of_query(m, k) ? 1 : 0;
  }
  EXPECT_GT(tight, 50);
}

}  // namespace
}  // namespace pairwave::test
