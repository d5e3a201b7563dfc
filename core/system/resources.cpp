#include "core/system/resources.hpp"

#include <sys/resource.h>
#include <tbb/info.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

#include "kernels/support/portable.hpp"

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
  for (const char* file : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
    int64_t bytes = 0;
    std::ifstream(group / file) >> bytes;
    tighten(limits.memory, bytes);
  }
}

/// What is left under `ulimit -v` and `ulimit -d`, which count memory that is only reserved too.
std::optional<size_t> address_space_left() {
  std::array<int64_t, 6> pages = {};
  std::ifstream statm("/proc/self/statm");
  for (int64_t& count : pages) statm >> count;
  std::optional<size_t> left;
  for (const auto& [resource, used] : {std::pair(RLIMIT_AS, pages[0]), std::pair(RLIMIT_DATA, pages[5])}) {
    rlimit limit = {};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur > INT64_MAX) continue;
    tighten(left, std::max<int64_t>(1, static_cast<int64_t>(limit.rlim_cur) - used * sysconf(_SC_PAGESIZE)));
  }
  return left;
}

}  // namespace

CgroupLimits cgroup_limits(const std::string& membership, const std::string& mount) {
  CgroupLimits limits;
  std::ifstream lines(membership);
  std::string id;
  std::string controllers;
  std::string group;
  while (std::getline(lines, id, ':') && std::getline(lines, controllers, ':') && std::getline(lines, group)) {
    for (fs::path path = fs::path(group).relative_path();; path = path.parent_path()) {
      read_limits(fs::path(mount) / controllers / path, limits);
      if (path.empty()) break;
    }
  }
  return limits;
}

Resources Resources::of(const RunOptions& options) {
  constexpr size_t kBaseMemory = size_t{384} << 20;
  constexpr size_t kMemoryPerThread = size_t{128} << 20;
  // A thread reserves a stack, and the C library up to 128 MiB for its allocations.
  constexpr size_t kAddressesPerThread = size_t{160} << 20;
  const CgroupLimits limits = cgroup_limits();
  const int allowed = std::min(tbb::info::default_concurrency(), limits.cpus.value_or(INT32_MAX));
  int threads = std::max(1, options.threads.value_or(allowed));
  const std::optional<size_t> addresses = address_space_left();
  if (addresses) threads = static_cast<int>(std::clamp<size_t>(*addresses / 2 / kAddressesPerThread, 1, threads));
  const auto installed = static_cast<size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  const size_t available = std::min({installed, limits.memory.value_or(installed), addresses.value_or(installed)});
  const size_t memory = options.memory.value_or(std::min(kBaseMemory + threads * kMemoryPerThread, available / 3));
  return {threads, memory, options.memory ? memory / 2 : available / 4};
}

}  // namespace pairwave
