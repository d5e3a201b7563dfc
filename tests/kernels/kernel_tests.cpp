// One suite for every backend and every set of rules. A test is named like Every/FastKernels.Smoke/GpuAuto_edit.
// --gtest_filter='*Smoke/Gpu*' is small enough for compute-sanitizer.
#include <algorithm>
#include <numeric>

#include "kernels/cpu/cpu_backend.hpp"
#include "tests/kernels/checks.hpp"
#include "tests/kernels/fixture.hpp"

namespace pairwave::test {
namespace {

constexpr size_t kFewTraceBytes = size_t{64} << 10;

bool any(const Case& /*unused*/) { return true; }

/// The scalar path has no lanes, grids, bands or budgets, and would take minutes for the tests of those.
bool is_fast(const Case& test) { return test.contender.kind != Contender::Kind::scalar; }

bool is_affine(const oracle::Rules& rules) {
  return rules.kind == oracle::Kind::global || rules.kind == oracle::Kind::local;
}

/// Some kernels take over only in large rectangles: the GPU's grids, and the CPU's with a pair in each bit, or
/// with a vector full of local scores that need 16 bits.
bool suits_crowds(const Case& test) {
  if (test.rules->tokens()) return test.contender.kind == Contender::Kind::cpu;
  return test.contender.kind == Contender::Kind::cpu ? !is_affine(*test.rules) || test.rules->name == "local"
                                                     : is_fast(test);
}

/// A CPU takes seconds for a billion affine cells, so only its widest target gets some of those.
bool suits_long_pairs(const Case& test) {
  static const std::string widest = all_contenders().at(1).name;
  if (test.contender.kind != Contender::Kind::cpu) return is_fast(test);
  const bool affine = is_affine(*test.rules);
  return test.contender.name == widest && (!affine || test.rules->name == "global" || test.rules->name == "local");
}

bool suits_long_affine_pairs(const Case& test) { return suits_long_pairs(test) && is_affine(*test.rules); }

/// A GPU bundles affine pairs that share their query. The CPU's widest target shows that the tests themselves are
/// right.
bool suits_bundles(const Case& test) {
  return is_affine(*test.rules) && (test.contender.is_free_gpu() || test.contender.name == all_contenders().at(1).name);
}

/// Only the CPU traces a pair while it scores it.
bool has_one_pass(const Case& test) {
  return test.contender.kind == Contender::Kind::cpu && test.rules->kind != oracle::Kind::hamming;
}

bool is_fast_whole_edit(const Case& test) {
  const oracle::Rules& rules = *test.rules;
  return is_fast(test) && rules.kind == oracle::Kind::edit && !rules.free_query.any() && !rules.free_target.any();
}

bool is_fast_hamming(const Case& test) { return is_fast(test) && test.rules->kind == oracle::Kind::hamming; }

bool is_unaligned(const Hit& pair) { return pair.score == oracle::kNoAlignment; }

class Kernels : public EveryBackend {
 protected:
  static bool has_similarity() { return !is_affine(rules()); }

  static void expect_right(Backend& backend, const Workload& workload, std::span<const Hit> pairs) {
    EXPECT_EQ(check_scores(backend, workload, pairs), "");
    EXPECT_EQ(check_alignments(backend, workload, pairs), "");
  }
  static void expect_right(const Workload& workload) { expect_right(*start(), workload, workload.pairs()); }

