#include "core/job/job_run.hpp"

#include "core/job/advice.hpp"
#include "core/job/recorder.hpp"
#include "core/options/scoring_of.hpp"
#include "core/options/values.hpp"
#include "kernels/errors.hpp"

namespace pairwave {
namespace {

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

Hardware with_hooks(Hardware hardware, const Hooks& hooks) {
  hardware.open_devices = hooks.open_devices;
  return hardware;
}

}  // namespace

JobRun::JobRun(const Job& job, const Hooks& hooks, const InMemory& in_memory)
    : job_(job),
      hooks_(hooks),
      in_memory_(in_memory),
      outputs_(job.output.path, job.reports, files_read_by(job), job.cluster),
      context_(job.run, hooks.warn, with_hooks(in_memory.hardware, hooks)),
      inputs_(job, hooks, in_memory.inputs) {
  const Scoring& scoring = scoring_.emplace(scoring_of(with_alphabet(job, inputs_.alphabet())));
  const FormatType& type = format_of(job.output);
  format_ = type.make({job, scoring, hooks.warn, inputs_.files().front().read_groups(),
                       inputs_.files().back().survey().has_descriptions()});
  if (job.shard || type.has(FormatType::kBam)) outputs_.require_no_terminal(job.shard ? "a part file" : "BAM");
  warn_of_likely_mistakes(job, inputs_, scoring, hooks.warn);
}

uint64_t JobRun::fingerprint() const {
  Fingerprint print = fingerprint_of_release_0_1(job_, *scoring_);
  if (was_wrong_in_release_0_1(job_, *scoring_, *format_)) print.add("corrected");
  inputs_.add_to(print, scoring_->alphabet);
  return print.value();
}

Destination& JobRun::start_output() {
  if (in_memory_.open_destination) return *(destination_ = in_memory_.open_destination(*this));
  std::optional<PartHead> head;
  if (job_.shard) {
    head = {*job_.shard, std::string(format_of(job_.output).name), format_->final_step(), fingerprint(),
            settings_of(job_, *scoring_)};
  }
  destination_ = std::make_unique<Recorder>(job_, *scoring_, *format_, inputs_.held_targets(), head, outputs_.results(),
                                            context_.pool());
  return *destination_;
}

void JobRun::record(const Results& results) {
  destination_->record(results);
  if (hooks_.progress) hooks_.progress({results.pairs_compared, results.progress});
}

Summary JobRun::finish(const Figures& figures, uint64_t dealt, std::optional<uint64_t> clusters) {
  Summary summary = {.command = name_of(job_.command),
                     .mode = name_of(scoring_->scheme.mode),
                     .alphabet = name_of(scoring_->alphabet.kind()),
                     .device = figures.device.kind,
                     .hardware = figures.device.hardware,
                     .kernels = figures.device.kernels,
                     .threads = context_.pool().size(),
                     .pairs = figures.pairs,
                     .rows = destination_->rows(),
                     .cells = figures.cells,
                     .verified = figures.verified,
                     .seconds = std::chrono::duration<double>(Clock::now() - start_).count(),
                     .kernel_seconds = figures.device.kernel_seconds,
                     .distribution = destination_->distribution(),
                     .candidates = figures.candidates,
                     .clusters = clusters};
  destination_->finish({job_.shard ? fingerprint() : 0, dealt, summary});
  throw_if_cancelled(hooks_.stop);
  outputs_.commit(summary);
  return summary;
}

}  // namespace pairwave
