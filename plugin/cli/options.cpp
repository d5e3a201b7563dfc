#include "plugin/cli/options.hpp"

namespace pairwave::cli {
namespace {

constexpr auto kCommands = std::to_array<CommandHelp>({
    {"pairs", "QUERIES TARGETS", "record i of one file with record i of the other"},
    {"pairs", "FILE", "records 1 and 2, 3 and 4, and so on"},
    {"pairs", "--literal A B", "two sequences typed here"},
    {"pairs", "--list LIST QUERIES [TARGETS]", "the records named on each line of LIST"},
    {"cross", "QUERIES TARGETS", "each query with each target"},
    {"all", "FILE", "each record with each later one"},
    {"search", "PATTERNS TARGETS", "every site of each pattern in each target"},
    {"search", "--pattern TEXT TARGETS", "every site of a pattern typed here"},
    {"cluster", "FILE...", "group the records into clusters"},
    {"merge", "PART...", "join the parts that --shard wrote"},
    {"doctor", "", "list and test the CPU and the GPUs"},
});

}  // namespace

std::span<const CommandHelp> commands() { return kCommands; }

const std::vector<OptionGroup>& option_groups() {
  static const std::vector groups = [] {
    std::vector<OptionGroup> all = job_options();
    all.back().options.push_back({"quiet", 'q', "", "no progress bar and no closing line", {}, {}, Effect::files});
    all.back().options.push_back({"help", 'h', "", "show this text", {}, {}, Effect::files});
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
