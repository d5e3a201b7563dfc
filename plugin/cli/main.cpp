#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <tuple>

#include "core/output/output_file.hpp"
#include "plugin/cli/commands.hpp"

namespace {

/// Dying of the signal itself ends even a long kernel at once, and tells the shell what happened.
extern "C" void clean_up_and_die(int number) {
  pairwave::OutputFile::remove_unfinished();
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
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU, SIGUSR1, SIGUSR2}) {
    // A signal that the caller chose to ignore, as nohup does, stays ignored.
    if (std::signal(number, clean_up_and_die) == SIG_IGN) std::ignore = std::signal(number, SIG_IGN);
  }
  // A file size limit then shows as a failed write.
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);
}

/// An output would otherwise get the number of a closed stream, and with it that stream's text. Each is opened the
/// wrong way round, so that using it still fails.
void fill_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

}  // namespace

int main(int argc, char** argv) {
  fill_closed_streams();
  handle_signals();
  return pairwave::cli::execute({argv + 1, argv + argc});
}
