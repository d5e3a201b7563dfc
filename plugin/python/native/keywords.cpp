#include "plugin/python/native/keywords.hpp"

#include <algorithm>

#include "core/options/rules.hpp"
#include "core/options/values.hpp"

namespace pairwave::python {
namespace {

constexpr auto kOnlyInShell =
    std::to_array<std::string_view>({"literal", "pattern", "output", "format", "no-header", "shard", "multiqc"});
constexpr auto kFunctions =
    std::to_array<std::string_view>({"align", "pairs", "cross", "all", "search", "cluster", "matrix"});

/// An option's rules tell where it would always be refused.
bool suits(std::string_view function, const OptionGroup& group, const Option& option) {
  const auto has = [&](auto... any) { return ((std::ranges::count(option.rules, any) > 0) || ...); };
  if (group.command) return function == name_of(*group.command);
  if (has(rules::only_for_pairs)) return function == "pairs";
  if (has(rules::value)) return function == "matrix";
  if (function == "search") return !has(rules::not_for_search);
  if (function == "cluster") return !has(rules::not_for_cluster);
  if (function == "cross" || function == "all") return true;
  if (has(rules::top, rules::top_by, rules::needs_top)) return false;
  if (function == "pairs") return true;
  if (has(rules::align, rules::columns, rules::keep_unmatched)) return false;
  return function == "matrix" ? !has(rules::not_for_matrix) : !has(rules::only_for_files, rules::name_column);
}

std::vector<Keyword> list_keywords() {
  std::vector<Keyword> all;
  for (const OptionGroup& group : job_options()) {
    for (const Option& option : group.options) {
      if (std::ranges::count(kOnlyInShell, option.name) > 0) continue;
      Keyword& keyword = all.emplace_back(Keyword{&option});
      for (const std::string_view function : kFunctions) {
        if (suits(function, group, option)) keyword.functions.emplace_back(function);
      }
    }
  }
  return all;
}

}  // namespace

const std::vector<Keyword>& keywords() {
  static const std::vector<Keyword> all = list_keywords();
  return all;
}

Job job_of(const std::string& command, const std::map<std::string, std::string>& values) {
  Job job = {.command = parse_choice<Command>(command), .output = {.path = "/dev/null"}};
  for (const Keyword& keyword : keywords()) {
    const Option& option = *keyword.option;
    const auto value = values.find(option.name);
    if (value == values.end()) continue;
    try {
      // Python has one alphabet more than the command.
      if (option.name == "alphabet" && value->second != "auto") {
        job.input.alphabet = parse_choice<AlphabetKind>(value->second);
      } else {
        option.field.parse(job, value->second);
      }
    } catch (const UsageError& error) {
      throw UsageError("--" + option.name + ' ' + error.what());
    }
  }
  return job;
}

}  // namespace pairwave::python
