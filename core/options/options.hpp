// Every option of a job, declared once in options.cpp. Parsing, checks, help, the man page, the shell's completion and
// the settings that a shard records all follow from that table.
#pragma once

#include <functional>

#include "core/options/commands.hpp"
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

/// What an option takes.
struct Value {
  enum class Kind : uint8_t {
    none,
    choice,
    whole,
    number,
    ratio,
    ratios,
    costs,
    text,
    texts,
    path,
    size,
    region,
    column,
    columns
  };

  Kind kind = Kind::none;
  std::string name;  ///< For help.
  std::vector<std::string> choices;
};

template <>
inline constexpr std::array kNames<Value::Kind> = {"none", "choice", "whole", "number", "ratio",  "ratios", "costs",
                                                   "text", "texts",  "path",  "size",   "region", "column", "columns"};

struct Option {
  enum Trait : uint8_t {
    kChoosesRows = 1,  ///< So it is not for a matrix.
    kShapesTable = 2,
    kReadsFiles = 4,
    kOnlyInShell = 8,  ///< Python has no keyword for it.
    kRepeats = 16,     ///< It may be given more than once.
  };

  /// Where it can be given.
  struct Scope {
    unsigned commands = kAnyCommand;  ///< CommandTraits.
    unsigned traits = 0;
  };

  std::string name;
  char letter = 0;
  Value value;
  std::string help;
  Field field;
  std::vector<Rule> rules;
  Scope scope;
  Effect effect = Effect::results;

  [[nodiscard]] bool has(unsigned any_of) const { return (scope.traits & any_of) != 0; }
  [[nodiscard]] bool is_switch() const { return value.kind == Value::Kind::none; }
};

struct OptionGroup {
  std::string title;
  std::vector<Option> options;
};

const std::vector<OptionGroup>& job_options();

/// Throws a UsageError for options that make no sense together, or with the alphabet if that is known.
void check_options(const Job& job);
/// The same, and for files that do not suit the command.
void check(const Job& job);

}  // namespace pairwave
