// run(Job) connects files to the engine, and the engine to files.
#include "core/job/advice.hpp"
#include "core/job/job_run.hpp"
#include "core/options/options.hpp"
#include "core/options/settings.hpp"

namespace pairwave {

Summary run(const Job& job, const Hooks& hooks) { return run(job, hooks, {}); }

Summary run(const Job& job, const Hooks& hooks, const InMemory& in_memory) {
  const Job complete = with_command_defaults(job);
  check(complete);
  try {
    JobRun running(complete, hooks, in_memory);
    return running.command().run(running);
  } catch (const DeviceError& error) {
    throw DeviceError(with_remedy(error));
  }
}

}  // namespace pairwave
