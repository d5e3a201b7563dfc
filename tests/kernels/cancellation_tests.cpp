#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <numeric>
#include <thread>

#include "kernels/support/errors.hpp"
#include "tests/kernels/checks.hpp"
#include "tests/kernels/fixture.hpp"

namespace pairwave::test {
namespace {

bool suits_cancelling(const Case& test) {
  const std::string& name = test.rules->name;
  return name == "lcs" || name == "edit" || name == "global" || name == "local";
}

bool is_hamming_search(const Case& test) { return test.rules->name == "hamming_free_target"; }

/// Each of these calls would take minutes or hours on a CPU, so a backend that misses the request shows as a hang.
class CancelledKernels : public EveryBackend {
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

  /// The score is made up, and so low that the band is the whole matrix. The traceback never gets far enough to notice.
  static void expect_traceback_cancelled(int threads) {
    // Making the pair takes longer than the pause, so it must come first.
    const Sides sides = {&huge_pair(), &huge_pair()};
    const Scheme scheme = scheme_of(rules());
    Hit pair = {0, 1, 1 + 2 * scheme.left_score(huge_pair().length(0))};
    expect_cancelled(threads, [&](Backend& backend) {
      Alignments alignments;
      backend.align({sides, {&pair, 1}}, Selection(scheme, {}), true, alignments);
    });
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
  expect_cancelled(3, [&](Backend& backend) { backend.align({sides, {&pair, 1}}, selection, true, alignments); });
  expect_cancelled(1, [&](Backend& backend) { backend.score({sides, {&pair, 1}}, selection); });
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
  EXPECT_THROW(backend->score({{&set, &set}, pairs}, {}), Cancelled);
  EXPECT_THROW(backend->align({{&set, &set}, pairs}, {}, true, alignments), Cancelled);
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
      Hit pair = {0, 1, kRejected};
      backend.score({sides, {&pair, 1}}, Selection(scheme_of(rules()), {}));
    });
  }
}

// A GPU gives each of so many pairs one block, whose warps wait for each other.
TEST_P(CancelledKernels, InAListOfLongPairs) {
  const Sides sides = {&huge_pair(), &huge_pair()};
  std::vector<Hit> pairs(600, {0, 1, kRejected});
  expect_cancelled(1, [&](Backend& backend) { backend.score({sides, pairs}, Selection(scheme_of(rules()), {})); });
}

TEST_P(CancelledKernels, InTheTracebackOfOnePair) {
  for (const int threads : {1, 3}) expect_traceback_cancelled(threads);
}

// Loading a kernel waits for the running ones, and must not hold up the request. Only a new process has loaded none.
TEST_P(CancelledKernels, InAGpusFirstCall) {
  if (GetParam().contender.kind != Contender::Kind::gpu) GTEST_SKIP() << "Only a GPU loads its kernels late.";
  if (!std::filesystem::is_regular_file(program_invocation_name))
    GTEST_SKIP() << "GoogleTest can start this program again only if it was called by its path.";
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto first_call = [] {
    const SequenceSet& set = huge_pair();
    expect_cancelled(1, [&](Backend& backend) {
      const auto other = start();
      const std::jthread loader([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(25));
        EXPECT_EQ(check_rectangle(*other, families(rules()), {0, 20, 0, kAll}), "");
      });
      std::vector<Hit> pairs(600, {0, 1, kRejected});
      backend.score({{&set, &set}, pairs}, Selection(scheme_of(rules()), {}));
    });
    expect_traceback_cancelled(1);
    std::_Exit(HasFailure() ? 1 : 0);
  };
  EXPECT_EXIT(first_call(), testing::ExitedWithCode(0), "");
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

INSTANTIATE_TEST_SUITE_P(Every, CancelledKernels, testing::ValuesIn(cases(suits_cancelling)), name_of_case);
INSTANTIATE_TEST_SUITE_P(Every, CancelledSearches, testing::ValuesIn(cases(is_hamming_search)), name_of_case);

}  // namespace
}  // namespace pairwave::test
