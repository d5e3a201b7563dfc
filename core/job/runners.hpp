// Each connects a command's files to the engine.
#pragma once

#include "pairwave/job.hpp"

namespace pairwave {

class JobRun;

Summary run_comparison(JobRun& run);
Summary run_search(JobRun& run);
Summary run_cluster(JobRun& run);

}  // namespace pairwave
