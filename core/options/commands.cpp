#include "core/options/commands.hpp"

#include "core/job/runners.hpp"

namespace pairwave {
namespace {

using Names = std::vector<std::string>;

Names pair_columns(const Job& /*job*/, const Scoring& scoring) {
  const Scheme& scheme = scoring.scheme;
  Names names = {"query", "target", "query_length", "target_length"};
  if (scoring.both_strands()) names.emplace_back("strand");
  names.emplace_back(scheme.unit_costs() && scheme.mode != Mode::lcs ? "distance" : "score");
  if (scheme.unit_costs()) names.emplace_back("similarity");
  return names;
}

Names site_columns(const Job& job, const Scoring& scoring) {
  Names names = {"query", "target", "strand", "target_start", "target_end"};
  const Names values =
      scoring.scheme.local() ? Names{"identity", "query_coverage", "score"} : Names{"distance", "cigar"};
  names.insert(names.end(), values.begin(), values.end());
  if (target_files(job).size() > 1) names.insert(names.begin(), "sample");
  return names;
}

Names cluster_columns(const Job& /*job*/, const Scoring& /*scoring*/) {
  return {"query", "target", "cluster", "cluster_size"};
}

}  // namespace

std::span<const CommandType> all_commands() {
  using enum Role;
  // clang-format off
  static const std::vector<CommandType> commands = {
    {"pairs", kListsPairs,
     {{"QUERIES TARGETS", "record i of one file with record i of the other"},
      {"FILE", "records 1 and 2, 3 and 4, and so on"},
      {"--literal A B", "two sequences typed here"},
      {"--list LIST QUERIES [TARGETS]", "the records named on each line of LIST"}},
     {streamed, streamed, 1, 2, "one or two files of sequences"},
     {std::nullopt, pair_columns}, run_comparison},
    {"cross", kFillsMatrix,
     {{"QUERIES TARGETS", "each query with each target"}},
     {streamed, held, 2, 2, "two files, the queries and the targets"},
     {std::nullopt, pair_columns}, run_comparison},
    {"all", kFillsTriangle,
     {{"FILE", "each record with each later one"}},
     {held, held, 1, 1, "one file", "cross compares two"},
     {std::nullopt, pair_columns}, run_comparison},
    {"search", kFindsSites,
     {{"PATTERNS TARGETS...", "every site or local hit of each pattern"},
      {"--pattern TEXT TARGETS...", "the same for a pattern typed here"}},
     {patterns, searched, 2, SIZE_MAX, "a file of patterns, and one or more of targets", "`--pattern` takes the place of the first"},
     {Mode::edit, site_columns, "distance"}, run_search},
    {"cluster", kFormsClusters,
     {{"FILE...", "group the records into clusters"}},
     {pooled, pooled, 1, SIZE_MAX, "one or more files of sequences"},
     {Mode::edit, cluster_columns, "cluster_size"}, run_cluster},
  };
  // clang-format on
  return commands;
}

std::optional<Command> command_named(std::string_view name) {
  const auto found = std::ranges::find(all_commands(), name, &CommandType::name);
  if (found == all_commands().end()) return std::nullopt;
  return static_cast<Command>(found - all_commands().begin());
}

std::string commands_with(unsigned traits) {
  std::string names;
  for (const CommandType& command : all_commands()) {
    if (command.has(traits)) names.append(names.empty() ? "" : ", ").append(command.name);
  }
  if (const size_t last = names.rfind(','); last != std::string::npos) names.replace(last, 1, " and");
  return names;
}

std::span<const std::string> target_files(const Job& job) {
  const bool first_has_patterns = role_of(job, 0) == Role::patterns && job.search.patterns.empty();
  return std::span(job.input.files).subspan(first_has_patterns && !job.input.files.empty() ? 1 : 0);
}

Role role_of(const Job& job, size_t input) {
  // A list may name its records in any order.
  if (job.input.list) return Role::held;
  const CommandType::Inputs& inputs = type_of(job.command).inputs;
  return input == 0 ? inputs.first : inputs.others;
}

}  // namespace pairwave
