#pragma once

#include <boost/program_options/options_description.hpp>

#include "plugin/cli/options.hpp"

namespace pairwave::cli {

/// A group's options, as Boost parses and prints them.
boost::program_options::options_description describe(const OptionGroup& group);

/// It fits one screen.
std::string overview_text();
/// For one command, or for all if the name is empty.
std::string help_text(std::string_view command = {});

}  // namespace pairwave::cli
