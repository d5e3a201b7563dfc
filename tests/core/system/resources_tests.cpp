#include <gtest/gtest.h>

#include "core/system/resources.hpp"
#include "tests/support/temporary_folder.hpp"

namespace pairwave::test {
namespace {

CgroupLimits limits_under(std::initializer_list<std::pair<const char*, const char*>> files) {
  TemporaryFolder folder;
  for (const auto& [name, content] : files) folder.write(name, content);
  return cgroup_limits(folder.path("membership"), folder.path("mount"));
}

TEST(Cgroups, TheTightestLimitOnTheWayUpCounts) {
  const CgroupLimits limits = limits_under({{"membership", "0::/slurm/job_7/step:0\n"},
                                            {"mount/slurm/cpu.max", "1600000 100000\n"},
                                            {"mount/slurm/memory.max", "4000000\n"},
                                            {"mount/slurm/job_7/cpu.max", "250000 100000\n"},
                                            {"mount/slurm/job_7/memory.max", "8000000\n"},
                                            {"mount/slurm/job_7/step:0/cpu.max", "max 100000\n"},
                                            {"mount/slurm/job_7/step:0/memory.max", "max\n"}});
  EXPECT_EQ(limits.cpus, 3);
  EXPECT_EQ(limits.memory, 4000000);
}

TEST(Cgroups, TheLimitAtWhichAGroupIsThrottledCountsToo) {
  const CgroupLimits limits = limits_under(
      {{"membership", "0::/job\n"}, {"mount/job/memory.max", "8000000\n"}, {"mount/job/memory.high", "3000000\n"}});
  EXPECT_EQ(limits.memory, 3000000);
}

TEST(Cgroups, VersionOneInAContainerThatSeesOnlyItsOwnGroup) {
  const CgroupLimits limits = limits_under({{"membership", "5:memory:/docker/abc\n3:cpu,cpuacct:/docker/abc\n"},
                                            {"mount/cpu,cpuacct/cpu.cfs_quota_us", "50000\n"},
                                            {"mount/cpu,cpuacct/cpu.cfs_period_us", "100000\n"},
                                            {"mount/memory/memory.limit_in_bytes", "1073741824\n"}});
  EXPECT_EQ(limits.cpus, 1);
  EXPECT_EQ(limits.memory, 1 << 30);
}

TEST(Cgroups, NoFileAndNoQuotaAreNoLimit) {
  EXPECT_FALSE(limits_under({}).memory);
  EXPECT_FALSE(limits_under({{"membership", "3:cpu:/\n"},
                             {"mount/cpu/cpu.cfs_quota_us", "-1\n"},
                             {"mount/cpu/cpu.cfs_period_us", "100000\n"}})
                   .cpus);
}

TEST(Cgroups, OptionsWin) {
  const Resources resources = Resources::of({.threads = 77, .memory = 12345});
  EXPECT_EQ(resources.threads, 77);
  EXPECT_EQ(resources.memory, 12345);
}

}  // namespace
}  // namespace pairwave::test
