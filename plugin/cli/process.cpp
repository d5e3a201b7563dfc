#include "plugin/cli/process.hpp"

#include <fcntl.h>
#include <htslib/hts_log.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <exception>
#include <stdexcept>
#include <string_view>
#include <tuple>

#include "core/output/output_file.hpp"
#include "plugin/cli/commands.hpp"

namespace pairwave::cli {
namespace {

/// Dying of the signal itself ends even a long kernel at once, and tells the shell what happened.
extern "C" void clean_up_and_die(int number) {
  OutputFile::remove_unfinished();
  std::ignore = std::signal(number, SIG_DFL);
  sigset_t blocked;
  sigemptyset(&blocked);
  sigaddset(&blocked, number);
  pthread_sigmask(SIG_UNBLOCK, &blocked, nullptr);
  std::ignore = std::raise(number);
  // The first process of a container survives that, and would go on without its output.
  _exit(128 + number);
}

void handle_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2}) {
    // A signal that the caller chose to ignore, as nohup does, stays ignored.
    if (std::signal(number, clean_up_and_die) == SIG_IGN) std::ignore = std::signal(number, SIG_IGN);
  }
  // A file size limit then shows as a failed write.
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);
}

/// When memory runs out where no exception may pass, as in a destructor or inside TBB, C++ ends the process.
[[noreturn]] void clean_up_and_fail() {
  OutputFile::remove_unfinished();
  std::string_view cause = "out of memory or threads; lower --memory or --threads, or raise the limits (ulimit)";
  try {
    if (const std::exception_ptr error = std::current_exception()) std::rethrow_exception(error);
  } catch (const std::logic_error& error) {
    cause = error.what();
  } catch (...) {  // NOLINT(bugprone-empty-catch): every other exception comes from a lack of resources.
  }
  for (const std::string_view text : {std::string_view("pairwave: error: "), cause, std::string_view("\n")}) {
    std::ignore = write(STDERR_FILENO, text.data(), text.size());
  }
  _exit(1);
}

/// An output would otherwise get the number of a closed stream, and with it that stream's text. Each is opened the
/// wrong way round, so that using it still fails.
void fill_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

}  // namespace

int run_as_process(const std::vector<std::string>& words) {
  fill_closed_streams();
  handle_signals();
  std::set_terminate(clean_up_and_fail);
  hts_set_log_level(HTS_LOG_OFF);
  return execute(words);
}

}  // namespace pairwave::cli
