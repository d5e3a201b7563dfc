// Every option of a job, declared once in options.cpp. Parsing, checks, help, the man page, the shell's completion and
// the settings that a shard records all follow from that table.
#pragma once

#include <functional>

#include "pairwave/job.hpp"

namespace pairwave {

/// Where an option's value lives in a Job.
struct Field {
  /// Throws a UsageError, whose text follows the option's name, for a bad value.
  std::function<void(Job&, const std::string&)> parse;
  /// The value in one fixed spelling, or nothing if the job does not have the option.
  std::function<std::optional<std::string>(const Job&)> spell;
};

/// Looks at a job that has a certain option. Returns what is wrong, as text that follows the option's name, or nothing.
/// The job's alphabet may still be unknown.
using Rule = std::string (*)(const Job&);

/// What an option changes.
enum class Effect : uint8_t {
  results,  ///< All shards of a job must agree on its value.
  content,  ///< It names a file. Shards must agree on what the file holds, but not on its path.
  run,      ///< No result depends on it.
  files,    ///< Likewise, and `merge` takes it too.
};

struct Option {
  std::string name;
  char letter = 0;
  std::string value;  ///< The value's name, or its choices between bars. Empty for a switch.
  std::string help;
  Field field;
  std::vector<Rule> rules;
  Effect effect = Effect::results;
  bool repeats = false;  ///< It may be given more than once.
};

struct OptionGroup {
  std::string title;
  std::vector<Option> options;
  std::optional<Command> command;  ///< If it is set, no other command takes them.
};

const std::vector<OptionGroup>& job_options();

/// Throws a UsageError for options that make no sense together, or with the alphabet if that is known.
void check_options(const Job& job);
/// The same, and for files that do not suit the command.
void check(const Job& job);

}  // namespace pairwave
