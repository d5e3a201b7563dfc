#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include "core/scoring/alphabet.hpp"
#include "core/scoring/blast_parameters.hpp"
#include "core/scoring/low_complexity.hpp"
#include "core/scoring/matrix.hpp"
#include "core/scoring/significance.hpp"

namespace pairwave::test {
namespace {

ScoringSystem protein_costs(const std::string& matrix, int open, int extend) {
  return {false, matrix, 2 * kIdentityMatrixMatch, 2 * kIdentityMatrixMismatch, 2 * open, 2 * extend};
}

ScoringSystem dna_costs(int reward, int penalty, int open, double extend) {
  return {true, "", 2 * reward, 2 * penalty, 2 * open, static_cast<int>(2 * extend)};
}

std::vector<Significance> every_significance() {
  std::vector<Significance> all;
  const auto add = [&](const ScoringSystem& system) { all.push_back(Significance::of(system).value()); };
  for (const MatrixStatistics& known : matrix_statistics()) {
    for (const auto& gaps : known.gaps) add(protein_costs(std::string(known.matrix), gaps.open, gaps.extend));
  }
  for (const RewardStatistics& known : reward_statistics()) {
    for (const auto& gaps : known.gaps) add(dna_costs(known.reward, known.penalty, gaps.open, gaps.extend));
    for (const int times : {1, 3}) add(dna_costs(known.reward * times, known.penalty * times, 100, 100));
  }
  return all;
}

// From BLAST+ 2.12 on random sequences with planted copies: blastp -comp_based_stats 0 -seg no, and blastn -dust no.
TEST(Evalues, AgreeWithBlast) {
  struct BlastHit {
    ScoringSystem system;
    int score;
    int query_length;
    int target_length;
    double evalue;
    double bits;
  };
  const BlastHit hits[] = {
      {protein_costs("BLOSUM62", 11, 1), 23, 15, 2098, 9.67, 13.47},
      {protein_costs("BLOSUM62", 11, 1), 1255, 400, 2104, 5.31e-160, 488.03},
      {protein_costs("BLOSUM45", 19, 1), 31, 15, 631, 8.93, 13.81},
      {protein_costs("BLOSUM45", 19, 1), 1565, 1200, 2098, 1.38e-147, 467.50},
      {protein_costs("BLOSUM80-BLAST", 25, 2), 75, 15, 615, 1.96e-09, 39.56},
      {protein_costs("BLOSUM80-BLAST", 25, 2), 1013, 400, 299, 2.36e-157, 502.37},
      {protein_costs("PAM30", 9, 1), 93, 15, 615, 5.53e-10, 42.63},
      {protein_costs("PAM30", 9, 1), 1007, 150, 143, 1.09e-146, 430.31},
      {protein_costs("PAM250", 14, 2), 32, 15, 1858, 8.19, 13.78},
      {protein_costs("PAM250", 14, 2), 1257, 1200, 2098, 3.94e-106, 335.43},
      {dna_costs(2, 3, 5, 2), 14, 15, 296, 4.53, 13.91},
      {dna_costs(2, 3, 5, 2), 371, 400, 2105, 1.01e-94, 335.81},
      {dna_costs(1, 2, 0, 2.5), 12, 15, 2105, 0.00857, 23.28},
      {dna_costs(1, 2, 0, 2.5), 181, 400, 2105, 7.38e-95, 335.36},
      {dna_costs(2, 4, 0, 5), 24, 15, 2105, 0.00857, 23.28},
      {dna_costs(2, 4, 0, 5), 363, 400, 2105, 3.89e-95, 336.29},
      {dna_costs(1, 3, 3, 3), 7, 15, 296, 5.8, 14.37},
      {dna_costs(1, 3, 3, 3), 159, 1200, 2099, 1.92e-88, 315.69},
      {dna_costs(4, 6, 13, 9), 28, 15, 296, 8.53, 12.58},
      {dna_costs(4, 6, 13, 9), 780, 1200, 2099, 1.09e-100, 356.35},
      {dna_costs(3, 4, 5, 2), 24, 15, 615, 6.5, 14.87},
      {dna_costs(3, 4, 5, 2), 681, 1200, 2099, 6.14e-92, 327.66},
      {dna_costs(5, 4, 8, 6), 48, 15, 1815, 9.43, 14.79},
      {dna_costs(5, 4, 8, 6), 625, 1200, 143, 1.49e-34, 136.33},
  };
  for (const BlastHit& hit : hits) {
    SCOPED_TRACE(hit.evalue);
    const Database database = hit.system.dna ? Database{17816, 36} : Database{17824, 36};
    const Significance significance = Significance::of(hit.system).value();
    EXPECT_NEAR(significance.evalue(hit.score, hit.query_length, hit.target_length, database) / hit.evalue, 1,
                hit.system.dna ? 0.01 : 0.2);
    EXPECT_NEAR(significance.bits(hit.score), hit.bits, 0.01);
  }
}

TEST(Evalues, OtherScoringsAreRefusedWithAlternatives) {
  const auto refusal_offers = [](const ScoringSystem& system, const char* text) {
    EXPECT_FALSE(Significance::of(system));
    EXPECT_NE(Significance::alternatives(system).find(text), std::string::npos) << Significance::alternatives(system);
  };
  refusal_offers(protein_costs("BLOSUM80", 10, 1), "BLOSUM80-BLAST");
  refusal_offers(protein_costs("blosum62", 5, 5), "11/1");
  refusal_offers(dna_costs(1, 2, 0, 0), "0/2.5");
  refusal_offers(dna_costs(4, 6, 5, 2), "10/4");
  refusal_offers(dna_costs(7, 3, 5, 2), "2/3");
  refusal_offers(dna_costs(0, 0, 5, 2), "2/3");
  refusal_offers({true, "", 1, 1, 10, 10}, "2/3");
  refusal_offers({true, "EDNAFULL", 4, 6, 10, 4}, "--match");
  for (const MatrixStatistics& known : matrix_statistics()) {
    EXPECT_TRUE(known.matrix.empty() || SubstitutionMatrix::built_in(std::string(known.matrix))) << known.matrix;
  }
}

TEST(Evalues, AreFiniteAndNeverRiseWithTheScore) {
  constexpr int kLongest = std::numeric_limits<int>::max();
  for (const Significance& significance : every_significance()) {
    for (const auto& [query, target] : {std::pair{0, 0}, {1, 300}, {12, 9}, {300, 300}, {kLongest, kLongest}}) {
      double last = std::numeric_limits<double>::max();
      for (double score = 0; score < 1e9; score += 1 + std::floor(score / 64)) {
        const double evalue = significance.evalue(score, query, target, {target, 1});
        ASSERT_TRUE(evalue >= 0 && evalue <= last) << score << ' ' << query << ' ' << target;
        last = evalue;
      }
      EXPECT_EQ(last, 0);
    }
  }
}

TEST(Evalues, TheLowestScoreLosesNoPair) {
  std::mt19937 random(1);
  const auto any_size = [&](int bits) { return static_cast<int>(random() % (2U << random() % bits)); };
  for (const Significance& significance : every_significance()) {
    for (const double most : {0.0, 1e-200, 1e-20, 1e-3, 1.0, 10.0, 1e4, 1e300}) {
      const int shortest = any_size(12);
      const int longest = any_size(16);
      const int64_t others = any_size(20);
      const Database database{longest + others * static_cast<int64_t>(random() % (longest + 1)), others + 1};
      const double lowest = significance.lowest_score(most, shortest, longest, database);
      ASSERT_TRUE(most < 1e300 || lowest == 0);
      for (int pair = 0; pair < 50 && lowest > 0; ++pair) {
        const int query = shortest + any_size(12);
        const int target = std::min(any_size(17), longest);
        ASSERT_GT(significance.evalue(lowest - 0.5, query, target, database), most) << query << ' ' << target;
      }
    }
  }
}

TEST(Evalues, TheLowestScoreIsNearlyReached) {
  const Database database{1'000'000, 2000};
  for (const Significance& significance : every_significance()) {
    const double lowest = significance.lowest_score(1e-3, 300, 600, database);
    double least = 1;
    for (int target = 1; target <= 600; ++target) {
      least = std::min(least, significance.evalue(lowest, 300, target, database));
    }
    EXPECT_LT(least, 1.5e-3);
  }
}

std::vector<uint8_t> symbols_without_repeats(size_t length, AlphabetKind kind, std::mt19937& random) {
  const std::string_view plain = kind == AlphabetKind::dna ? "ACGT" : "ACDEFGHIKLMNPQRSTVWY";
  const std::string_view all = kind == AlphabetKind::dna ? Alphabet::kDna : Alphabet::kProtein;
  std::vector<uint8_t> symbols(length);
  for (uint8_t& symbol : symbols) symbol = static_cast<uint8_t>(all.find(plain[random() % plain.size()]));
  return symbols;
}

double masked_share(std::span<const uint8_t> symbols, AlphabetKind kind) {
  const size_t mask = kind == AlphabetKind::dna ? Alphabet::kDna.find('N') : Alphabet::kProtein.find('X');
  return static_cast<double>(std::ranges::count(symbols, mask)) / static_cast<double>(symbols.size());
}

TEST(LowComplexity, RandomSequenceMostlyStays) {
  std::mt19937 random(2);
  for (const AlphabetKind kind : {AlphabetKind::dna, AlphabetKind::protein}) {
    mask_low_complexity({}, kind);
    for (const size_t length : {1, 2, 7, 4095, 4096, 4097, 50'000}) {
      std::vector<uint8_t> symbols = symbols_without_repeats(length, kind, random);
      mask_low_complexity(symbols, kind);
      EXPECT_LT(masked_share(symbols, kind), 0.03) << length;
    }
  }
}

TEST(LowComplexity, PlantedRepeatsAreMaskedAcrossWindows) {
  std::mt19937 random(3);
  for (const AlphabetKind kind : {AlphabetKind::dna, AlphabetKind::protein}) {
    for (const int period : {1, 2, 7, kind == AlphabetKind::dna ? 100 : 50}) {
      std::vector<uint8_t> symbols = symbols_without_repeats(12'000, kind, random);
      for (int i = 2000; i < 10'000; ++i) symbols[i] = symbols[i - period];
      mask_low_complexity(symbols, kind);
      EXPECT_EQ(masked_share(std::span(symbols).subspan(2010, 7980), kind), 1) << period;
      EXPECT_LT(masked_share(std::span(symbols).first(2000), kind), 0.1) << period;
      EXPECT_LT(masked_share(std::span(symbols).last(2000), kind), 0.1) << period;
    }
  }
}

TEST(LowComplexity, ARepeatOfTooLongAPeriodStaysAndHidesNoOther) {
  std::mt19937 random(4);
  for (const auto& [kind, period] : {std::pair{AlphabetKind::dna, 102}, {AlphabetKind::protein, 53}}) {
    std::vector<uint8_t> symbols = symbols_without_repeats(3000, kind, random);
    for (int i = period; i < 2900; ++i) symbols[i] = symbols[i - period];
    std::fill(symbols.begin() + 2900, symbols.end(), 0);
    mask_low_complexity(symbols, kind);
    EXPECT_LT(masked_share(std::span(symbols).first(2900), kind), 0.2);
    EXPECT_EQ(masked_share(std::span(symbols).last(90), kind), 1);
  }
}

}  // namespace
}  // namespace pairwave::test
