// One suite for every backend and every set of rules. A test is named like Every/FastKernels.Smoke/GpuAuto_edit.
// --gtest_filter='*Smoke/Gpu*' is small enough for compute-sanitizer.
#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <random>
#include <thread>

#include "kernels/cpu/cpu_backend.hpp"
#include "kernels/cuda/gpu_backend.hpp"
#include "tests/kernels/checks.hpp"
#include "tests/kernels/contenders.hpp"
#include "tests/kernels/rules.hpp"

namespace pairwave::test {
namespace {

constexpr uint32_t kAll = kFamilyMembers;
constexpr size_t kFewTraceBytes = size_t{64} << 10;

struct Case {
  Contender contender;
  const oracle::Rules* rules;

  [[nodiscard]] std::string name() const { return contender.name + "_" + rules->name; }
  friend std::ostream& operator<<(std::ostream& stream, const Case& self) { return stream << self.name(); }
};

std::vector<Case> cases(const std::function<bool(const Case&)>& wanted) {
  std::vector<Case> list;
  for (const Contender& contender : all_contenders()) {
    for (const oracle::Rules& rules : all_rules()) list.push_back({contender, &rules});
  }
  std::erase_if(list, std::not_fn(wanted));
  return list;
}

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

/// A set of random sequences over four symbols, whose scores nobody needs to know.
SequenceSet random_set(uint32_t count, int length, unsigned seed = 1) {
  std::mt19937 random(seed);
  std::vector<uint8_t> symbols(length);
  SequenceSet set;
  while (set.size() < count) {
    std::ranges::generate(symbols, [&] { return static_cast<uint8_t>(random() % 4); });
    set.add(symbols, length);
  }
  return set;
}

Scheme scheme_named(const std::string& name) {
  return scheme_of(*std::ranges::find(all_rules(), name, &oracle::Rules::name));
}

bool suits_cancelling(const Case& test) {
  const std::string& name = test.rules->name;
  return name == "lcs" || name == "edit" || name == "global" || name == "local";
}

bool is_fast_hamming(const Case& test) { return is_fast(test) && test.rules->kind == oracle::Kind::hamming; }

bool is_hamming_search(const Case& test) { return test.rules->name == "hamming_free_target"; }

bool is_unaligned(const Hit& pair) { return pair.score == oracle::kNoAlignment; }

class Kernels : public testing::TestWithParam<Case> {
 protected:
  static void TearDownTestSuite() { close_devices(); }

  static const oracle::Rules& rules() { return *GetParam().rules; }
  static bool has_similarity() { return !is_affine(rules()); }
  static std::unique_ptr<Backend> start(const Resources& resources = {}) {
    return make_backend(GetParam().contender, scheme_of(rules()), resources);
  }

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
class LongKernels : public Kernels {};
class HammingKernels : public Kernels {};

/// Each of these calls would take minutes or hours on a CPU, so a backend that misses the request shows as a hang.
class CancelledKernels : public Kernels {
 protected:
  static void expect_cancelled(int threads, const std::function<void(Backend&)>& call) {
    std::stop_source source;
    const auto backend = start({.threads = threads, .stop = source.get_token()});
    const std::jthread stopper([&] {
      // The pause only makes it likely that the request comes in mid-call. The test holds whenever it comes.
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
      source.request_stop();
    });
    EXPECT_THROW(call(*backend), Cancelled);
  }

