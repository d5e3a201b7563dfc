// The relaxed local score, on every backend, against the real one.
#include <numeric>

#include "kernels/scalar/scalar.hpp"
#include "tests/kernels/fixture.hpp"

namespace pairwave::test {
namespace {

/// A matrix that need not even be symmetric, with gap costs from nothing to many times a match.
Scheme odd_scheme(std::mt19937& random) {
  Scheme scheme = {.mode = Mode::local, .symbols = 2 + static_cast<int>(random() % 20)};
  scheme.gap_open = static_cast<int>(random() % 25);
  scheme.gap_extend = static_cast<int>(random() % 3 == 0 ? random() % 30 : random() % 3);
  for (int a = 0; a < scheme.symbols; ++a) {
    scheme.equal[a] = 1U << a;
    for (int b = 0; b < scheme.symbols; ++b)
      scheme.score[a][b] = static_cast<int16_t>(a == b ? 1 + random() % 9 : 1 - random() % 40);
  }
  scheme.summarise();
  return scheme;
}

/// Stretches of one root, with gaps of many lengths between them.
SequenceSet gapped_relatives(std::mt19937& random, std::span<const uint8_t> root, int count) {
  SequenceSet set;
  for (int k = 0; k < count; ++k) {
    std::vector<uint8_t> letters;
    for (size_t at = random() % root.size(); at < root.size(); at += random() % 20) {
      const std::span part = root.subspan(at, std::min<size_t>(1 + random() % 12, root.size() - at));
      letters.insert(letters.end(), part.begin(), part.end());
      at += part.size();
      letters.insert(letters.end(), random() % 2 * (random() % 12), root[random() % root.size()]);
    }
    set.add(letters, static_cast<int>(letters.size()));
  }
  return set;
}

class RelaxedKernels : public testing::TestWithParam<std::string> {
 protected:
  static void TearDownTestSuite() { close_devices(); }
};

TEST_P(RelaxedKernels, NeverFallBelowTheScore) {
  constexpr uint32_t kCount = 48;
  const std::vector<Contender> contenders = all_contenders();
  const Contender contender = *std::ranges::find(contenders, GetParam(), &Contender::name);
  std::mt19937 random(5);
  int above = 0;
  int finite = 0;
  for (int round = 0; round < 8; ++round) {
    const Scheme scheme = odd_scheme(random);
    std::vector<uint8_t> root(round % 4 == 0 ? 600 : 120);
    std::ranges::generate(root, [&] { return random() % scheme.symbols; });
    const SequenceSet queries = gapped_relatives(random, root, kCount);
    const SequenceSet targets = gapped_relatives(random, root, kCount);
    std::vector<uint32_t> all(kCount);
    std::iota(all.begin(), all.end(), 0);
    for (const int block : {4, 8}) {
      Hits hits;
      make_backend(contender, scheme, {})
          ->score({{&queries, &targets}, all, 0, kCount, Shape::full, block}, {scheme, {}}, SIZE_MAX, hits);
      ASSERT_EQ(hits.size(), kCount * kCount);
      for (const auto [q, t, bound] : hits) {
        const Pair pair = {queries.symbols(q), targets.symbols(t), queries.length(q), targets.length(t), kRejected};
        const int score = scalar::compare(scheme, pair, {}, false).score;
        ASSERT_GE(bound, score) << "round " << round;
        above += bound > score ? 1 : 0;
        finite += bound < 2 * score ? 1 : 0;
      }
    }
  }
  // So the bound has run, and says something.
  EXPECT_GT(above, 1000);
  EXPECT_GT(finite, 1000);
}

std::vector<std::string> names_with_grids() {
  std::vector<std::string> names;
  for (const Contender& contender : all_contenders()) {
    if (contender.kind == Contender::Kind::cpu || contender.is_free_gpu()) names.push_back(contender.name);
  }
  return names;
}

INSTANTIATE_TEST_SUITE_P(, RelaxedKernels, testing::ValuesIn(names_with_grids()),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace pairwave::test
