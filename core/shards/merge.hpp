#pragma once

#include "core/errors.hpp"
#include "core/job.hpp"
#include "core/report/summary.hpp"

namespace pairwave {

struct MergeJob {
  std::vector<std::string> parts;  ///< In any order.
  std::string output = "-";
  ReportOptions reports;
  std::optional<int> threads;
};

/// Writes what the job would have written without --shard. Returns the sum of the shards' figures.
Summary merge(const MergeJob& job, const Warn& warn);

}  // namespace pairwave
