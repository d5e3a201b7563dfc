#include "core/job/job_run.hpp"
#include "core/job/runners.hpp"
#include "core/search/search.hpp"

namespace pairwave {

Summary run_search(JobRun& run) {
  const Job& job = run.job();
  JobInputs& inputs = run.inputs();
  Scoring& scoring = run.scoring();
  const bool headers = run.format().writes_headers();
  const Records& patterns = inputs.hold(inputs.start(0, scoring, headers, run.context())).records(scoring, Side::query);
  Input& targets = inputs.start(1, scoring, headers, run.context());

  const search::Request request = {.selection = job.rows,
                                   .exact_end = job.search.exact_end.value_or(0),
                                   .region = job.search.region.value_or(Region()),
                                   .shard = job.shard.value_or(Shard()),
                                   // Only a shard that has seen all of a target knows that it has no site.
                                   .whole_targets = job.rows.keep_unmatched,
                                   .expected_letters = targets.expected_records() * targets.survey().mean_length(),
                                   .stop = run.hooks().stop};
  run.start_output();
  const search::Figures figures = search::find_sites(run.context(), scoring, patterns, targets, request,
                                                     [&](const Results& results) { run.record(results); });
  return run.finish(figures, figures.dealt);
}

}  // namespace pairwave
