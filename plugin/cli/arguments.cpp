#include "plugin/cli/arguments.hpp"

#include <boost/program_options/parsers.hpp>
#include <set>

#include "plugin/cli/help.hpp"
#include "plugin/cli/suggestions.hpp"

namespace pairwave::cli {
namespace {

namespace po = boost::program_options;

[[noreturn]] void refuse_unknown(const std::string& word) {
  const std::string advice = suggest_option(word);
  throw UsageError("there is no option " + quote(word) + "; " +
                   (advice.empty() ? "pairwave --help lists them" : advice));
}

/// Otherwise -output would write to a file called "utput".
void check_dashes(const std::vector<std::string>& words) {
  for (const std::string& word : std::ranges::subrange(words.begin(), std::ranges::find(words, "--"))) {
    if (lacks_second_dash(word)) refuse_unknown(word);
  }
}

std::vector<po::option> split(const std::vector<std::string>& words) {
  po::options_description all;
  for (const OptionGroup& group : option_groups()) all.add(describe(group));
  const int style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
  try {
    return po::command_line_parser(words).options(all).style(style).run().options;
  } catch (const po::unknown_option& error) {
    refuse_unknown(error.get_option_name());
  } catch (const po::error& error) {
    throw UsageError(error.what());
  }
}

}  // namespace

Arguments parse_arguments(const std::vector<std::string>& words, std::optional<Command> command) {
  check_dashes(words);
  Arguments arguments = {{.command = command.value_or(Command())}};
  std::set<std::string> seen;
  for (const po::option& given : split(words)) {
    const std::string value = given.value.empty() ? "" : given.value[0];
    if (given.string_key.empty()) {
      arguments.job.input.files.push_back(value);
      continue;
    }
    const Option& option = *options_by_name().at(given.string_key);
    const auto refuse = [&](const std::string& cause) { throw UsageError("--" + option.name + ' ' + cause); };
    if (!command && option.effect != Effect::files) refuse("is not for merge; give it to each shard");
    if (!seen.insert(option.name).second && !option.is_switch() && !option.has(Option::kRepeats))
      refuse("is given twice");
    if (value.starts_with("--")) refuse("needs a value, but is followed by " + quote(value));
    try {
      if (option.field.parse) option.field.parse(arguments.job, value);
    } catch (const UsageError& error) {
      const std::string advice = suggest_for_value(option.name, value);
      refuse(error.what() + (advice.empty() ? "" : "; " + advice));
    }
  }
  arguments.quiet = seen.contains("quiet");
  arguments.help = seen.contains("help");
  return arguments;
}

}  // namespace pairwave::cli
