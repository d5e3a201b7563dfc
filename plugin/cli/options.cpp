#include "plugin/cli/options.hpp"

namespace pairwave::cli {

std::span<const CommandHelp> commands() {
  static const std::vector forms = [] {
    std::vector<CommandHelp> all;
    for (const CommandType& command : all_commands()) {
      for (const auto& [arguments, help] : command.usages) all.push_back({command.name, arguments, help});
    }
    all.push_back({"merge", "PART...", "join the parts that --shard wrote"});
    all.push_back({"doctor", "", "list and test the CPU and the GPUs"});
    return all;
  }();
  return forms;
}

const std::vector<OptionGroup>& option_groups() {
  static const std::vector groups = [] {
    std::vector<OptionGroup> all = job_options();
    all.back().options.push_back({"quiet", 'q', {}, "no progress bar and no closing line", {}, {}, {}, Effect::files});
    all.back().options.push_back({"help", 'h', {}, "show this text", {}, {}, {}, Effect::files});
    for (OptionGroup& group : all) {
      group.title = without_marks(group.title);
      for (Option& option : group.options) option.help = without_marks(option.help);
    }
    return all;
  }();
  return groups;
}

const std::map<std::string, const Option*>& options_by_name() {
  static const auto options = [] {
    std::map<std::string, const Option*> found;
    for (const OptionGroup& group : option_groups()) {
      for (const Option& option : group.options) found[option.name] = &option;
    }
    return found;
  }();
  return options;
}

}  // namespace pairwave::cli
