#pragma once

#include <string>
#include <vector>

namespace pairwave::cli {

/// Runs the command as the process's only work, so it takes over the signals. Returns the exit status.
int run_as_process(const std::vector<std::string>& words);

}  // namespace pairwave::cli