  /// Thresholds that some of these pairs meet exactly.
  static std::vector<Filter> filters(std::vector<Hit> pairs) {
    std::erase_if(pairs, is_unaligned);
    std::ranges::sort(pairs, {}, &Hit::score);
    const Fraction most = {4, 5};
    std::vector<Filter> list = {
        {"min_score", {.min_score = Fraction{pairs[pairs.size() * 9 / 10].score}}},
        {"max_distance 0", {.max_distance = 0}},
        {"max_distance 3", {.max_distance = 3}},
        {"max_distance 40", {.max_distance = 40}},
        {"identity columns", {.min_identity = most}},
        {"identity full", {.min_identity = Fraction{9, 10}}, Identity::full},
        {"identity shorter", {.min_identity = most}, Identity::shorter},
        {"identity gap_compressed", {.min_identity = most}, Identity::gap_compressed},
        {"identity gap_free", {.min_identity = most}, Identity::gap_free},
        {"identity and query coverage", {.min_identity = Fraction{9, 10}, .min_query_coverage = most}},
        {"distance and target coverage", {.max_distance = 4, .min_target_coverage = most}},
    };
    if (has_similarity()) list.push_back({"min_similarity", {.min_similarity = Fraction{3, 4}}});
    return list;
  }
};

class FastKernels : public Kernels {};
class CrowdKernels : public Kernels {};
class BundleKernels : public Kernels {};
class LongKernels : public Kernels {};
class LongAffineKernels : public Kernels {};
class EditKernels : public Kernels {};
class HammingKernels : public Kernels {};
class OnePassKernels : public Kernels {};

TEST_P(FastKernels, Smoke) {
  const auto backend = start();
  const Workload& list = one_of_each_size(rules());
  expect_right(*backend, list, list.pairs());
  EXPECT_EQ(check_alignments(*start({.trace_bytes = kFewTraceBytes}), list, list.pairs()), "");
  EXPECT_EQ(check_rectangle(*backend, families(rules()), {0, 40, 0, kAll, Shape::later}), "");
  EXPECT_EQ(check_rectangle(*backend, families(rules()), {0, 40, 0, kAll}, {"top 2", {.top = 2}}), "");
  EXPECT_FALSE(backend->activity().kernels.empty());
}

TEST_P(Kernels, RepeatsFollowTheTieRule) { expect_right(repeats(rules())); }

TEST_P(FastKernels, LengthsAroundEveryBoundary) { expect_right(boundary_lengths(rules())); }

TEST_P(FastKernels, CountsWithoutCigars) {
  const Workload& list = one_of_each_size(rules());
  EXPECT_EQ(check_alignments(*start(), list, list.pairs(), {}, false), "");
}

TEST_P(FastKernels, OnePairAtATime) {
  const auto backend = start();
  const Workload& list = boundary_lengths(rules());
  for (const Hit& pair : list.pairs()) {
    if (list.sequence(pair.query).size() < 600) expect_right(*backend, list, {&pair, 1});
  }
}

TEST_P(FastKernels, RectanglesOfEveryShape) {
  const auto backend = start();
  for (const Shape shape : {Shape::full, Shape::later, Shape::later_and_self, Shape::others}) {
    for (const Area& area : {Area{0, kAll, 0, kAll, shape}, Area{20, 29, 7, kAll - 1, shape},
                             Area{3, kAll, 90, 101, shape}, Area{5, 6, 0, kAll, shape}, Area{0, kAll, 70, 71, shape},
                             Area{4, 4, 0, kAll, shape}, Area{0, 9, 8, 8, shape}}) {
      EXPECT_EQ(check_rectangle(*backend, families(rules()), area), "")
          << "shape " << static_cast<int>(shape) << ", queries from " << area.first_query;
    }
  }
}

TEST_P(FastKernels, StreamedQueriesChangeBetweenCalls) {
  const auto backend = start();
  for (const uint32_t first : {0, 30, 60}) {
    EXPECT_EQ(check_rectangle(*backend, families(rules()), {first, first + 30, 0, kAll, Shape::full, true}), "");
  }
}

TEST_P(FastKernels, SetRefilledAtTheSameAddress) {
  const auto backend = start();
  const Workload& source = families(rules());
  SequenceSet set;
  for (uint32_t first = 0; first < 40; first += 2) {
    // The second filling has the same size as the first, but other bytes.
    for (const auto& [query, target] : {std::pair(first, first + 1), std::pair(first + 1, first)}) {
      set.clear();
      set.append(source.set(), query, query + 1);
      set.append(source.set(), target, target + 1);
      Hit pair = {0, 1, kRejected};
      backend->score({{&set, &set}, {&pair, 1}}, Selection(scheme_of(rules()), {}));
      EXPECT_EQ(pair.score, source.answer(query, target).score);
    }
  }
}

TEST_P(FastKernels, RectanglesWithLongSequences) {
  const auto backend = start();
  const Workload& set = few_and_many(rules());
  const uint32_t end = kFirstCopy;
  for (const Filter& filter : {Filter{}, Filter{"max_distance 40", {.max_distance = 40}}, Filter{"top", {.top = 2}}}) {
    EXPECT_EQ(check_rectangle(*backend, set, {0, kFewLong, kFewLong, end}, filter), "");
    EXPECT_EQ(check_rectangle(*backend, set, {kFewLong, end, 0, kFewLong, Shape::full, true}, filter), "");
  }
}

TEST_P(Kernels, ListsThatShareSequences) {
  const Workload& set = families(rules());
  expect_right(*start(), set, pairs_in(set, {0, 12, 0, kAll}));
}

// A GPU plans such a list itself, and the CPU takes those that are close without gaps by furthest points.
TEST_P(FastKernels, ManyReadsOfSimilarLength) {
  const auto backend = start();
  for (const bool short_ones : {true, false}) {
    const Workload& set = crowd(rules(), short_ones);
    // The last block of 257 pairs holds a single one.
    const std::vector<Hit> pairs = pairs_in(set, {0, short_ones ? 200U : 19U, 745, set.set().size()});
    expect_right(*backend, set, std::span(pairs).first(257));
    expect_right(*backend, set, pairs);
    EXPECT_EQ(check_scores(*backend, set, pairs, {"max_distance 3", {.max_distance = 3}}), "");
  }
}

TEST_P(EditKernels, GapsThatBeatAFewMismatches) {
  const Workload& list = shifted_reads(rules());
  EXPECT_EQ(check_scores(*start(), list, list.pairs()), "");
}

TEST_P(FastKernels, ThresholdsOnShortPairs) {
  const auto backend = start();
  const Workload& set = families(rules());
  const std::vector<Hit> pairs = pairs_in(set, {0, 8, 0, kAll});
  for (const Filter& filter : filters(pairs)) {
    EXPECT_EQ(check_rectangle(*backend, set, {0, 40, 0, kAll}, filter), "");
    EXPECT_EQ(check_rectangle(*backend, set, {0, kAll, 0, 40, Shape::others}, filter), "");
    EXPECT_EQ(check_scores(*backend, set, pairs, filter), "");
    EXPECT_EQ(check_alignments(*backend, set, pairs, filter), "");
  }
}

// A band that was guessed from one twin is too narrow for the next, and no stranger keeps the pass alive.
TEST_P(FastKernels, TightThresholdsOnNearTwins) {
  const auto backend = start();
  const Workload& set = near_twins(rules());
  const uint32_t end = set.set().size();
  for (const int bound : {1, 2, 3, 4, 6}) {
    const Filter filter = {"max_distance " + std::to_string(bound), {.max_distance = bound}};
    for (uint32_t twin = kFirstTwin; twin + 2 <= end; twin += 2) {
      EXPECT_EQ(check_rectangle(*backend, set, {twin, twin + 2, 0, kFirstTwin}, filter), "");
    }
    EXPECT_EQ(check_rectangle(*backend, set, {kFirstTwin, end, 0, kFirstTwin}, filter), "");
  }
}

TEST_P(FastKernels, ThresholdsOnLongPairs) {
  const auto backend = start();
  const Workload& list = kilobase_pairs(rules());
  for (const Hit& pair : list.pairs()) {
    for (const int excess : {0, 1}) {
      EXPECT_EQ(check_scores(*backend, list, {&pair, 1}, {"min_score", {.min_score = Fraction{pair.score + excess}}}),
                "");
    }
  }
  EXPECT_EQ(check_scores(*backend, list, list.pairs(), {"identity", {.min_identity = Fraction{4, 5}}}), "");
}

TEST_P(FastKernels, TopKeepsTheBestAndTheirTies) {
  const auto backend = start();
  std::vector<Filter> list = {{"top 1", {.top = 1}}, {"top 5", {.top = 5}}, {"top 500", {.top = 500}}};
  if (has_similarity())
    list.push_back({"top 3 by similarity", {.max_distance = 12, .top = 3, .top_by = Rank::similarity}});
  for (const Filter& filter : list) {
    EXPECT_EQ(check_rectangle(*backend, families(rules()), {0, 40, 0, kAll, Shape::others}, filter), "");
    EXPECT_EQ(check_rectangle(*backend, families(rules()), {0, kAll, 0, 40}, filter), "");
  }
}

TEST_P(FastKernels, GivesUpPastTheHitLimit) {
  const auto backend = start();
  const Workload& set = families(rules());
  std::vector<uint32_t> queries(kAll);
  std::iota(queries.begin(), queries.end(), 0);
  const size_t all = std::ranges::count_if(pairs_in(set, {0, kAll, 0, kAll}), std::not_fn(is_unaligned));
  for (const size_t limit : {size_t{0}, size_t{1000}, all - 1}) {
    Hits hits;
    EXPECT_FALSE(backend->score({set.sides(), queries, 0, kAll}, Selection(scheme_of(rules()), {}), limit, hits));
  }
  EXPECT_EQ(check_rectangle(*backend, set, {0, kAll, 0, kAll}), "");
}

TEST_P(FastKernels, LongNearTwinsFollowTheTieRule) { expect_right(long_near_twins(rules())); }

TEST_P(FastKernels, BandsWiden) { expect_right(kilobase_pairs(rules())); }

TEST_P(FastKernels, LongAgainstShort) { expect_right(thin_pairs(rules())); }

TEST_P(FastKernels, SearchesAcrossWindows) {
  const Workload& list = searches(rules());
  expect_right(list);
  EXPECT_EQ(check_alignments(*start(), list, list.pairs(), {"coverage", {.min_target_coverage = Fraction{1, 150}}}),
            "");
}

TEST_P(FastKernels, TracebackTakesTheWindowThatScoringFound) {
  const auto backend = start();
  for (const Workload* list : {&searches(rules()), &planted_reads(rules())}) {
    std::vector<Span> windows(list->pairs().size());
    EXPECT_EQ(check_both_steps(*backend, *list, windows), "");
    EXPECT_TRUE(!windows[0].empty() || rules().name != "local");
    // Now the windows are given, and need not start at a word.
    for (Span& window : windows) window.first -= std::min(window.first, 3);
    EXPECT_EQ(check_both_steps(*backend, *list, windows), "");
  }
}

TEST_P(FastKernels, TracebackOfWideStripsInStretches) {
  const Workload& list = thin_pairs(rules());
  EXPECT_EQ(check_alignments(*start({.trace_bytes = kFewTraceBytes}), list, list.pairs()), "");
}

// A long sequence is searched in overlapping windows, and the first of them ends at 1920.
TEST_P(FastKernels, ReadsAcrossTheSeamOfTwoWindows) { expect_right(planted_reads(rules())); }

TEST_P(FastKernels, TracebackFromCheckpoints) {
  const Workload& list = kilobase_pairs(rules());
  EXPECT_EQ(check_alignments(*start({.trace_bytes = kFewTraceBytes}), list, list.pairs()), "");
}

TEST_P(FastKernels, SeveralThreads) {
  const auto backend = start({.threads = 3});
  const Workload& list = kilobase_pairs(rules());
  for (const size_t k : {0, 3}) expect_right(*backend, list, std::span(list.pairs()).subspan(k, 1));
  EXPECT_EQ(check_rectangle(*backend, families(rules()), {0, 40, 0, kAll}, {"top 2", {.top = 2}}), "");
}

TEST_P(OnePassKernels, NearTwinsAndWideningBands) {
  for (const Workload* list : {&long_near_twins(rules()), &kilobase_pairs(rules())}) {
    for (const size_t trace_bytes : {size_t{0}, kFewTraceBytes}) {
      EXPECT_EQ(check_one_pass(*start({.trace_bytes = trace_bytes}), *list, list->pairs()), "");
    }
  }
}

TEST_P(OnePassKernels, OnlyLongPairsLeaveTheirRectangle) {
  const auto backend = start();
  const std::vector<uint32_t> first = {0};
  EXPECT_TRUE(backend->prefers_one_pass({long_near_twins(rules()).sides(), first, 1, 2}));
  EXPECT_FALSE(backend->prefers_one_pass({families(rules()).sides(), first, 1, 2}));
}

TEST_P(OnePassKernels, ThresholdsKeepTheOrder) {
  const Workload& list = kilobase_pairs(rules());
  const int middling = list.pairs().front().score;
  for (const int excess : {0, 1}) {
    const Filter filter = {"min_score", {.min_score = Fraction{middling + excess}}};
    EXPECT_EQ(check_one_pass(*start({.trace_bytes = kFewTraceBytes}), list, list.pairs(), filter), "");
  }
}

TEST_P(CrowdKernels, SimilarLengths) {
  const auto backend = start();
  const std::vector<Filter> list = {{}, {"max_distance 3", {.max_distance = 3}}, {"top 40", {.top = 40}}};
  for (const bool short_ones : {true, false}) {
    const Workload& set = crowd(rules(), short_ones);
    const uint32_t end = set.set().size();
    for (const Filter& filter : list) {
      EXPECT_EQ(check_rectangle(*backend, set, {100, 105, 0, end, Shape::later}, filter), "");
      EXPECT_EQ(check_rectangle(*backend, set, {0, end, 7, 11, Shape::others}, filter), "");
    }
  }
}

// The band's taper is guessed from the columns before, and each late detour crosses it.
TEST_P(CrowdKernels, DetoursBeyondTheTaper) {
  const auto backend = start();
  const Workload& set = detours(rules());
  for (const Filter& filter : {Filter{}, Filter{"max_distance 100", {.max_distance = 100}}}) {
    EXPECT_EQ(check_rectangle(*backend, set, {0, kDetours, kDetours, set.set().size()}, filter), "");
  }
}

TEST_P(CrowdKernels, FewLongSequences) {
  const auto backend = start();
  const Workload& set = few_and_many(rules());
  const uint32_t end = set.set().size();
  for (const Filter& filter : {Filter{}, Filter{"max_distance 40", {.max_distance = 40}}}) {
    EXPECT_EQ(check_rectangle(*backend, set, {0, kFewLong, kFewLong, end}, filter), "");
    EXPECT_EQ(check_rectangle(*backend, set, {kFewLong, end, 0, kFewLong, Shape::full, true}, filter), "");
  }
}

TEST_P(BundleKernels, Smoke) {
  const auto backend = start();
  const Workload& set = genes(rules());
  const std::vector<Hit> pairs = pairs_in(set, {0, kGeneQueries, kGeneQueries, set.set().size()});
  expect_right(*backend, set, pairs);
  EXPECT_EQ(check_alignments(*backend, set, pairs, {"identity", {.min_identity = Fraction{4, 5}}}, false), "");
  // This takes several launches, and leaves the largest pairs to the general kernel.
  EXPECT_EQ(check_alignments(*start({.trace_bytes = 16 * kFewTraceBytes}), set, pairs), "");
  if (GetParam().contender.is_free_gpu() && (rules().name == "global" || rules().name == "local")) {
    EXPECT_TRUE(backend->activity().kernels.contains("patch-walk"));
  }
}

TEST_P(BundleKernels, ScoresAndAlignmentsInOnePass) {
  const Workload& set = genes(rules());
  const std::vector<Hit> pairs = pairs_in(set, {0, kGeneQueries, kGeneQueries, set.set().size()});
  const bool able = GetParam().contender.is_free_gpu() && !rules().name.ends_with("huge") &&
                    rules().name != "local_cheap_gaps" && !scheme_of(rules()).two_gap_costs();
  for (const Filter& filter : {Filter{}, filters(pairs).front()}) {
    for (const size_t trace_bytes : {size_t{0}, 16 * kFewTraceBytes, kFewTraceBytes}) {
      EXPECT_EQ(check_one_pass(*start({.trace_bytes = trace_bytes}), set, pairs, filter), able ? "" : "declined");
    }
  }
}

TEST_P(BundleKernels, ThresholdsNarrowTheBand) {
  const auto backend = start();
  const Workload& set = genes(rules());
  // Only a GPU needs the copies, to make bundles.
  const uint32_t end = GetParam().contender.is_free_gpu() ? set.set().size() : kDistinctGenes;
  const std::vector<Hit> pairs = pairs_in(set, {0, end, kGeneQueries, end});
  for (const Filter& filter : filters(pairs)) EXPECT_EQ(check_scores(*backend, set, pairs, filter), "");
  EXPECT_EQ(check_alignments(*backend, set, pairs), "");
}

// A GPU's warps guess each band from the pairs before, so they need the copies to get to a guess at all.
TEST_P(BundleKernels, GridsWidenTheirGuessedBands) {
  const auto backend = start();
  const Workload& set = long_genes(rules());
  const uint32_t end = GetParam().contender.is_free_gpu() ? set.set().size() : kDistinctLongGenes;
  const Filter related = {"min_score", {.min_score = Fraction{set.answer(0, 5).score}}};
  EXPECT_EQ(check_rectangle(*backend, set, {0, end, 0, end}), "");
  EXPECT_EQ(check_rectangle(*backend, set, {0, end, 0, end, Shape::later}, related), "");
}

TEST_P(BundleKernels, GiantsShareAGridWithShortSequences) {
  if (rules().kind != oracle::Kind::local) GTEST_SKIP() << "Only local pairs are worth it.";
  const auto backend = start();
  const Workload& set = giants_and_many(rules());
  const uint32_t end = set.set().size();
  EXPECT_EQ(check_rectangle(*backend, set, {0, kFewLong, kFewLong, end}, {}), "");
  EXPECT_EQ(check_rectangle(*backend, set, {kFewLong, end, 0, kFewLong + 2}, {"top", {.top = 2}}), "");
  if (rules().name == "local_matrix" && GetParam().contender.kind == Contender::Kind::cpu) {
    EXPECT_EQ(backend->activity().kernels, std::set<std::string>{"shared-lanes"});
  }
}

TEST_P(BundleKernels, LongReadInManyGenomes) {
  if (!GetParam().contender.is_free_gpu()) GTEST_SKIP() << "This takes a CPU too long.";
  const Workload& set = read_in_genomes(rules());
  EXPECT_EQ(check_scores(*start(), set, pairs_in(set, {0, 1, 1, set.set().size()})), "");
}

TEST_P(LongKernels, VeryLongPairs) {
  const Workload& list = very_long_pairs(rules());
  expect_right(list);
  if (!has_one_pass(GetParam())) return;
  EXPECT_EQ(check_one_pass(*start({.trace_bytes = 16 * kFewTraceBytes, .threads = 3}), list, list.pairs()), "");
}

TEST_P(LongAffineKernels, TracebackProvesTheScore) {
  const Workload& list = genome_pairs(rules());
  // A GPU that has threads to spare starts with a band that is wide enough.
  const int copies = GetParam().contender.kind == Contender::Kind::cpu ? 1 : 300;
  std::vector<Hit> pairs;
  for (int copy = 0; copy < copies; ++copy) std::ranges::copy(list.pairs(), std::back_inserter(pairs));
  const Filter best = {"min_score", {.min_score = Fraction{list.pairs().back().score}}};
  for (const Filter& filter : {Filter{}, best}) EXPECT_EQ(check_one_pass(*start(), list, pairs, filter), "");
  EXPECT_EQ(check_one_pass(*start({.trace_bytes = 16 * kFewTraceBytes}), list, list.pairs()), "");
}

TEST_P(LongKernels, LonePairOnSeveralThreadsInLittleMemory) {
  const Workload& list = very_long_pairs(rules());
  expect_right(*start({.trace_bytes = kFewTraceBytes, .threads = 3}), list, std::span(list.pairs()).first(1));
}

TEST_P(LongKernels, CheckpointsAroundEveryBoundary) {
  const Workload& list = boundary_lengths(rules());
  EXPECT_EQ(check_alignments(*start({.trace_bytes = kFewTraceBytes}), list, list.pairs()), "");
}

TEST_P(HammingKernels, AlignedGenomes) {
  const auto backend = start({.threads = 3});
  const Workload& set = aligned_genomes(rules());
  const uint32_t end = set.set().size();
  for (const Filter& filter : {Filter{}, Filter{"max_distance 9", {.max_distance = 9}}, Filter{"top", {.top = 2}}}) {
    EXPECT_EQ(check_rectangle(*backend, set, {0, end, 0, end, Shape::later}, filter), "");
    EXPECT_EQ(check_rectangle(*backend, set, {0, end, 5, 40, Shape::others}, filter), "");
  }
  expect_right(*backend, set, pairs_in(set, {0, 10, 0, end}));
}

// Whichever side has more sequences goes in the lanes, so a query's best hits may bound a row or a lane.
TEST_P(HammingKernels, BestBarcodesOfEitherSide) {
  const auto backend = start();
  const Workload& set = crowd(rules(), true);
  const uint32_t end = set.set().size();
  for (const Rank rank : {Rank::score, Rank::similarity}) {
    const Filter filter = {"top 1", {.top = 1, .top_by = rank}};
    EXPECT_EQ(check_rectangle(*backend, set, {end - 30, end, 0, end, Shape::others}, filter), "");
    EXPECT_EQ(check_rectangle(*backend, set, {0, end, end - 30, end, Shape::others}, filter), "");
  }
}

INSTANTIATE_TEST_SUITE_P(Every, Kernels, testing::ValuesIn(cases(any)), name_of_case);
INSTANTIATE_TEST_SUITE_P(Every, FastKernels, testing::ValuesIn(cases(is_fast)), name_of_case);
INSTANTIATE_TEST_SUITE_P(Every, OnePassKernels, testing::ValuesIn(cases(has_one_pass)), name_of_case);
INSTANTIATE_TEST_SUITE_P(Every, CrowdKernels, testing::ValuesIn(cases(suits_crowds)), name_of_case);
INSTANTIATE_TEST_SUITE_P(Every, BundleKernels, testing::ValuesIn(cases(suits_bundles)), name_of_case);
INSTANTIATE_TEST_SUITE_P(Every, LongKernels, testing::ValuesIn(cases(suits_long_pairs)), name_of_case);
INSTANTIATE_TEST_SUITE_P(Every, LongAffineKernels, testing::ValuesIn(cases(suits_long_affine_pairs)), name_of_case);
INSTANTIATE_TEST_SUITE_P(Every, EditKernels, testing::ValuesIn(cases(is_fast_whole_edit)), name_of_case);
INSTANTIATE_TEST_SUITE_P(Every, HammingKernels, testing::ValuesIn(cases(is_fast_hamming)), name_of_case);

TEST(Contenders, CpuRunsTheForcedTarget) {
  for (const Contender& contender : all_contenders()) {
    if (contender.kind != Contender::Kind::cpu) continue;
    const auto backend = make_backend(contender, scheme_of(all_rules().front()), {});
    EXPECT_EQ("Cpu" + cpu::instruction_set(), contender.name);
  }
}

TEST(Gpu, IsThereAndComputes) {
  if (!gpu_is_required() && !gpu_absence().empty()) GTEST_SKIP() << "The GPU is not tested: " << gpu_absence();
  const SequenceSet set = random_set(1, 100);
  Hit pair = {0, 0, kRejected};
  const auto backend = make_backend(all_contenders().back(), scheme_named("lcs"), {});
  backend->score({{&set, &set}, {&pair, 1}}, {});
  EXPECT_EQ(pair.score, 100);
  EXPECT_TRUE(backend->activity().on_gpu);
}

}  // namespace
}  // namespace pairwave::test
