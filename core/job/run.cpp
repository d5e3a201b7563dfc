// run(Job) connects files to the engine, and the engine to a file.
#include <chrono>

#include "core/engine/compare.hpp"
#include "core/job/advice.hpp"
#include "core/job/recorder.hpp"
#include "core/options/options.hpp"
#include "core/options/scoring_of.hpp"
#include "core/options/values.hpp"
#include "core/report/outputs.hpp"
#include "kernels/errors.hpp"

namespace pairwave {
namespace {

using Clock = std::chrono::steady_clock;

std::vector<std::string> files_read_by(const Job& job) {
  std::vector<std::string> paths = job.input.literal ? std::vector<std::string>() : job.input.files;
  for (const auto& path : {job.input.list, job.scoring.matrix}) {
    if (path) paths.push_back(*path);
  }
  return paths;
}

Job with_alphabet(Job job, AlphabetKind alphabet) {
  job.input.alphabet = alphabet;
  return job;
}

Summary run_checked(const Job& job, const Hooks& hooks) {
  const Clock::time_point start = Clock::now();
  const FormatType& type = format_of(job.output);
  Outputs outputs(job.output.path, job.reports, files_read_by(job));
  Context context(job.run, hooks.warn, {.open_devices = hooks.open_devices});
  // The inputs' threads use the scoring's alphabet, so it must outlive them.
  std::optional<Scoring> known_scoring;
  JobInputs inputs(job, hooks);
  Scoring& scoring = known_scoring.emplace(scoring_of(with_alphabet(job, inputs.alphabet())));
  const std::unique_ptr<Format> format = type.make({job, scoring, hooks.warn, inputs.files().front().read_groups(),
                                                    inputs.files().back().survey().has_descriptions()});
  if (job.shard || type.has(FormatType::kBam)) outputs.require_no_terminal(job.shard ? "a part file" : "BAM");
  warn_of_likely_mistakes(job, inputs, scoring, hooks.warn);

  Request request = {
      .selection = job.rows, .detail = format->detail(), .ties = format->writes_mapping_quality(), .stop = hooks.stop};
  request.expected_cells =
      expected_cells(scoring, request, inputs.expected_pairs(), inputs.files().front().survey().mean_length(),
                     inputs.files().back().survey().mean_length());
  const bool undecided = job.command != Command::pairs && may_need_no_gpu(scoring, request, job.run);
  const bool gpus_are_starting = context.prepare_for({scoring.scheme, undecided ? 0 : request.expected_cells});
  const std::unique_ptr<Planner> planner = inputs.plan(scoring, format->writes_headers(), context);
  if (gpus_are_starting) {
    inputs.hurry(true);
    context.wait_for_gpus();
    inputs.hurry(false);
  }

  const auto fingerprint = [&] {
    Fingerprint print = fingerprint_of_release_0_1(job, scoring);
    if (was_wrong_in_release_0_1(job, scoring, *format)) print.add("corrected");
    inputs.add_to(print, scoring.alphabet);
    return print.value();
  };
  std::optional<PartHead> head;
  if (job.shard) {
    head = {*job.shard, std::string(type.name), format->final_step(), fingerprint(), settings_of(job, scoring)};
  }
  Recorder recorder(job, scoring, *format, inputs.held_targets(), head, outputs.results(), context.pool());
  const Figures figures = compare(context, *planner, request, [&](const Results& results) {
    recorder.record(results);
    if (hooks.progress) hooks.progress({results.pairs_compared, results.progress});
  });

  Summary summary = {.command = name_of(job.command),
                     .mode = name_of(scoring.scheme.mode),
                     .alphabet = name_of(scoring.alphabet.kind()),
                     .device = figures.device.kind,
                     .hardware = figures.device.hardware,
                     .kernels = figures.device.kernels,
                     .threads = context.pool().size(),
                     .pairs = figures.pairs,
                     .rows = recorder.rows(),
                     .cells = figures.cells,
                     .verified = figures.verified,
                     .seconds = std::chrono::duration<double>(Clock::now() - start).count(),
                     .kernel_seconds = figures.device.kernel_seconds,
                     .distribution = recorder.distribution(),
                     .candidates = figures.candidates};
  recorder.finish({job.shard ? fingerprint() : 0, planner->queries(), summary});
  throw_if_cancelled(hooks.stop);
  outputs.commit(summary);
  return summary;
}

}  // namespace

Summary run(const Job& job, const Hooks& hooks) {
  check(job);
  try {
    return run_checked(job, hooks);
  } catch (const DeviceError& error) {
    throw DeviceError(with_remedy(error));
  }
}

}  // namespace pairwave
