#include "plugin/cli/help.hpp"

#include <unistd.h>

#include <iomanip>
#include <sstream>

#include "core/options/values.hpp"
#include "plugin/cli/console.hpp"

namespace pairwave::cli {

namespace po = boost::program_options;

po::options_description describe(const OptionGroup& group) {
  const auto width = static_cast<unsigned>(std::clamp<size_t>(usable_width(STDOUT_FILENO), 40, 120));
  po::options_description description(group.title, width, width * 3 / 5);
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

std::string overview_text() {
  std::ostringstream text;
  text << "pairwave: " << kTagline << "\n\n";
  for (std::string_view last; const CommandHelp& form : commands()) {
    if (std::exchange(last, form.name) != form.name)
      text << "  " << std::left << std::setw(9) << form.name << form.help << '\n';
  }
  text << "\nExamples:\n";
  for (std::string_view last; const std::string_view example : kExamples) {
    const std::string_view command = example.substr(0, example.find(' '));
    if (std::exchange(last, command) != command) text << "  pairwave " << example << '\n';
  }
  return text.str() + "\npairwave COMMAND --help gives a command's options and more examples.\n";
}

std::string help_text(std::string_view command) {
  const std::optional<Command> chosen = command_named(command);
  const bool compares = chosen || command.empty();
  std::ostringstream text;
  if (command.empty()) text << overview_text() << '\n';
  for (const CommandHelp& form : commands()) {
    if (command.empty() || form.name == command)
      text << "pairwave " << form.name << ' ' << form.arguments << "\n    " << form.help << '\n';
  }
  if (command.empty()) text << "pairwave --version\n";
  const char* title = "\nExamples:\n";
  for (const std::string_view example : kExamples) {
    if (example.starts_with(std::string(command) + ' '))
      text << std::exchange(title, "") << "  pairwave " << example << '\n';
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
