#include "plugin/cli/commands.hpp"

#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "core/job/doctor.hpp"
#include "core/options/settings.hpp"
#include "core/options/values.hpp"
#include "core/report/summary.hpp"
#include "core/system/descriptor.hpp"
#include "core/system/version.hpp"
#include "plugin/cli/arguments.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/help.hpp"
#include "plugin/cli/suggestions.hpp"

namespace pairwave::cli {
namespace {

enum Status : uint8_t { kDone, kInputError, kUsageError, kDeviceError };

Status print(const std::string& text) {
  if (!(std::cout << text << std::flush)) throw_system_error("standard output", "write");
  return kDone;
}

Warn warnings_on(Console& console) {
  return [&console](const std::string& message) { console.say("warning: " + message); };
}

/// CUDA's default of eight hardware queues takes about 0.08 s longer to start and stop than two. Two keep a GPU busy
/// with scores. Tracebacks come in many small launches, which must run side by side, so a job that may have some keeps
/// all.
void spare_gpu_queues(const Job& job) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): there is only one thread yet.
  if (!may_trace(job)) setenv("CUDA_DEVICE_MAX_CONNECTIONS", "2", 0);
}

Status compare(Arguments arguments, const std::vector<std::string>& words, Console& console) {
  arguments.job.command_line = "pairwave";
  for (const std::string& word : words) arguments.job.command_line += ' ' + word;
  Hooks hooks{.warn = warnings_on(console)};
  const bool rows_on_terminal = arguments.job.output.path == "-" && isatty(STDOUT_FILENO) != 0;
  if (rows_on_terminal) {
    const char* no_colour = std::getenv("NO_COLOR");  // NOLINT(concurrency-mt-unsafe): there is only one thread yet.
    arguments.job.output.style = no_colour != nullptr && *no_colour != '\0' ? Style::terminal : Style::colour;
  }
  spare_gpu_queues(arguments.job);
  std::jthread bar;
  if (!arguments.quiet && !rows_on_terminal) {
    hooks.progress = [&](const Progress& progress) { console.note(progress); };
    bar = console.show_progress();
  }
  const Summary summary = run(arguments.job, hooks);
  bar = {};
  const std::optional<Shard>& shard = arguments.job.shard;
  const std::string part =
      shard ? "part " + std::to_string(shard->index + 1) + '/' + std::to_string(shard->count) + ", for merge: " : "";
  if (!arguments.quiet) console.say(part + summary_line(summary));
  return kDone;
}

Status join(const Arguments& arguments, Console& console) {
  const Job& job = arguments.job;
  const Summary summary = merge({job.input.files, job.output.path, job.reports, job.run.threads}, warnings_on(console));
  if (!arguments.quiet)
    console.say("merged " + std::to_string(job.input.files.size()) + " parts: " + summary_line(summary));
  return kDone;
}

Status dispatch(const std::vector<std::string>& words, Console& console) {
  if (words.empty()) {
    std::cerr << overview_text();
    return kUsageError;
  }
  const std::string& name = words[0];
  if (name == "--version" || name == "-V") return print("pairwave " + std::string(version()) + '\n');
  if (name == "--help" || name == "-h" || name == "help") return print(help_text());
  if (std::ranges::find(commands(), name, &CommandHelp::name) == commands().end()) {
    throw UsageError(quote(name) + " is not a command; " + suggest_command(name));
  }
  const Arguments arguments = parse_arguments({words.begin() + 1, words.end()}, command_named(name));
  if (arguments.help) return print(help_text(name));
  if (name == "merge") return join(arguments, console);
  if (name == "doctor") {
    if (words.size() > 1) throw UsageError("doctor takes no arguments");
    return doctor(std::cout) ? kDone : kDeviceError;
  }
  return compare(arguments, words, console);
}

}  // namespace

int execute(const std::vector<std::string>& words) {
  Console console;
  const auto fail = [&](Status status, const std::string& message) {
    console.say("error: " + message);
    return status;
  };
  try {
    return dispatch(words, console);
  } catch (const UsageError& error) {
    return fail(kUsageError, error.what());
  } catch (const DeviceError& error) {
    return fail(kDeviceError, error.what());
  } catch (const std::bad_alloc&) {
    return fail(kInputError, "out of memory; lower --memory or --threads, or split the file that is held");
  } catch (const std::exception& error) {
    return fail(kInputError, error.what());
  }
}

}  // namespace pairwave::cli
