#pragma once

#include "core/system/messages.hpp"
#include "plugin/cli/options.hpp"

namespace pairwave::cli {

/// Reads the words after the command. Those that are not options become the job's input files.
Arguments parse_arguments(const std::vector<std::string>& words, std::optional<Command> command);

}  // namespace pairwave::cli
