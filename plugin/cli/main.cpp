#include <csignal>
#include <tuple>

#include "core/output/output_file.hpp"
#include "plugin/cli/commands.hpp"

namespace {

/// Dying of the signal itself ends even a long kernel at once, and tells the shell what happened.
extern "C" void clean_up_and_die(int number) {
  pairwave::OutputFile::remove_unfinished();
  std::ignore = std::signal(number, SIG_DFL);
  std::ignore = std::raise(number);
}

void handle_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU, SIGUSR1, SIGUSR2}) {
    // A signal that the caller chose to ignore, as nohup does, stays ignored.
    if (std::signal(number, clean_up_and_die) == SIG_IGN) std::ignore = std::signal(number, SIG_IGN);
  }
  // A file size limit then shows as a failed write.
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace

int main(int argc, char** argv) {
  handle_signals();
  return pairwave::cli::execute({argv + 1, argv + argc});
}
