#include "core/job/job_run.hpp"
#include "core/job/runners.hpp"
#include "core/job/sample_names.hpp"
#include "core/output/file_names.hpp"
#include "core/search/search.hpp"

namespace pairwave {
namespace {

void write_counts(const Records& patterns, std::span<const std::string> samples, const search::Counts& counts,
                  const Dialect& dialect, Sink& sink) {
  Text text;
  text << "query";
  for (const std::string& name : samples) dialect.write(name, text << dialect.separator);
  text << dialect.line_end;
  for (uint32_t pattern = 0; pattern < patterns.size(); ++pattern) {
    dialect.write(patterns.names[pattern], text);
    for (const std::vector<uint64_t>& sample : counts) text << dialect.separator << sample[pattern];
    write_when_full(text << dialect.line_end, sink);
  }
  sink.write(text.view());
}

}  // namespace

Summary run_search(JobRun& run) {
  const Job& job = run.job();
  JobInputs& inputs = run.inputs();
  Scoring& scoring = run.scoring();
  const bool headers = run.format().writes_headers();
  const Records& patterns = inputs.hold(inputs.start(0, scoring, headers, run.context())).records(scoring, Side::query);

  // One file is read at a time, so that thousands of them take no more memory than one.
  Input* reading = &inputs.start(1, scoring, headers, run.context());
  const search::Samples samples = {sample_names(target_files(job)), [&](size_t sample) -> Source& {
                                     if (sample == 0) return *reading;
                                     reading->close();
                                     return *(reading = &inputs.start(sample + 1, scoring, headers, run.context()));
                                   }};
  search::Counts counts;
  search::Request request = {.criteria = run.settings().criteria(),
                             .options = job.search,
                             .shard = job.shard.value_or(Shard()),
                             .counts = job.search.counts ? &counts : nullptr,
                             .expected_letters = 0,
                             .largest_sample = 0,
                             .stop = run.hooks().stop};
  for (size_t k = 1; k < inputs.files().size(); ++k) {
    const Input& file = inputs.files()[k];
    const double letters = file.expected_records() * file.survey().mean_length();
    request.expected_letters += letters;
    request.largest_sample = std::max(request.largest_sample, letters);
  }

  run.start_output();
  const search::Figures figures = search::find_hits(run.context(), scoring, patterns, samples, request,
                                                    [&](const Results& results) { run.record(results); });
  Outputs::fill(run.outputs().counts(), run.context().pool(), [&](Sink& sink) {
    write_counts(patterns, samples.names, counts, dialect_for(job.search.counts.value()), sink);
  });
  return run.finish(figures, figures.dealt);
}

}  // namespace pairwave
