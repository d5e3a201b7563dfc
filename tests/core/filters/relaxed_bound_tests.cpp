#include "core/filters/relaxed_bound.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "kernels/cpu/cpu_backend.hpp"
#include "tests/support/random_records.hpp"

namespace pairwave::test {
namespace {

TEST(RelaxedBound, PassesEveryPairAtItsOwnScoreWithEveryMatrix) {
  Random random(1, 15);
  for (const BuiltInMatrix& matrix : built_in_matrices()) {
    const std::string name(matrix.name);
    for (const auto& [open, extend] : {std::pair(22, 2), {19, 1}, {0, 14}, {6, 0}}) {
      const Scoring scoring({.mode = Mode::local, .gap_open = open, .gap_extend = extend, .matrix = name},
                            name == "EDNAFULL" ? AlphabetKind::dna : AlphabetKind::protein);
      ASSERT_TRUE(scoring.scheme.can_relax());
      const Letters root = random.letters(40);
      std::vector<Letters> letters(12);
      for (Letters& one : letters) one = random.planted(random.edited(root, random.below(30)), random.below(30));
      const Records records = records_with(letters);
      std::vector<uint32_t> all(records.size());
      std::iota(all.begin(), all.end(), 0);
      for (const int block : {4, 8}) {
        Hits hits;
        cpu::make_backend(scoring.scheme, {}, 0)
            ->score({{&records.sequences, &records.sequences}, all, 0, records.size(), Shape::full, block},
                    {scoring.scheme, {}}, SIZE_MAX, hits);
        ASSERT_EQ(hits.size(), all.size() * all.size());
        for (const auto [query, target, bound] : hits)
          EXPECT_GE(bound, aligned(scoring.scheme, letters[query], letters[target]).score) << name;
      }
    }
  }
}

TEST(RelaxedBound, NarrowsAsTheFloorFalls) {
  Random random(2, 26);
  std::vector<Letters> letters(64);
  for (Letters& one : letters) one = random.letters(200);
  const Records records = records_with(letters);
  const Scheme scheme = Scoring({.mode = Mode::local}, AlphabetKind::protein).scheme;
  const auto block_at = [&](int floor, double cells = 1e12) {
    return choose_relaxed_block(scheme, {&records.sequences, &records.sequences}, cells,
                                [=](const Hit& hit) { return hit.score >= floor; });
  };
  std::vector<int> blocks;
  for (int floor = 100; floor > 0; floor -= 2) blocks.push_back(block_at(floor).value());
  blocks.erase(std::ranges::unique(blocks).begin(), blocks.end());
  EXPECT_EQ(blocks, (std::vector{8, 4, 0}));
  EXPECT_EQ(block_at(200, 1e6), std::nullopt);
}

}  // namespace
}  // namespace pairwave::test
