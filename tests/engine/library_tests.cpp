// The public Engine, and the context behind it.
#include <gmock/gmock.h>
#include <sys/stat.h>

#include <latch>
#include <random>

#include "core/cluster/clusters.hpp"
#include "core/engine/compare.hpp"
#include "core/search/search.hpp"
#include "kernels/cpu/lane_scanner.hpp"
#include "pairwave/pairwave.hpp"
#include "tests/engine/engine_fixture.hpp"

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
  EXPECT_THAT(usage_error(Engine(options()).encode(Texts{"A"}, AlphabetKind::dna), {}), HasSubstr("another engine"));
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

using CancelTest = EngineFixture;

TEST_F(CancelTest, AStoppedRunLeavesNoFile) {
  std::stop_source stop;
  Hooks hooks = fakes.hooks();
  hooks.stop = stop.get_token();
  hooks.progress = [&](const Progress& /*progress*/) { stop.request_stop(); };
  EXPECT_THROW(run(job, hooks), Cancelled);
  EXPECT_THAT(folder.names(), ElementsAre("in.fa"));
}

TEST_F(CancelTest, AStopRequestEndsTheWaitForAPipe) {
  job.input.files = {folder.path("fifo")};
  ASSERT_EQ(mkfifo(job.input.files[0].c_str(), 0600), 0);
  std::stop_source stop;
  std::ofstream silent_writer;
  const std::jthread later([&] {
    silent_writer.open(job.input.files[0]);
    stop.request_stop();
  });
  EXPECT_THROW(run(job, {.stop = stop.get_token()}), Cancelled);
}

/// Three GPUs, of which some fail to start.
class GpuChoiceTest : public testing::Test {
 protected:
  struct FakeBackend final : ScalarBackend {
    using ScalarBackend::ScalarBackend;
    [[nodiscard]] Activity activity() const override { return {.on_gpu = true}; }
  };

  class FakeGpu final : public gpu::Device {
   public:
    std::unique_ptr<Backend> make_backend(const Scheme& scheme, const gpu::Options& /*options*/) override {
      return std::make_unique<FakeBackend>(scheme);
    }
    std::unique_ptr<Scanner> make_scanner(const Scheme& scheme, std::span<const Probe> probes,
                                          std::stop_token stop) override {
      return cpu::make_scanner(scheme, probes, stop);
    }
    [[nodiscard]] size_t resident_bytes() const override { return 0; }
  };

  Context context(DeviceKind device, const std::set<int>& broken, int threads = 1) {
    const auto open = [this, broken](int number) -> std::unique_ptr<gpu::Device> {
      ++starts;
      if (broken.contains(number)) throw DeviceError("it is full");
      return std::make_unique<FakeGpu>();
    };
    return Context({.device = device, .threads = threads},
                   [this](const std::string& text) { warnings.push_back(text); },
                   {[] { return 3; }, open, [](int number) { return "fake " + std::to_string(number); }});
  }

  static std::string hardware_for(Context&& context, double cells = 1e15) {
    const Scheme scheme;
    context.open_devices({scheme, cells});
    const Devices::Description second = context.open_devices({scheme, cells})->description();
    return second.kind == "gpu" ? second.hardware : second.kind;
  }

  /// Copies of one random sequence, each with so many random substitutions.
  static Records relatives(int count, int length, int changes) {
    std::mt19937 random(1);
    std::vector<uint8_t> root(length);
    for (uint8_t& symbol : root) symbol = random() % 4;
    Records records{.residues = int64_t{count} * length, .largest = root.size()};
    for (int k = 0; k < count; ++k) {
      std::vector<uint8_t> copy = root;
      for (int change = 0; change < changes; ++change) copy[random() % length] = random() % 4;
      records.names.add(std::to_string(k));
      records.sequences.add(copy, length);
    }
    records.sequences.hold();
    return records;
  }

  int starts = 0;
  std::vector<std::string> warnings;
};

