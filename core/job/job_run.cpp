#include "core/job/job_run.hpp"

#include <cmath>

#include "core/job/advice.hpp"
#include "core/job/recorder.hpp"
#include "core/options/values.hpp"
#include "core/report/overwriting.hpp"
#include "core/system/version.hpp"
#include "kernels/support/errors.hpp"

namespace pairwave {
namespace {

const std::string& checked_output(const Job& job) {
  check_outputs(job, parser_options(job.input, {}));
  return job.output.path;
}

Hooks with_warn(Hooks hooks, Warn warn) {
  hooks.warn = std::move(warn);
  return hooks;
}

}  // namespace

JobRun::JobRun(const Job& job, const Hooks& hooks, const InMemory& in_memory)
    : given_(job),
      hooks_(with_warn(hooks, [this, &hooks](const std::string& message) { warn(hooks.warn, message); })),
      in_memory_(in_memory),
      outputs_(checked_output(job), job.reports, job.cluster.representatives, counts_path(job)),
      context_(in_memory.context != nullptr ? *in_memory.context
                                            : own_context_.emplace(job.run, hooks_.warn, in_memory.hardware)),
      inputs_(job, hooks_, in_memory.inputs) {
  settings_.emplace(settle(job, inputs_.evidence()));
  if (Tally::suits(settings_->job)) tally_.emplace();
  inputs_.keep(settings_->fields);
  make_format();
  const bool bam = format_of(job.output).has(FormatType::kBam);
  if (job.shard || bam) outputs_.require_no_terminal(job.shard ? "a part file" : "BAM");
  warn_of_likely_mistakes(job, inputs_, scoring(), hooks_.warn);
}

void JobRun::warn(const Warn& caller, const std::string& message) {
  caller(in_memory_.marks_options ? message : without_marks(message));
  const std::scoped_lock lock(warnings_mutex_);
  warnings_.push_back(without_marks(message));
}

void JobRun::make_format() {
  format_ = format_of(job().output)
                .make({job(), scoring(), command().trait, hooks_.warn, inputs_.files().front().sam_header(),
                       inputs_.files().back().survey().has_descriptions(), settings_->fields.columns});
}

Request JobRun::request() {
  return {.criteria = settings_->criteria(),
          .detail = format_->detail(),
          .ties = format_->writes_mapping_quality(),
          .stop = hooks_.stop,
          .incomparables = &incomparables_};
}

void JobRun::examine_orientation(const std::function<bool(const ForEach&)>& is_mixed) {
  if (!settings_->orientation_matters || !is_mixed(context_.for_each(hooks_.stop))) return;
  Evidence evidence = inputs_.evidence();
  evidence.mixed_orientation = true;
  Settings mixed = settle(given_, evidence);
  if (mixed.scoring.alphabet.forbids_more_than(scoring().alphabet)) {
    throw InputError("the input has both orientations, but the matrix lacks the complement of one of its letters");
  }
  // The inputs' threads are using the alphabet, so the scoring stays in its place.
  settings_->job = std::move(mixed.job);
  settings_->defaults = std::move(mixed.defaults);
  scoring().options.strands = Strands::both;
  scoring().choose_views();
  make_format();
}

uint64_t JobRun::fingerprint() const {
  Fingerprint print = fingerprint_of(*settings_);
  inputs_.add_to(print, settings_->scoring.alphabet);
  return print.value();
}

Destination& JobRun::start_output() {
  if (in_memory_.open_destination) return *(destination_ = in_memory_.open_destination(*this));
  std::optional<PartHead> head;
  if (job().shard) {
    head = {*job().shard,  job().output.format.value(), format_->last_step(),
            fingerprint(), values_of(*settings_),       std::string(version())};
  }
  destination_ = std::make_unique<Recorder>(job(), scoring(), *format_, inputs_.held_targets(), head,
                                            outputs_.results(), context_.pool());
  return *destination_;
}

void JobRun::record(const Results& results) {
  destination_->record(results);
  if (tally_) tally_->add(results);
  if (hooks_.progress) hooks_.progress({results.pairs_compared, results.progress});
}

void JobRun::report_incomparables(const Figures& figures, uint64_t dealt) {
  double weight_of_targets = 1;
  if (command().has(kFillsMatrix) && figures.pairs > 0) {
    const double queries = std::ceil(static_cast<double>(dealt) / job().shard.value_or(Shard()).count);
    weight_of_targets = inputs_.held_targets()->size() / queries;
  }
  const std::string text = incomparables_.describe(weight_of_targets);
  if (text.empty()) return;
  if (!format_->holds_missing_values()) {
    throw InputError(text + "; " + job().output.format.value() + " needs every distance, so leave those records out");
  }
  hooks_.warn(text);
}

Summary JobRun::finish(const Figures& figures, uint64_t dealt, std::optional<uint64_t> clusters) {
  report_incomparables(figures, dealt);
  Summary summary = {.command = std::string(command().name),
                     .mode = name_of(scoring().scheme.mode),
                     .alphabet = name_of(scoring().alphabet.kind()),
                     .device = figures.device.on_gpu ? "gpu" : "cpu",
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
                     .clusters = clusters,
                     .defaults = settings_->defaults,
                     .warnings = warnings_,
                     .unequal_lengths = figures.unequal_lengths,
                     .findings = tally_ ? std::optional(tally_->findings()) : std::nullopt};
  destination_->finish({job().shard ? fingerprint() : 0, dealt, summary});
  throw_if_cancelled(hooks_.stop);
  outputs_.commit(summary);
  return summary;
}

}  // namespace pairwave
