#include "core/resources.hpp"

#include <tbb/info.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace pairwave {
namespace {

namespace fs = std::filesystem;

template <class T>
void tighten(std::optional<T>& limit, int64_t value) {
  if (value > 0) limit = std::min(limit.value_or(static_cast<T>(value)), static_cast<T>(value));
}

/// A missing file, "max" and -1 all read as no limit.
void read_limits(const fs::path& group, CgroupLimits& limits) {
  int64_t quota = 0;
  int64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota > 0 && period > 0) tighten(limits.cpus, divide_up(quota, period));
  for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
    int64_t bytes = 0;
    std::ifstream(group / file) >> bytes;
    tighten(limits.memory, bytes);
  }
}

}  // namespace

CgroupLimits cgroup_limits(const fs::path& membership, const fs::path& mount) {
  CgroupLimits limits;
  std::ifstream lines(membership);
  std::string id;
  std::string controllers;
  std::string group;
  while (std::getline(lines, id, ':') && std::getline(lines, controllers, ':') && std::getline(lines, group)) {
    for (fs::path path = fs::path(group).relative_path();; path = path.parent_path()) {
      read_limits(mount / controllers / path, limits);
      if (path.empty()) break;
    }
  }
  return limits;
}

Resources Resources::of(const RunOptions& options) {
  constexpr size_t kBaseMemory = size_t{384} << 20;
  constexpr size_t kMemoryPerThread = size_t{128} << 20;
  const CgroupLimits limits = cgroup_limits();
  const int threads =
      options.threads.value_or(std::min(tbb::info::default_concurrency(), limits.cpus.value_or(INT32_MAX)));
  const auto installed = static_cast<size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  const size_t available = std::min(installed, limits.memory.value_or(installed));
  return {threads, options.memory.value_or(std::min(kBaseMemory + threads * kMemoryPerThread, available / 3))};
}

}  // namespace pairwave
