#include "plugin/cli/help.hpp"

#include <iomanip>
#include <sstream>

#include "core/options/values.hpp"

namespace pairwave::cli {

namespace po = boost::program_options;

po::options_description describe(const OptionGroup& group) {
  constexpr unsigned kHelpWidth = 100;
  constexpr unsigned kDescriptionWidth = 64;
  po::options_description description(group.title, kHelpWidth, kDescriptionWidth);
  for (const Option& option : group.options) {
    const std::string names = option.name + (option.letter != 0 ? std::string{',', option.letter} : "");
    if (option.is_switch()) {
      description.add_options()(names.c_str(), option.help.c_str());
    } else {
      description.add_options()(names.c_str(), po::value<std::string>()->value_name(option.value.name + ' '),
                                option.help.c_str());
    }
  }
  return description;
}

std::string help_text(std::string_view command) {
  constexpr int kUsageWidth = 47;
  const std::optional<Command> chosen = command_named(command);
  const bool compares = chosen || command.empty();
  std::ostringstream text;
  text << "pairwave: " << kTagline << "\n\n";
  for (const CommandHelp& form : commands()) {
    if (!command.empty() && form.name != command) continue;
    const std::string usage = "  pairwave " + std::string(form.name) + ' ' + std::string(form.arguments);
    text << std::left << std::setw(kUsageWidth) << usage << "  " << form.help << '\n';
  }
  if (command.empty()) text << "  pairwave --version\n";
  if (compares) {
    text << "\nExamples:\n";
    for (const char* example : kExamples) text << "  " << example << '\n';
  }
  for (OptionGroup group : option_groups()) {
    std::erase_if(group.options, [&](const Option& option) {
      return compares ? chosen && !type_of(*chosen).has(option.scope.commands) : option.effect != Effect::files;
    });
    if (!group.options.empty() && command != "doctor") text << '\n' << describe(group);
  }
  text << "\nExit status: " << kExitStatuses << '\n';
  return text.str();
}

}  // namespace pairwave::cli
