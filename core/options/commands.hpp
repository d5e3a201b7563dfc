// Every command, declared once in commands.cpp.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/output/command_traits.hpp"
#include "core/scoring/scoring.hpp"
#include "pairwave/job.hpp"

namespace pairwave {

class JobRun;

/// How a command reads one of its inputs.
enum class Role : uint8_t {
  streamed,  ///< A batch at a time.
  held,      ///< Whole, before the first pair.
  patterns,  ///< Held, and sought in the others.
  searched,  ///< Streamed past the patterns. Its records may be chromosomes.
  pooled,    ///< One after another, into one collection.
};

struct CommandType {
  /// One way to call it.
  struct Usage {
    std::string_view arguments;
    std::string_view help;
  };

  struct Inputs {
    Role first;
    Role others;
    size_t least;
    size_t most;
    std::string_view needed;  ///< For a message.
    std::string_view advice;
  };

  struct Defaults {
    std::optional<Mode> mode;
    std::vector<std::string> (*columns)(const Job&, const Scoring&);
    std::string_view main_column;  ///< A report shows its distribution. If it is empty, the mode decides.
  };

  std::string_view name;
  CommandTrait trait;  ///< This decides which options and formats it takes.
  std::vector<Usage> usages;
  Inputs inputs;
  Defaults defaults;
  Summary (*run)(JobRun&);

  [[nodiscard]] bool has(unsigned any_of) const { return (trait & any_of) != 0; }
};

/// In the order of Command.
std::span<const CommandType> all_commands();
inline const CommandType& type_of(Command command) { return all_commands()[static_cast<size_t>(command)]; }
std::optional<Command> command_named(std::string_view name);
/// Such as "cross, all and search".
std::string commands_with(unsigned traits);

inline const std::optional<std::string>& counts_path(const Job& job) {
  return job.search.counts ? job.search.counts : job.cluster.counts;
}

/// Where each file is a sample: all but that of the patterns.
std::span<const std::string> target_files(const Job& job);

/// The role of the job's input with this number. Typed patterns count as the first.
Role role_of(const Job& job, size_t input);

}  // namespace pairwave
