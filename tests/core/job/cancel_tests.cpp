#include <gmock/gmock.h>
#include <sys/stat.h>

#include <random>

#include "core/compare/compare.hpp"
#include "pairwave/pairwave.hpp"
#include "tests/support/engine_fixture.hpp"

namespace pairwave::test {
namespace {

using testing::ElementsAre;

using CancelTest = EngineFixture;

TEST_F(CancelTest, AStoppedRunLeavesNoFile) {
  std::stop_source stop;
  Hooks hooks;
  hooks.stop = stop.get_token();
  hooks.progress = [&](const Progress& /*progress*/) { stop.request_stop(); };
  EXPECT_THROW(fakes.run(job, hooks), Cancelled);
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

}  // namespace
}  // namespace pairwave::test
