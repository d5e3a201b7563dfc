// What this process may use of its machine.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "pairwave/options.hpp"

namespace pairwave {

struct Resources {
  int threads = 1;
  size_t memory = 0;        ///< For batches and tracebacks.
  size_t index_memory = 0;  ///< A part of `memory` if the options set that, and otherwise on top of it.

  /// What the options say, or else what affinity and cgroups allow. A limit on the address space lowers the threads
  /// in either case.
  static Resources of(const RunOptions& options);
};

struct CgroupLimits {
  std::optional<int> cpus;
  std::optional<size_t> memory;
};

/// The tightest limits on the way from the groups listed in `membership` up to the root at `mount`.
CgroupLimits cgroup_limits(const std::string& membership = "/proc/self/cgroup",
                           const std::string& mount = "/sys/fs/cgroup");

}  // namespace pairwave
