#pragma once

#include "core/job/job_run.hpp"
#include "plugin/python/native/array.hpp"

namespace pairwave::python {

/// Collects the values of a job in the format `matrix`. If it is `condensed`, the job is `all`, and only the cells
/// above the diagonal are kept.
std::unique_ptr<Destination> make_matrix_builder(JobRun& run, bool condensed,
                                                 std::function<void(std::shared_ptr<Array>)> deliver);

}  // namespace pairwave::python
