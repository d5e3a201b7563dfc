#pragma once

#include <string>
#include <vector>

namespace pairwave::cli {

/// Does what the words after the program's name ask, and returns the exit status. No other thread may run yet.
int execute(const std::vector<std::string>& words);

}  // namespace pairwave::cli
