// The choice of devices.
#include <gmock/gmock.h>

#include <random>

#include "core/cluster/clusters.hpp"
#include "core/compare/compare.hpp"
#include "core/search/search.hpp"
#include "kernels/cpu/lane_scanner.hpp"
#include "pairwave/pairwave.hpp"
#include "tests/support/engine_fixture.hpp"

namespace pairwave::test {
namespace {

using testing::ElementsAre;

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
    return second.is_gpu ? second.hardware : "cpu";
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
  const auto on_gpu = [&](int changes) {
    const Scoring scoring({.mode = Mode::edit}, AlphabetKind::dna);
    const Records genomes = relatives(2, 2100, changes);
    Context automatic = context(DeviceKind::automatic, {}, 4);
    return compare(automatic, *plan_all(scoring, genomes, Shape::later), {.expected_cells = 1e15},
                   [](const Results&) {})
        .device.on_gpu;
  };
  EXPECT_FALSE(on_gpu(2));
  EXPECT_TRUE(on_gpu(300));
}

TEST_F(GpuChoiceTest, ASearchFindsTheSameSitesWhicheverDevicesTakePart) {
  const Scoring scoring({.mode = Mode::edit, .free_ends = FreeEnds::target}, AlphabetKind::dna);
  const Records patterns = relatives(8, 23, 2);
  const Records reads = relatives(3000, 200, 20);
  const auto sites_on = [&](Context&& devices) {
    HeldSource targets(reads);
    std::vector<std::array<uint64_t, 3>> sites;
    const search::Request request = {.criteria = {{.max_distance = 4}}, .expected_letters = 1e12};
    search::find_hits(devices, scoring, patterns, {{"reads"}, [&](size_t) -> Source& { return targets; }}, request,
                      [&](const Results& results) {
                        for (const ScoredPair& site : results.pairs) {
                          const Result result(results, site);
                          sites.push_back({result.target_index(), result.query_index(),
                                           static_cast<uint64_t>(result.alignment().target_end)});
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
  cluster::Collection collection(scoring, false, false);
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
