#pragma once

#include "core/job/job_run.hpp"
#include "plugin/python/native/array.hpp"

namespace pairwave::python {

struct MatrixOptions {
  bool condensed = false;  ///< The job is `all`, and only the cells above the diagonal are kept.
  bool distances = false;  ///< A ratio is subtracted from 1.
};

/// Collects the values of a job in the format `matrix`.
std::unique_ptr<Destination> make_matrix_builder(JobRun& run, MatrixOptions options,
                                                 std::function<void(std::shared_ptr<Array>)> deliver);

}  // namespace pairwave::python
