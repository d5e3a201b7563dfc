#include "plugin/cli/arguments.hpp"

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <iomanip>
#include <map>
#include <set>
#include <sstream>

#include "core/errors.hpp"

namespace pairwave::cli {
namespace {

namespace po = boost::program_options;

constexpr unsigned kHelpWidth = 100;

po::options_description describe(const OptionGroup& group) {
  po::options_description description(group.title, kHelpWidth, kHelpWidth * 2 / 3);
  for (const Option& option : group.options) {
    const std::string names = option.name + (option.letter != 0 ? std::string{',', option.letter} : "");
    if (option.value.empty()) {
      description.add_options()(names.c_str(), option.help.c_str());
    } else {
      description.add_options()(names.c_str(), po::value<std::string>()->value_name(option.value), option.help.c_str());
    }
  }
  return description;
}

std::map<std::string, const Option*> options_by_name() {
  std::map<std::string, const Option*> options;
  for (const OptionGroup& group : option_groups()) {
    for (const Option& option : group.options) options[option.name] = &option;
  }
  return options;
}

[[noreturn]] void refuse_unknown(const std::string& word) {
  std::string stem = word.substr(std::min(word.find_first_not_of('-'), word.size()));
  stem = stem.substr(0, stem.find('='));
  std::ranges::replace(stem, '_', '-');
  std::string alike;
  for (const auto& [name, option] : options_by_name()) {
    if (stem.size() < 3 || (name.find(stem) == std::string::npos && !stem.starts_with(name))) continue;
    alike += (alike.empty() ? "--" : " or --") + name;
  }
  throw UsageError("there is no option " + quote(word) +
                   (alike.empty() ? "; pairwave --help lists them" : "; did you mean " + alike + '?'));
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

Request parse_arguments(const std::vector<std::string>& words, bool merging) {
  const std::map<std::string, const Option*> options = options_by_name();
  Request request;
  std::set<std::string> seen;
  for (const po::option& given : split(words)) {
    const std::string value = given.value.empty() ? "" : given.value[0];
    if (given.string_key.empty()) {
      request.job.input.files.push_back(value);
      continue;
    }
    const Option& option = *options.at(given.string_key);
    try {
      if (merging && !option.for_merge) throw UsageError("is not for merge; give it to each shard");
      if (!seen.insert(option.name).second && !option.value.empty()) throw UsageError("is given twice");
      if (value.starts_with("--")) throw UsageError("needs a value, but is followed by " + quote(value));
      option.apply(request, value);
    } catch (const UsageError& error) {
      throw UsageError("--" + option.name + ' ' + error.what());
    }
  }
  return request;
}

std::string help_text() {
  constexpr int kUsageWidth = 47;
  std::ostringstream text;
  text << "pairwave: " << kTagline << "\n\n";
  for (const CommandHelp& command : commands()) {
    const std::string usage = "  pairwave " + std::string(command.name) + ' ' + std::string(command.arguments);
    text << std::left << std::setw(kUsageWidth) << usage << "  " << command.help << '\n';
  }
  text << "  pairwave --version\n";
  for (const OptionGroup& group : option_groups()) text << '\n' << describe(group);
  text << "\nExit status: " << kExitStatuses << '\n';
  return text.str();
}

}  // namespace pairwave::cli
