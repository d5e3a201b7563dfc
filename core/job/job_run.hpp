#pragma once

#include <chrono>

#include "core/engine/compare.hpp"
#include "core/job/job_inputs.hpp"
#include "core/job/recorder.hpp"
#include "core/report/outputs.hpp"

namespace pairwave {

/// What every command needs while it runs: its files, its scoring, and the way from results to the output.
class JobRun {
 public:
  /// Opens all files, settles the alphabet, and warns of likely mistakes.
  JobRun(const Job& job, const Hooks& hooks);

  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] const Hooks& hooks() const { return hooks_; }
  [[nodiscard]] Outputs& outputs() { return outputs_; }
  [[nodiscard]] Context& context() { return context_; }
  [[nodiscard]] Scoring& scoring() { return *scoring_; }
  [[nodiscard]] JobInputs& inputs() { return inputs_; }
  [[nodiscard]] const Format& format() const { return *format_; }

  /// Begins the output. The held inputs must have been read, because a header or a part file's head describes them.
  Recorder& start_output();
  /// Records the results, and reports their progress.
  void record(const Results& results);
  /// Makes all files appear. A shard tells how many queries were `dealt` to all shards.
  Summary finish(const Figures& figures, uint64_t dealt, std::optional<uint64_t> clusters = std::nullopt);

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] uint64_t fingerprint() const;

  Clock::time_point start_ = Clock::now();
  const Job& job_;
  const Hooks& hooks_;
  Outputs outputs_;
  Context context_;
  std::optional<Scoring> scoring_;  ///< The inputs' threads use its alphabet, so it must outlive them.
  JobInputs inputs_;
  std::unique_ptr<Format> format_;
  std::optional<Recorder> recorder_;
};

/// Each connects a command's files to the engine. The first serves `pairs`, `cross` and `all`.
Summary run_comparison(JobRun& run);
Summary run_search(JobRun& run);
Summary run_cluster(JobRun& run);

}  // namespace pairwave
