#include <gmock/gmock.h>

#include "tests/support/engine_fixture.hpp"

namespace pairwave::test {
namespace {

using testing::HasSubstr;

class PipelineTest : public EngineFixture {
 protected:
  /// The first call ends only after those of every other batch in flight.
  void hold_back_first_call() {
    fakes.before = [this](const Call& call) {
      if (call.number == 0) FakeDevices::wait_for(fakes.finished, 2);
    };
  }

  void run_out_of_memory_above(size_t size) {
    fakes.before = [this, size](const Call& call) {
      if (call.size <= size) return;
      ++refusals;
      throw DeviceMemoryError("the card is full");
    };
  }

  std::atomic<int> refusals = 0;
};

TEST_F(PipelineTest, ListedPairsKeepTheirOrder) {
  job.output.align = true;
  hold_back_first_call();
  expect_right_output();
}

TEST_F(PipelineTest, RectanglesKeepTheirOrder) {
  use_cross();
  job.scoring.strands = Strands::both;
  hold_back_first_call();
  expect_right_output();
}

TEST_F(PipelineTest, OneHostThreadIsEnough) {
  job.run.threads = 1;
  job.output.align = true;
  expect_right_output();
}

TEST_F(PipelineTest, ReadsOnlySoFarAheadOfTheWriter) {
  fakes.limits.listed_pairs = 1;
  const int batches = static_cast<int>(fakes.batches);
  std::atomic<int> written = 0;
  std::atomic<int> too_early = 0;
  fakes.before = [&](const Call& call) {
    too_early += call.number >= written + batches ? 1 : 0;
    if (call.number == 0) FakeDevices::wait_for(fakes.finished, batches - 1);
  };
  Hooks hooks;
  hooks.progress = [&](const Progress& /*progress*/) { ++written; };
  fakes.run(job, hooks);
  EXPECT_EQ(written, kRecords / 2);
  EXPECT_EQ(too_early, 0);
}

TEST_F(PipelineTest, BatchesThatExceedTheBudgetGoOneAtATime) {
  job.run.memory = 1;
  std::atomic<int> delivered = 0;
  std::atomic<int> too_early = 0;
  fakes.before = [&](const Call& call) { too_early += call.number > delivered ? 1 : 0; };
  Hooks hooks;
  hooks.progress = [&](const Progress& /*progress*/) { ++delivered; };
  fakes.run(job, hooks);
  EXPECT_EQ(delivered, 10);
  EXPECT_EQ(too_early, 0);
}

TEST_F(PipelineTest, FilesOfManyChunksMeetRecordByRecord) {
  std::string targets;
  for (int k = 0; k < 20'000; ++k) targets += ">target_with_a_longer_name_" + std::to_string(k) + "\nACGTTG\n";
  job.input.files = {folder.write("in.fa", relatives(20'000)), folder.write("targets.fa", targets)};
  job.run = {.threads = 4, .memory = size_t{4} << 20};
  job.output.path = folder.path("out.sam.gz");
  fakes.limits.listed_pairs = 700;
  EXPECT_EQ(run_on_fakes().rows, 20'000);
  job.output.path = folder.path("out.tsv");
  expect_right_output();
  EXPECT_THAT(folder.read("out.tsv"), HasSubstr("\ns19999\ttarget_with_a_longer_name_19999\t"));
}

TEST_F(PipelineTest, EveryCardTakesBatchesFromOneQueue) {
  fakes.workers = 4;
  std::atomic<unsigned> seen = 0;
  fakes.before = [&](const Call& call) {
    seen |= 1U << call.worker;
    FakeDevices::wait_for(fakes.started, fakes.workers);
  };
  expect_right_output();
  EXPECT_EQ(seen, 0b1111);
}

TEST_F(PipelineTest, ReportsItsFiguresAndProgress) {
  job.command = Command::all;
  std::vector<Progress> steps;
  Hooks hooks;
  hooks.progress = [&](const Progress& progress) { steps.push_back(progress); };
  const Summary summary = fakes.run(job, hooks);
  EXPECT_EQ(summary.pairs, kRecords * (kRecords - 1) / 2);
  EXPECT_EQ(summary.rows, summary.pairs);
  EXPECT_EQ(summary.hardware, "fake");
  EXPECT_THAT(summary.kernels, testing::ElementsAre("scalar"));
  ASSERT_GT(steps.size(), 2);
  EXPECT_TRUE(std::ranges::is_sorted(steps, {}, &Progress::share));
  EXPECT_EQ(steps.back().pairs, summary.pairs);
  EXPECT_EQ(steps.back().share, 1.0);
}

TEST_F(PipelineTest, AFailedCallEndsTheRunAndSparesTheOlderFile) {
  job.output.align = true;
  job.reports.stats = folder.path("stats.json");
  folder.write("out.tsv", "older");
  for (const int failing : {0, 1, 7, 19}) {
    fakes.started = 0;
    fakes.before = [failing](const Call& call) {
      if (call.number == failing) throw DeviceError("the launch failed");
    };
    EXPECT_EQ(device_error(), "the launch failed");
    EXPECT_EQ(fakes.alive, 0);
    EXPECT_EQ(folder.read("out.tsv"), "older");
    EXPECT_THAT(folder.names(), testing::ElementsAre("in.fa", "out.tsv"));
  }
}

TEST_F(PipelineTest, NoNewBatchStartsAfterAFailure) {
  fakes.limits.listed_pairs = 1;
  fakes.before = [](const Call& call) {
    if (call.number == 0) throw DeviceError("the launch failed");
  };
  EXPECT_EQ(device_error(), "the launch failed");
  EXPECT_LE(fakes.started, 2 * fakes.batches);
}

TEST_F(PipelineTest, ALateInputErrorStopsTheCards) {
  folder.write("in.fa", relatives(kRecords) + ">bad\nAC%T\n>last\nA\n");
  EXPECT_THAT(error_of<InputError>([&] { run_on_fakes(); }), HasSubstr("'bad'"));
  EXPECT_EQ(fakes.alive, 0);
  EXPECT_THAT(folder.names(), testing::ElementsAre("in.fa"));
}

TEST_F(PipelineTest, ACardThatDoesNotStartLeavesNoFile) {
  const Hardware hardware = {.open_devices = [](const Scheme& /*scheme*/) -> std::unique_ptr<Devices> {
    throw DeviceError("the driver is too old");
  }};
  EXPECT_EQ(error_of<DeviceError>([&] { run(job, {}, {.hardware = hardware}); }), "the driver is too old");
  EXPECT_THAT(folder.names(), testing::ElementsAre("in.fa"));
}

TEST_F(PipelineTest, ShortOfMemoryListsAreSplit) {
  job.output.align = true;
  job.scoring.strands = Strands::both;
  run_out_of_memory_above(3);
  expect_right_output();
  EXPECT_GT(refusals, 0);
}

TEST_F(PipelineTest, ShortOfMemoryRectanglesAreSplit) {
  use_cross();
  job.output.align = true;
  job.rows = {.top = 2};
  run_out_of_memory_above(2);
  expect_right_output();
  EXPECT_GT(refusals, 0);
}

TEST_F(PipelineTest, ShortOfMemoryOnePassGivesWayToTwo) {
  job.output.align = true;
  fakes.considers_one_pass = true;
  fakes.before = [this](const Call& call) {
    if (call.kind != Call::Kind::one_pass) return;
    ++refusals;
    throw DeviceMemoryError("the card is full");
  };
  expect_right_output();
  EXPECT_GT(refusals.exchange(0), 0);
  use_cross();
  expect_right_output();
  EXPECT_GT(refusals, 0);
}

TEST_F(PipelineTest, WithoutMemoryForOnePairTheRunFails) {
  run_out_of_memory_above(0);
  EXPECT_THAT(device_error(), testing::StartsWith("the card is full; choose another GPU with --device"));
  use_cross();
  EXPECT_THAT(device_error(), testing::StartsWith("the card is full; choose another GPU with --device"));
  EXPECT_THAT(folder.names(), testing::ElementsAre("in.fa", "targets.fa"));
}

TEST_F(PipelineTest, ASparseBatchThatOverflowsGoesRoundAgain) {
  std::string strangers;
  for (int k = 0; k < 600; ++k) strangers += ">x" + std::to_string(k) + "\nAA\n";
  folder.write("in.fa", strangers + relatives(600));
  use_cross();
  job.rows = {.max_distance = 8, .keep_unmatched = true};
  const Summary summary = run_on_fakes();
  EXPECT_GT(fakes.overflows, 0);
  EXPECT_EQ(summary.pairs, 1200 * 20);
  EXPECT_TRUE(folder.read("out.tsv") == right_output());
}

}  // namespace
}  // namespace pairwave::test
