#pragma once

#include <gtest/gtest.h>

#include <random>

#include "tests/support/error_of.hpp"
#include "tests/support/fake_devices.hpp"
#include "tests/support/temporary_folder.hpp"

namespace pairwave::test {

/// A job on a small file of relatives, and fake devices to run it on.
class EngineFixture : public testing::Test {
 protected:
  static constexpr int kRecords = 200;

  EngineFixture() {
    job.input.files = {folder.write("in.fa", relatives(kRecords))};
    job.scoring.mode = Mode::edit;
    job.output.path = folder.path("out.tsv");
    job.run.threads = 2;
  }

  static std::string relatives(int count) {
    std::minstd_rand random(7);
    std::string text;
    for (int k = 0; k < count; ++k) {
      std::string letters = std::string("ACGTTGCAAGCTTAGC").substr(0, 12 + random() % 5);
      for (int edit = 0; edit < 3; ++edit) letters[random() % letters.size()] = "ACGT"[random() % 4];
      text += ">s" + std::to_string(k) + '\n' + letters + '\n';
    }
    return text;
  }

  void use_cross() {
    job.command = Command::cross;
    job.input.files.push_back(folder.write("targets.fa", relatives(20)));
  }

  /// What the real CPU backend writes.
  std::string right_output() {
    Job plain = job;
    plain.run = {.device = DeviceKind::cpu, .threads = 1};
    plain.output.path = folder.path("right.tsv");
    run(plain);
    return folder.read("right.tsv");
  }

  Summary run_on_fakes() { return fakes.run(job); }
  std::string device_error() {
    return error_of<DeviceError>([&] { run_on_fakes(); });
  }

  void expect_right_output() {
    run_on_fakes();
    EXPECT_TRUE(folder.read("out.tsv") == right_output());
  }

  TemporaryFolder folder;
  Job job;
  FakeDevices fakes;
};

}  // namespace pairwave::test
