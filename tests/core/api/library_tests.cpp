// The public Engine.
#include <gmock/gmock.h>

#include <latch>
#include <random>

#include "core/compare/compare.hpp"
#include "pairwave/pairwave.hpp"
#include "tests/support/engine_fixture.hpp"

namespace pairwave::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Texts = std::vector<std::string_view>;

/// Collects each pair as "query target score".
struct Collected {
  OnResults callback() {
    return [this](std::span<const PairResult> pairs) {
      for (const PairResult& pair : pairs) {
        lines.push_back(testing::PrintToString(pair.query) + ' ' + testing::PrintToString(pair.target) + ' ' +
                        testing::PrintToString(pair.score) + (pair.cigar.empty() ? "" : ' ' + pair.cigar));
      }
    };
  }

  std::vector<std::string> lines;
};

std::string random_dna(size_t length, unsigned seed) {
  std::minstd_rand random(seed);
  std::string text(length, 'A');
  for (char& letter : text) letter = "ACGT"[random() % 4];
  return text;
}

class LibraryTest : public testing::Test {
 protected:
  static RunOptions options() { return {.device = DeviceKind::cpu, .threads = 3}; }

  Engine engine{options()};
  Sequences three = engine.encode(Texts{"GATTACA", "gatt\naca", "GCATGCT"}, AlphabetKind::dna);
  Comparison edit = {.scoring = {.mode = Mode::edit}};
  Collected got;
};

TEST_F(LibraryTest, GivesEachKindOfPairingInOrder) {
  engine.all(three, edit, got.callback());
  EXPECT_THAT(std::exchange(got.lines, {}), ElementsAre("0 1 0", "0 2 -4", "1 2 -4"));
  const Sequences other = engine.encode(Texts{"GATACA", "", "GCATGCT"}, AlphabetKind::dna);
  edit.detail = Detail::cigar;
  engine.pairs(three, other, edit, got.callback());
  EXPECT_THAT(std::exchange(got.lines, {}), ElementsAre("0 0 -1 2=1I4=", "1 1 -7 7I", "2 2 0 7="));
  edit.selection.top = 1;
  engine.cross(other, three, edit, got.callback());
  EXPECT_THAT(got.lines, ElementsAre("0 0 -1 2=1D4=", "1 0 -7 7D", "2 2 0 7="));
}

TEST_F(LibraryTest, Searches) {
  const Sequences pattern = engine.encode(Texts{"TTAC"}, AlphabetKind::dna);
  const Sequences targets = engine.encode(Texts{"GGGG", "GTAACCTTACC"}, AlphabetKind::dna);
  std::vector<std::tuple<uint64_t, int, bool>> sites;
  engine.search(pattern, targets, {.detail = Detail::alignment}, [&](std::span<const PairResult> found) {
    for (const PairResult& site : found)
      sites.emplace_back(site.target, site.alignment.value().target_start, site.reverse);
  });
  EXPECT_THAT(sites, ElementsAre(std::tuple(1, 0, true), std::tuple(1, 6, false)));
}

TEST_F(LibraryTest, Clusters) {
  const Sequences reads = engine.encode(Texts{"GCATGCT", "GATTACC", "GATTACA", "GATTACA"}, AlphabetKind::dna);
  std::vector<std::array<uint64_t, 3>> rows;
  engine.cluster(reads, {.selection = {.max_distance = 1}}, [&](std::span<const PairResult> members) {
    for (const PairResult& member : members) rows.push_back({member.query, member.target, member.cluster});
  });
  EXPECT_THAT(rows,
              ElementsAre(ElementsAre(0, 0, 2), ElementsAre(1, 2, 1), ElementsAre(2, 2, 1), ElementsAre(3, 2, 1)));
}

TEST_F(LibraryTest, HasTheCommandsDefaults) {
  const std::string gene = random_dna(200, 1);
  std::string turned(gene.rbegin(), gene.rend());
  for (char& letter : turned) letter = "TGCA"[std::string_view("ACGT").find(letter)];
  const Sequences reads = engine.encode(Texts{turned, random_dna(200, 2)}, AlphabetKind::dna);
  engine.cross(reads, engine.encode(Texts{gene}, AlphabetKind::dna),
               {.scoring = {.mode = Mode::local}, .selection = {.top = 1}}, got.callback());
  EXPECT_THAT(got.lines, ElementsAre("0 0 400"));
}

