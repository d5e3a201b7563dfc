#include <gmock/gmock.h>

#include "tests/support/engine_fixture.hpp"

namespace pairwave::test {
namespace {

using testing::HasSubstr;

/// The sample is large enough to hold every pair, so that a single lie must be found.
class VerifierTest : public EngineFixture {
 protected:
  VerifierTest() {
    folder.write("in.fa", relatives(20));
    job.command = Command::all;
    job.run.verify = 1000;
  }

  static bool is_victim(const Hit& hit) { return hit.query == 3 && hit.target == 11; }

  void expect_caught(const std::string& finding) {
    EXPECT_THAT(device_error(), testing::AllOf(HasSubstr("verification failed"), HasSubstr(finding)));
    EXPECT_FALSE(folder.names().contains("out.tsv"));
  }
};

TEST_F(VerifierTest, PassesAnHonestDevice) {
  job.output.align = true;
  job.scoring.strands = Strands::both;
  EXPECT_EQ(run_on_fakes().verified, 190);
  job.rows = {.min_identity = Fraction{3, 5}};
  EXPECT_EQ(run_on_fakes().verified, 190);
  job.rows = {.top = 3};
  EXPECT_EQ(run_on_fakes().verified, 380);
  job.rows = {.top = 2, .top_by = Rank::identity, .keep_ties = true};
  EXPECT_EQ(run_on_fakes().verified, 380);
}

TEST_F(VerifierTest, ChecksAsManyPairsAsAsked) {
  job.run.verify = 25;
  job.rows.max_distance = 5;
  EXPECT_EQ(run_on_fakes().verified, 25);
}

TEST_F(VerifierTest, NamesThePairWithAWrongScore) {
  fakes.after_rectangle = [](Hits& hits) {
    for (Hit& hit : hits) hit.score -= is_victim(hit) ? 1 : 0;
  };
  expect_caught("query 's3' and target 's11': the scalar code finds another score");
}

TEST_F(VerifierTest, CatchesAWrongScoreInAList) {
  job.command = Command::pairs;
  fakes.after_list = [](std::span<Hit> hits) { --hits.back().score; };
  expect_caught("another score");
}

TEST_F(VerifierTest, CatchesAWrongCigar) {
  job.output.align = true;
  fakes.after_align = [](Alignments& alignments) {
    if (!alignments.runs.empty()) std::swap(alignments.runs[0], alignments.runs[1]);
  };
  expect_caught("another alignment");
}

TEST_F(VerifierTest, CatchesWrongCounts) {
  job.output.columns = {"gap_opens"};
  fakes.after_align = [](Alignments& alignments) { ++alignments.list.back().gap_opens; };
  expect_caught("another alignment");
}

TEST_F(VerifierTest, CatchesADroppedRow) {
  job.rows.max_distance = 16;
  fakes.after_rectangle = [](Hits& hits) { std::erase_if(hits, is_victim); };
  expect_caught("query 's3' and target 's11': the scalar code finds that it should have been selected");
}

TEST_F(VerifierTest, CatchesADroppedBestHit) {
  job.rows.top = 1;
  fakes.after_rectangle = [](Hits& hits) { hits.erase(std::ranges::max_element(hits, {}, &Hit::score)); };
  expect_caught("should have been selected");
}

// With no threshold the count alone gives the loss away, so this needs no --verify.
TEST_F(VerifierTest, ALostPairIsAlwaysAnError) {
  job.run.verify = 0;
  fakes.after_rectangle = [](Hits& hits) { std::erase_if(hits, is_victim); };
  EXPECT_THAT(device_error(), HasSubstr("lost"));
  job.command = Command::pairs;
  fakes.after_list = [](std::span<Hit> hits) { hits.back().score = kRejected; };
  EXPECT_THAT(device_error(), HasSubstr("lost"));
}

}  // namespace
}  // namespace pairwave::test