  static const SequenceSet& huge_pair() {
    static const SequenceSet set = random_set(2, 8'000'000);
    return set;
  }
};

/// Without gaps, only the search for one long sequence in another takes that long.
class CancelledSearches : public CancelledKernels {};

TEST_P(CancelledSearches, InOnePair) {
  static const SequenceSet half = random_set(1, 4'000'000, 2);
  const Sides sides = {&half, &huge_pair()};
  const Selection selection(scheme_of(rules()), {});
  Hit pair = {0, 1, -half.length(0)};
  Alignments alignments;
  expect_cancelled(3, [&](Backend& backend) { backend.align(sides, selection, {&pair, 1}, true, alignments); });
  expect_cancelled(1, [&](Backend& backend) { backend.score(sides, selection, {&pair, 1}); });
}

TEST_P(CancelledKernels, BeforeAnyCall) {
  std::stop_source source;
  source.request_stop();
  const auto backend = start({.stop = source.get_token()});
  const SequenceSet set = random_set(2, 20);
  const std::vector<uint32_t> queries = {0};
  std::vector<Hit> pairs = {{0, 1, 0}};
  Hits hits;
  Alignments alignments;
  EXPECT_THROW(backend->score({{&set, &set}, queries, 0, 2}, {}, 2, hits), Cancelled);
  EXPECT_THROW(backend->score({&set, &set}, {}, pairs), Cancelled);
  EXPECT_THROW(backend->align({&set, &set}, {}, pairs, true, alignments), Cancelled);
}

TEST_P(CancelledKernels, InALargeRectangle) {
  static const SequenceSet set = random_set(3000, 6000);
  std::vector<uint32_t> queries(set.size());
  std::iota(queries.begin(), queries.end(), 0);
  for (const int threads : {1, 3}) {
    expect_cancelled(threads, [&](Backend& backend) {
      Hits hits;
      backend.score({{&set, &set}, queries, 0, set.size()}, Selection(scheme_of(rules()), {}), SIZE_MAX, hits);
    });
  }
}

TEST_P(CancelledKernels, InTheScoreOfOnePair) {
  const Sides sides = {&huge_pair(), &huge_pair()};
  for (const int threads : {1, 3}) {
    expect_cancelled(threads, [&](Backend& backend) {
      Hit pair = {0, 1, 0};
      backend.score(sides, Selection(scheme_of(rules()), {}), {&pair, 1});
    });
  }
}

// The score is made up, and so low that the band is the whole matrix. The traceback never gets far enough to notice.
TEST_P(CancelledKernels, InTheTracebackOfOnePair) {
  const Sides sides = {&huge_pair(), &huge_pair()};
  const Scheme scheme = scheme_of(rules());
  const Hit pair = {0, 1, 1 + 2 * scheme.left_score(huge_pair().length(0))};
  for (const int threads : {1, 3}) {
    expect_cancelled(threads, [&](Backend& backend) {
      Alignments alignments;
      backend.align(sides, Selection(scheme, {}), {&pair, 1}, true, alignments);
    });
  }
}

TEST_P(CancelledKernels, OtherBackendsCarryOn) {
  std::stop_source source;
  const auto stopped = start({.stop = source.get_token()});
  const auto other = start();
  EXPECT_EQ(check_rectangle(*stopped, families(rules()), {0, 20, 0, kAll}), "");
  source.request_stop();
  EXPECT_THROW(check_rectangle(*stopped, families(rules()), {0, 20, 0, kAll}), Cancelled);
  EXPECT_EQ(check_rectangle(*other, families(rules()), {0, 20, 0, kAll}), "");
}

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
      Hit pair = {0, 1, 0};
      backend->score({&set, &set}, Selection(scheme_of(rules()), {}), {&pair, 1});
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

TEST_P(LongKernels, VeryLongPairs) { expect_right(very_long_pairs(rules())); }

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

std::string name_of_case(const testing::TestParamInfo<Case>& info) { return info.param.name(); }

INSTANTIATE_TEST_SUITE_P(Every, Kernels, testing::ValuesIn(cases(any)), name_of_case);
INSTANTIATE_TEST_SUITE_P(Every, FastKernels, testing::ValuesIn(cases(is_fast)), name_of_case);
INSTANTIATE_TEST_SUITE_P(Every, CrowdKernels, testing::ValuesIn(cases(suits_crowds)), name_of_case);
INSTANTIATE_TEST_SUITE_P(Every, LongKernels, testing::ValuesIn(cases(suits_long_pairs)), name_of_case);
INSTANTIATE_TEST_SUITE_P(Every, CancelledKernels, testing::ValuesIn(cases(suits_cancelling)), name_of_case);
INSTANTIATE_TEST_SUITE_P(Every, HammingKernels, testing::ValuesIn(cases(is_fast_hamming)), name_of_case);
INSTANTIATE_TEST_SUITE_P(Every, CancelledSearches, testing::ValuesIn(cases(is_hamming_search)), name_of_case);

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

TEST(SequenceSet, VersionChangesWithTheContent) {
  SequenceSet set = random_set(2, 20);
  const SequenceSet::Version first = set.version();
  EXPECT_EQ(set.version(), first);
  set.append(random_set(1, 20), 0, 1);
  EXPECT_NE(set.version(), first);
  set.clear();
  set.append(random_set(2, 20, 2), 0, 2);
  EXPECT_NE(set.version(), first);
  EXPECT_TRUE(first.discarded.stop_requested());
}

TEST(SequenceSet, HoldMovesWithTheContentAndEndsWithIt) {
  SequenceSet set = random_set(2, 20);
  set.hold();
  const SequenceSet::Version version = set.version();
  {
    const SequenceSet copy = set;  // NOLINT(performance-unnecessary-copy-initialization): the copy is under test.
    EXPECT_TRUE(copy.held());
    EXPECT_NE(copy.version(), version);
  }
  SequenceSet moved = std::move(set);
  set = SequenceSet();
  EXPECT_TRUE(moved.held());
  EXPECT_EQ(moved.version(), version);
  EXPECT_FALSE(version.discarded.stop_requested());
  moved = random_set(1, 20);
  EXPECT_TRUE(version.discarded.stop_requested());

  moved.hold();
  moved.append(random_set(1, 20), 0, 1);
  EXPECT_FALSE(moved.held());
}

class GpuMemory : public testing::Test {
 protected:
  void SetUp() override {
    if (!gpu_absence().empty()) GTEST_SKIP() << "The GPU is not tested: " << gpu_absence();
    device_ = gpu::open(0);
    set_->hold();
  }