TEST_F(GpuChoiceTest, AutoLeavesOutAGpuThatFailsAndStartsTheOthersOnce) {
  EXPECT_EQ(hardware_for(context(DeviceKind::automatic, {1})), "fake 0, fake 2");
  EXPECT_THAT(warnings, ElementsAre("not using GPU 1, because it is full"));
  EXPECT_EQ(starts, 3);
}

TEST_F(GpuChoiceTest, AutoTakesTheCpuForASmallJobOrIfNoGpuWorks) {
  EXPECT_EQ(hardware_for(context(DeviceKind::automatic, {}), 1e6), "cpu");
  EXPECT_EQ(starts, 0);
  EXPECT_EQ(hardware_for(context(DeviceKind::automatic, {0, 1, 2})), "cpu");
}

TEST_F(GpuChoiceTest, AutoLeavesLongAndClosePairsToFourCores) {
  const auto device_for = [&](int changes) {
    const Scoring scoring({.mode = Mode::edit}, AlphabetKind::dna);
    const Records genomes = relatives(2, 2100, changes);
    Context automatic = context(DeviceKind::automatic, {}, 4);
    return compare(automatic, *plan_all(scoring, genomes, Shape::later), {.expected_cells = 1e15},
                   [](const Results&) {})
        .device.kind;
  };
  EXPECT_EQ(device_for(2), "cpu");
  EXPECT_EQ(device_for(300), "gpu");
}

TEST_F(GpuChoiceTest, ASearchFindsTheSameSitesWhicheverDevicesTakePart) {
  const Scoring scoring({.mode = Mode::edit, .free_ends = FreeEnds::target}, AlphabetKind::dna);
  const Records patterns = relatives(8, 23, 2);
  const Records reads = relatives(3000, 200, 20);
  const auto sites_on = [&](Context&& devices) {
    HeldSource targets(reads);
    std::vector<std::array<uint64_t, 3>> sites;
    const search::Request request = {.selection = {.max_distance = 4}, .expected_letters = 1e12};
    search::find_sites(devices, scoring, patterns, targets, request, [&](const Results& results) {
      for (const ScoredPair& site : results.pairs) {
        const Result result(results, site);
        sites.push_back(
            {result.target_index(), result.query_index(), static_cast<uint64_t>(result.alignment().target_end)});
      }
    });
    return sites;
  };
  const auto wanted = sites_on(context(DeviceKind::cpu, {}));
  EXPECT_GT(wanted.size(), 3000U);
  EXPECT_EQ(sites_on(context(DeviceKind::automatic, {}, 3)), wanted);
  EXPECT_EQ(starts, 3);
  EXPECT_EQ(sites_on(context(DeviceKind::automatic, {0, 1, 2}, 3)), wanted);
  EXPECT_EQ(sites_on(context(DeviceKind::gpu, {}, 3)), wanted);
}

TEST_F(GpuChoiceTest, ClustersAreTheSameOnEveryDevice) {
  const Scoring scoring({.mode = Mode::edit}, AlphabetKind::dna);
  cluster::Collection collection(scoring, false);
  collection.add(relatives(400, 20, 5), std::vector<uint64_t>(400, 1), 0);
  for (const ClusterMethod method : {ClusterMethod::greedy, ClusterMethod::single}) {
    const auto clusters_on = [&](Context&& devices) {
      cluster::Comparer comparer(devices, scoring, collection, {.criteria = {{.max_distance = 3}}}, {});
      return find_clusters(comparer, method, ClusterOrder::abundance).of_sequence;
    };
    const std::vector<uint32_t> wanted = clusters_on(context(DeviceKind::cpu, {}));
    EXPECT_THAT(std::ranges::max(wanted), testing::AllOf(testing::Gt(5U), testing::Lt(350U)));
    EXPECT_EQ(clusters_on(context(DeviceKind::gpu, {}, 3)), wanted);
  }
}

TEST_F(GpuChoiceTest, AskingForTheGpusNeverFallsBack) {
  EXPECT_EQ(error_of<DeviceError>([&] { hardware_for(context(DeviceKind::gpu, {1})); }), "it is full");
}

}  // namespace
}  // namespace pairwave::test
