#include "core/run.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <chrono>
#include <filesystem>
#include <future>

#include "core/advice.hpp"
#include "core/check_job.hpp"
#include "core/engine/device_choice.hpp"
#include "core/engine/pipeline.hpp"
#include "core/engine/recorder.hpp"
#include "core/output/outputs.hpp"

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

bool is_typed_sequence(const std::string& word) {
  std::error_code error;
  return word.size() > 3 && word.find_first_not_of(Alphabet::kUsualInDna) == std::string::npos &&
         !std::filesystem::exists(word, error);
}

std::vector<Input> open_inputs(const InputOptions& options, const Warn& warn) {
  std::vector<Input> inputs;
  inputs.reserve(options.files.size());
  for (const std::string& file : options.files) {
    if (options.literal) {
      inputs.emplace_back(inputs.empty() ? "query" : "target", file);
    } else if (is_typed_sequence(file)) {
      throw InputError(file + ": cannot open: there is no such file; to compare typed sequences, use pairs --literal");
    } else {
      inputs.emplace_back(file, options.alphabet == AlphabetKind::tokens, warn);
    }
  }
  return inputs;
}

AlphabetKind alphabet_of(const InputOptions& options, std::span<const Input> inputs) {
  if (options.alphabet) return *options.alphabet;
  return std::ranges::any_of(inputs, &Input::looks_like_protein) ? AlphabetKind::protein : AlphabetKind::dna;
}

/// One job, from its open files to its last row.
class Session {
 public:
  Session(const Job& job, const Hooks& hooks, const Resources& resources)
      : job_(job),
        hooks_(hooks),
        resources_(resources),
        type_(format_of(job.output)),
        outputs_(job.output.path, job.reports, files_read_by(job)),
        inputs_(open_inputs(job.input, hooks.warn)),
        scoring_(job.scoring, alphabet_of(job.input, inputs_), square() ? Identity::full : Identity::columns),
        format_(type_.make({job, scoring_})),
        criteria_(job.rows, scoring_, format_->need()) {
    if (job.shard || type_.has(FormatType::kBam)) outputs_.require_no_terminal(job.shard ? "a part file" : "BAM");
    warn_of_likely_mistakes(job, inputs_, scoring_, hooks.warn);
  }

  Summary run(Clock::time_point start) {
    // A GPU takes as long to start as a large file takes to read.
    auto opening = std::async(std::launch::async, [this, cells = expected_cells()] {
      if (hooks_.open_devices) return hooks_.open_devices(scoring_.scheme);
      return open_devices(job_.run, scoring_.scheme, resources_, cells, hooks_.warn);
    });
    const std::unique_ptr<Planner> planner = make_planner();
    const std::unique_ptr<Devices> devices = opening.get();
    Recorder recorder(job_, head(*planner), outputs_.results(), resources_.threads, inputs_.back().name());
    Verifier verifier(job_.run.verify, criteria_);
    const MainColumn main_column = MainColumn::of(job_, scoring_);
    Summary summary = {.command = name_of(job_.command),
                       .mode = name_of(scoring_.scheme.mode),
                       .alphabet = name_of(scoring_.alphabet.kind()),
                       .threads = resources_.threads,
                       .distribution = main_column.empty};

    const Rendering rendering = {format_.get(), keeps_unmatched(), square(), job_.shard.has_value(),
                                 job_.shard || job_.reports.multiqc ? main_column.key : nullptr};
    const auto write = [&](const Passage& passage) { recorder.write(passage, summary); };
    const auto written = [&](const Batch& batch) {
      summary.pairs += batch.first == 0 ? batch.pairs : 0;
      summary.cells += batch.first == 0 ? batch.cells : 0;
      if (hooks_.progress) hooks_.progress({summary.pairs, batch.progress});
    };
    Verifier* const sampler = job_.run.verify > 0 ? &verifier : nullptr;
    Pipeline{*planner, *devices, criteria_, rendering, sampler, write, written}.run();

    summary.verified = verifier.check();
    devices->report(summary);
    summary.seconds = std::chrono::duration<double>(Clock::now() - start).count();
    recorder.finish({job_.shard ? fingerprint(*planner).value() : 0, planner->queries(), summary});
    outputs_.commit(summary);
    return summary;
  }

 private:
  [[nodiscard]] bool square() const { return type_.has(FormatType::kSquare); }

  [[nodiscard]] bool keeps_unmatched() const {
    return job_.rows.keep_unmatched || square() || (type_.has(FormatType::kReads) && job_.command != Command::all);
  }

  [[nodiscard]] double expected_cells() const {
    double pairs = inputs_.front().expected_records();
    if (job_.command != Command::pairs || job_.input.list) pairs *= inputs_.back().expected_records();
    if (inputs_.size() == 1) pairs /= 2;
    const double passes = scoring_.strands() * (criteria_.need() == Need::score ? 1 : 3);
    return passes * pairs * inputs_.front().mean_length() * inputs_.back().mean_length() /
           job_.shard.value_or(Shard()).count;
  }

  std::unique_ptr<Planner> make_planner() {
    const bool unsure_of_codes = scoring_.alphabet.kind() == AlphabetKind::dna && !job_.scoring.ambiguous;
    Input::Treatment treatment = {.reverse = scoring_.both_strands,
                                  .qualities = type_.has(FormatType::kReads),
                                  .fingerprint = job_.shard.has_value(),
                                  .warn_of_codes = unsure_of_codes ? only_once(hooks_.warn) : Warn(),
                                  .warn_of_gaps = only_once(hooks_.warn),
                                  .unique_for = job_.input.list ? "--list" : ""};
    if (square()) treatment.unique_for = "-f " + std::string(type_.name);
    for (Input& input : inputs_) input.start(scoring_.alphabet, treatment);

    if (job_.command == Command::pairs) return plan_pairs(job_, scoring_, inputs_, hooks_.warn);
    if (job_.command == Command::cross) return plan_rectangles(job_, scoring_, inputs_, Shape::full);
    if (job_.rows.top) return plan_rectangles(job_, scoring_, inputs_, Shape::others);
    return plan_rectangles(job_, scoring_, inputs_,
                           type_.has(FormatType::kDiagonal) ? Shape::later_and_self : Shape::later);
  }

  [[nodiscard]] PartHead head(const Planner& planner) const {
    Text header;
    format_->write_header(planner.held_targets(), header);
    return {job_.shard.value_or(Shard()), std::string(type_.name), format_->assembly(),
            job_.shard ? fingerprint(planner).value() : 0, std::string(header.view())};
  }

  /// Of the options, and the input that has been read so far.
  [[nodiscard]] Fingerprint fingerprint(const Planner& planner) const {
    Fingerprint print = fingerprint_options(job_, scoring_);
    for (const Input& input : inputs_) print.add(static_cast<int64_t>(input.fingerprint()));
    for (const std::string& word : scoring_.alphabet.words()) print.add(word);
    return print.add(static_cast<int64_t>(planner.fingerprint()));
  }

  const Job& job_;
  const Hooks& hooks_;
  Resources resources_;
  const FormatType& type_;
  Outputs outputs_;
  std::vector<Input> inputs_;
  Scoring scoring_;
  std::unique_ptr<Format> format_;
  Criteria criteria_;
};

}  // namespace

Summary run(const Job& job, const Hooks& hooks) {
  const Clock::time_point start = Clock::now();
  check(job);
  const Resources resources = Resources::of(job.run);
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, resources.threads);
  return tbb::task_arena(resources.threads).execute([&] { return Session(job, hooks, resources).run(start); });
}

}  // namespace pairwave