  /// Compares a sequence with itself, on a new backend.
  void use_set() const {
    Hit pair = {1, 1, 0};
    device_->make_backend(scheme_named("lcs"), {})->score({set_.get(), set_.get()}, {}, {&pair, 1});
    EXPECT_EQ(pair.score, set_->length(1));
  }

  std::unique_ptr<gpu::Device> device_;
  std::unique_ptr<SequenceSet> set_ = std::make_unique<SequenceSet>(random_set(3, 100));
};

TEST_F(GpuMemory, BackendsShareOneCopyUntilTheSetIsCleared) {
  EXPECT_EQ(device_->resident_bytes(), 0U);
  use_set();
  use_set();
  EXPECT_EQ(device_->resident_bytes(), set_->bytes().size());
  set_->clear();
  EXPECT_EQ(device_->resident_bytes(), 0U);

  set_->append(random_set(2, 300, 2), 0, 2);
  use_set();
  EXPECT_EQ(device_->resident_bytes(), 0U);
  set_->hold();
  use_set();
  EXPECT_EQ(device_->resident_bytes(), set_->bytes().size());
}

TEST_F(GpuMemory, AnotherThreadDestroysTheSet) {
  use_set();
  std::thread([&] { set_.reset(); }).join();
  EXPECT_EQ(device_->resident_bytes(), 0U);
}

TEST_F(GpuMemory, SetOutlivesItsDevice) {
  use_set();
  device_ = gpu::open(0);
  use_set();
  EXPECT_EQ(device_->resident_bytes(), set_->bytes().size());
}

TEST_F(GpuMemory, SetAndDeviceEndAtOnce) {
  use_set();
  const std::jthread other([&] { set_.reset(); });
  device_.reset();
}

TEST(Contenders, CpuRunsTheForcedTarget) {
  for (const Contender& contender : all_contenders()) {
    if (contender.kind != Contender::Kind::cpu) continue;
    const auto backend = make_backend(contender, scheme_of(all_rules().front()), {});
    EXPECT_EQ("Cpu" + cpu::instruction_set(), contender.name);
  }
}

TEST(Contenders, IncludeTheGpu) {
  if (!gpu_absence().empty()) GTEST_SKIP() << "The GPU is not tested: " << gpu_absence();
  EXPECT_EQ(all_contenders().back().kind, Contender::Kind::gpu_blocks);
}

}  // namespace
}  // namespace pairwave::test
