#include "core/job/job_run.hpp"
#include "core/job/runners.hpp"

namespace pairwave {

Summary run_comparison(JobRun& run) {
  const Job& job = run.job();
  JobInputs& inputs = run.inputs();
  Scoring& scoring = run.scoring();
  Context& context = run.context();

  const auto request_now = [&] {
    Request request = run.request();
    request.expected_cells =
        expected_cells(scoring, request, inputs.expected_pairs(), inputs.files().front().survey().mean_length(),
                       inputs.files().back().survey().mean_length());
    return request;
  };
  Request request = request_now();
  const bool undecided = !run.command().has(kListsPairs) && may_need_no_gpu(scoring, request, job.run);
  const bool gpus_are_starting = context.prepare_for({scoring.scheme, undecided ? 0 : request.expected_cells});
  inputs.load(scoring, run.format().writes_headers(), context);
  run.examine_orientation([&](const ForEach& for_each) { return inputs.have_mixed_orientation(for_each); });
  const std::unique_ptr<Planner> planner = inputs.plan(scoring);
  request = request_now();
  request.kept = inputs.kept_indexes();
  if (gpus_are_starting) {
    inputs.hurry(true);
    context.wait_for_gpus();
    inputs.hurry(false);
  }

  run.start_output();
  const Figures figures = compare(context, *planner, request, [&](const Results& results) { run.record(results); });
  return run.finish(figures, planner->queries());
}

}  // namespace pairwave