TEST_F(LibraryTest, TokensOfTwoCollectionsMeet) {
  const Sequences a = engine.encode(Texts{"dnaA dnaN recF"}, AlphabetKind::tokens);
  const Sequences b = engine.encode(Texts{"gyrB dnaN recF"}, AlphabetKind::tokens);
  engine.pairs(a, b, {}, got.callback());
  EXPECT_THAT(got.lines, ElementsAre("0 0 2"));
}

TEST_F(LibraryTest, RefusesWhatTheCommandRefuses) {
  const auto usage_error = [&](const Sequences& targets, const Comparison& comparison) {
    return error_of<UsageError>([&] { engine.cross(three, targets, comparison, got.callback()); });
  };
  EXPECT_THAT(usage_error(three, {.scoring = {.gap_open = 2}}), HasSubstr("fixed costs"));
  EXPECT_THAT(usage_error(three, {.selection = {.top = -1}}), HasSubstr("--top"));
  EXPECT_THAT(usage_error(three, {.selection = {.min_identity = Fraction{97, 1}}}), HasSubstr("--min-identity"));
  EXPECT_THAT(usage_error(three, {.scoring = {.mode = Mode::local, .gap_open = -2}}), HasSubstr("--gap-open"));
  EXPECT_THAT(usage_error(engine.encode(Texts{"MKV"}, AlphabetKind::protein), {}), HasSubstr("alphabets"));
  EXPECT_THAT(error_of<InputError>([&] {
                std::ignore = engine.encode(Texts{"AC", "AE"}, AlphabetKind::dna);
              }),
              HasSubstr("record '1' has 'E'"));
}

TEST_F(LibraryTest, ACallbacksExceptionReachesTheCallerAndSparesTheEngine) {
  const auto fail = [](std::span<const PairResult> /*pairs*/) { throw std::out_of_range("mine"); };
  EXPECT_EQ(error_of<std::out_of_range>([&] { engine.all(three, edit, fail); }), "mine");
  engine.all(three, edit, got.callback());
  EXPECT_EQ(got.lines.size(), 3);
}

TEST_F(LibraryTest, CallsOnOneEngineAndOnOthersRunSideBySide) {
  std::vector<std::string> texts;
  for (unsigned k = 0; k < 150; ++k) texts.push_back(random_dna(20 + k % 9, k + 1));
  const Texts views(texts.begin(), texts.end());
  const Sequences shared = engine.encode(views, AlphabetKind::dna);
  const Comparison both = {.scoring = {.mode = Mode::edit, .strands = Strands::both}, .detail = Detail::cigar};

  // No call gets past its first results until all have got that far.
  std::array<Collected, 4> results;
  std::latch all_running(results.size());
  const auto compare = [&](Engine& own, const Sequences& sequences, Collected& collected) {
    own.all(sequences, both, [&](std::span<const PairResult> pairs) {
      if (collected.lines.empty()) all_running.arrive_and_wait();
      collected.callback()(pairs);
    });
  };
  {
    std::vector<std::jthread> threads;
    for (const int k : {0, 1}) threads.emplace_back([&, k] { compare(engine, shared, results[k]); });
    for (const int k : {2, 3}) {
      threads.emplace_back([&, k] {
        Engine own({.device = DeviceKind::cpu, .threads = k - 1, .memory = size_t{1} << 20});
        compare(own, own.encode(views, AlphabetKind::dna), results[k]);
      });
    }
  }
  engine.all(shared, both, got.callback());
  ASSERT_EQ(got.lines.size(), 150 * 149 / 2);
  for (const Collected& result : results) EXPECT_TRUE(result.lines == got.lines);
}

// Left alone, this pair would take many minutes.
TEST_F(LibraryTest, AStopRequestEndsALongPair) {
  const Sequences pair = engine.encode(Texts{random_dna(4'000'000, 1), random_dna(4'000'000, 2)}, AlphabetKind::dna);
  std::stop_source stop;
  const std::jthread later([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    stop.request_stop();
  });
  EXPECT_THROW(engine.all(pair, {.scoring = {.mode = Mode::local}}, got.callback(), stop.get_token()), Cancelled);
  EXPECT_TRUE(got.lines.empty());
}

}  // namespace
}  // namespace pairwave::test
