#include "kernels/model/band.hpp"
#include "tests/kernels/fixture.hpp"

namespace pairwave::test {
namespace {

TEST(LetterCeilings, NeverAskForMoreStepsThanTheBestAlignmentHas) {
  for (const oracle::Rules& rules : all_rules()) {
    if (!rules.name.ends_with("matrix")) continue;
    const Scheme scheme = scheme_of(rules);
    const Workload& workload = families(rules);
    const SequenceSet& set = workload.set();
    int tighter = 0;
    for (uint32_t query = 0; query < 12; ++query) {
      for (uint32_t target = 0; target < kAll; ++target) {
        const oracle::Answer& answer = workload.answer(query, target);
        const Pair pair = {set.symbols(query), set.symbols(target), set.length(query), set.length(target),
                           answer.score};
        const int steps = LetterCeiling::of(scheme, pair).steps_to_reach(scheme, pair, answer.score);
        EXPECT_LE(steps, std::ranges::count(answer.columns, '=') + std::ranges::count(answer.columns, 'X'))
            << rules.name << ' ' << query << ' ' << target;
        tighter += steps > steps_to_reach(scheme, pair.m, pair.n, answer.score) ? 1 : 0;
      }
    }
    EXPECT_GT(tighter, 0) << rules.name;
  }
}

}  // namespace
}  // namespace pairwave::test
