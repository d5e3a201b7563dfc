#include "plugin/python/native/keywords.hpp"

#include <algorithm>

#include "core/options/values.hpp"
#include "core/system/messages.hpp"

namespace pairwave::python {
namespace {

/// One of the package's functions. It takes the options of a command, except those with some traits.
struct Function {
  std::string_view name;
  unsigned command;
  unsigned lacks = 0;
};

bool takes(const Function& function, const Option& option) {
  // A table has no value for each pair.
  if (option.value.kind == Value::Kind::column) return function.name == "matrix";
  return (option.scope.commands & function.command) == function.command && !option.has(function.lacks);
}

std::vector<Keyword> list_keywords() {
  std::vector<Function> functions = {{"align", kListsPairs | kFillsMatrix, Option::kShapesTable | Option::kReadsFiles},
                                     {"matrix", kFillsMatrix, Option::kShapesTable | Option::kChoosesRows}};
  for (const CommandType& command : all_commands()) functions.push_back({command.name, command.trait});
  std::vector<Keyword> all;
  for (const OptionGroup& group : job_options()) {
    for (const Option& option : group.options) {
      if (option.has(Option::kOnlyInShell)) continue;
      Keyword& keyword = all.emplace_back(Keyword{option.name, &option});
      std::ranges::replace(keyword.name, '-', '_');
      for (const Function& function : functions) {
        if (takes(function, option)) keyword.functions.emplace_back(function.name);
      }
      if (option.has(Option::kReadsFiles) || option.name == "alphabet") keyword.functions.emplace_back("Sequences");
    }
  }
  return all;
}

/// `flag` is "--name" or "-n".
const Keyword* keyword_of(std::string_view flag) {
  const auto found = std::ranges::find_if(keywords(), [&](const Keyword& keyword) {
    return flag.size() == 2 ? flag[1] == keyword.option->letter : flag.substr(2) == keyword.option->name;
  });
  return found != keywords().end() ? &*found : nullptr;
}

std::string as_argument(const Value& kind, const std::string& value) {
  using enum Value::Kind;
  if (value == kind.name) return "...";
  if ((kind.kind == costs || kind.kind == ratios) && value.find(',') != std::string::npos) return '(' + value + ')';
  return kind.kind == whole || kind.kind == number || kind.kind == ratio || kind.kind == costs ? value
                                                                                               : '\'' + value + '\'';
}

}  // namespace

const std::vector<Keyword>& keywords() {
  static const std::vector<Keyword> all = list_keywords();
  return all;
}

Message::Message(std::string_view marked) {
  // A message may quote any bytes of a file.
  text = printable(with_options_spelled(marked, [&](std::string_view option) {
    const size_t blank = option.find(' ');
    const Keyword* keyword = keyword_of(option.substr(0, blank));
    if (keyword == nullptr) return std::string(option);
    if (std::ranges::count(keywords, keyword->name) == 0) keywords.push_back(keyword->name);
    if (blank == std::string_view::npos) return keyword->name;
    return keyword->name + '=' + as_argument(keyword->option->value, std::string(option.substr(blank + 1)));
  }));
}

Job job_of(const std::string& command, const std::map<std::string, std::string>& values) {
  Job job = {.command = command_named(command).value(), .output = {.path = "/dev/null"}};
  for (const Keyword& keyword : keywords()) {
    const Option& option = *keyword.option;
    const auto value = values.find(keyword.name);
    if (value == values.end()) continue;
    try {
      // Python has one alphabet more than the command.
      if (option.name == "alphabet" && value->second != "auto") {
        job.input.alphabet = parse_choice<AlphabetKind>(value->second);
      } else {
        option.field.parse(job, value->second);
      }
    } catch (const UsageError& error) {
      throw UsageError("`--" + option.name + "` " + error.marked());
    }
  }
  return job;
}

}  // namespace pairwave::python
