// The filters of a local search, on hits that have just as many edits, and cover just as few letters, as is allowed.
#include "core/filters/lead_source.hpp"

#include <gtest/gtest.h>

#include "kernels/cpu/cpu_backend.hpp"
#include "tests/support/random_records.hpp"

namespace pairwave::test {
namespace {

class OneFloor final : public Floors {
 public:
  explicit OneFloor(int floor) : floor_(floor) {}
  [[nodiscard]] int in(const SearchedText& /*text*/, uint32_t /*pattern*/) const override { return floor_; }
  [[nodiscard]] int lowest(std::span<const SearchedText> /*texts*/,
                           std::span<const uint32_t> /*patterns*/) const override {
    return floor_;
  }

 private:
  int floor_;
};

using MakeSource = std::function<std::unique_ptr<LeadSource>(const Demands&, std::span<const Family>)>;

/// Plants a part of the second of two alleles. Returns how many letters the windows had, as a share of all.
double check_planted_hits(const MakeSource& make, int letters_per_edit) {
  constexpr int kRounds = 40;
  constexpr int kFlanks = 20'000;
  const Scoring scoring({.mode = Mode::local}, AlphabetKind::dna);
  Random random(letters_per_edit);
  double share = 0;
  for (int round = 0; round < kRounds; ++round) {
    const Letters first = random.letters(200 + random.below(300));
    const Letters gene = random.edited(first, 2, false);
    const int m = static_cast<int>(gene.size());
    const int covered = m - random.below(m / 3);
    const auto start = gene.begin() + random.below(m - covered + 1);
    const Letters copy = random.edited({start, start + covered}, covered / letters_per_edit);
    const Letters target = random.planted(copy, kFlanks);
    const scalar::Answer answer = aligned(scoring.scheme, gene, copy);
    const Alignment a = answer.alignment.value();
    const auto at = static_cast<int>(std::ranges::search(target, copy).begin() - target.begin());

    const Records patterns = records_with({first, gene});
    const Demands demands(scoring, patterns,
                          {.min_identity = Fraction{a.matches, a.columns()},
                           .min_query_coverage = Fraction{a.query_end - a.query_start, m}});
    const auto source = make(demands, families_of(patterns.sequences));
    const std::array<SearchedText, 1> texts = {{{target, static_cast<int>(target.size())}}};
    const OneFloor floors(answer.score);
    const ForEach for_each = on_this_thread;
    std::vector<Lead> leads;
    source->find(
        {texts, floors, for_each, [&](const auto& task) { task(*cpu::make_backend(*source->scheme(), {}, 1 << 20)); }},
        leads);

    std::erase_if(leads, [](const Lead& lead) { return lead.query != 1; });
    EXPECT_TRUE(std::ranges::any_of(leads,
                                    [&](const Lead& lead) {
                                      return lead.window.first <= at + a.target_start &&
                                             lead.window.last >= at + a.target_end;
                                    }))
        << "round " << round;
    std::vector<bool> seen(target.size());
    for (const Lead& lead : leads) std::fill(seen.begin() + lead.window.first, seen.begin() + lead.window.last, true);
    share += static_cast<double>(std::ranges::count(seen, true)) / kFlanks / kRounds;
  }
  return share;
}

TEST(LeadSources, PiecesFindAHitAtItsLimits) {
  for (const int k : {7, 9, 12}) {
    const auto make = [&](const Demands& demands, auto families) { return piece_leads(demands, families, k); };
    EXPECT_LT(check_planted_hits(make, 2 * k), 0.2);
    check_planted_hits(make, k + 1);
  }
}

TEST(LeadSources, ProbesFindAHitAtItsLimits) {
  for (const int letters_per_edit : {6, 9, 30}) EXPECT_LT(check_planted_hits(probe_leads, letters_per_edit), 0.3);
}

TEST(LeadSources, ScoresFindAHitAtItsFloor) {
  const auto make = [](const Demands& demands, auto families) { return score_leads(demands, families, true); };
  EXPECT_LT(check_planted_hits(make, 20), 0.6);
}

}  // namespace
}  // namespace pairwave::test
