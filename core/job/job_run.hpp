#pragma once

#include <chrono>

#include "core/compare/compare.hpp"
#include "core/engine/incomparables.hpp"
#include "core/job/destination.hpp"
#include "core/job/job_inputs.hpp"
#include "core/job/tally.hpp"
#include "core/options/commands.hpp"
#include "core/report/outputs.hpp"

namespace pairwave {

class JobRun;

/// What a program that has its data in memory puts in the place of a job's files. By default, nothing.
struct InMemory {
  InputTexts inputs;
  /// Is called when the held inputs have been read.
  std::function<std::unique_ptr<Destination>(JobRun&)> open_destination;
  Hardware hardware;
  Context* context = nullptr;  ///< One that serves many jobs. It replaces the job's RunOptions, and the hardware.
  bool marks_options = false;  ///< Warnings keep the backticks around their options.
};

/// Does a job, as the public run() does.
Summary run(const Job& job, const Hooks& hooks, const InMemory& in_memory);

/// What every command needs while it runs: its files, its scoring, and the way from results to the output.
class JobRun {
 public:
  /// Opens all files, settles the alphabet, and warns of likely mistakes.
  JobRun(const Job& job, const Hooks& hooks, const InMemory& in_memory);

  /// With all of its defaults.
  [[nodiscard]] const Job& job() const { return settings_->job; }
  [[nodiscard]] const CommandType& command() const { return type_of(job().command); }
  [[nodiscard]] const Settings& settings() const { return *settings_; }
  [[nodiscard]] const Hooks& hooks() const { return hooks_; }
  [[nodiscard]] Outputs& outputs() { return outputs_; }
  [[nodiscard]] Context& context() { return context_; }
  [[nodiscard]] Scoring& scoring() { return settings_->scoring; }
  [[nodiscard]] JobInputs& inputs() { return inputs_; }
  [[nodiscard]] const Format& format() const { return *format_; }

  /// A request for the engine, with what all of the job's comparisons share.
  [[nodiscard]] Request request();

  /// Changes the settings if they depend on the input's orientation, and `is_mixed` says that it is mixed.
  void examine_orientation(const std::function<bool(const ForEach&)>& is_mixed);
  /// Begins the output. The held inputs must have been read, because a header or a part file's head describes them.
  Destination& start_output();
  /// Records the results, and reports their progress.
  void record(const Results& results);
  /// Makes all files appear. A shard tells how many queries were `dealt` to all shards.
  Summary finish(const Figures& figures, uint64_t dealt, std::optional<uint64_t> clusters = std::nullopt);

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] uint64_t fingerprint() const;
  void make_format();
  void warn(const Warn& caller, const std::string& message);
  void report_incomparables(const Figures& figures, uint64_t dealt);

  Clock::time_point start_ = Clock::now();
  const Job& given_;
  std::mutex warnings_mutex_;
  std::vector<std::string> warnings_;
  Hooks hooks_;
  const InMemory& in_memory_;
  Outputs outputs_;
  std::optional<Context> own_context_;
  Context& context_;
  std::optional<Settings> settings_;  ///< The inputs' threads use its alphabet, so it must outlive them.
  JobInputs inputs_;
  std::optional<Tally> tally_;
  Incomparables incomparables_;
  std::unique_ptr<Format> format_;
  std::unique_ptr<Destination> destination_;
};

}  // namespace pairwave
