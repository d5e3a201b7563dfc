// The one place in which a job gets its defaults. The engine, the formats, the summary and the shards all read the
// result.
#pragma once

#include "core/engine/selector.hpp"
#include "core/sequences/fields.hpp"
#include "pairwave/job.hpp"

namespace pairwave {

/// What a job's input has shown.
struct Evidence {
  /// As in Survey.
  struct Input {
    std::string name;
    bool is_empty = false;
    std::vector<std::string> fields;
    std::vector<std::string> columns;
    bool has_sizes_in_names = false;
  };

  AlphabetKind alphabet = AlphabetKind::dna;
  bool alphabet_is_close_call = false;  ///< Only the shares of the letters have decided it.
  bool mixed_orientation = false;
  std::optional<Side> translated;  ///< The side that is DNA, though the alphabet is protein.
  std::vector<Input> inputs;
};

/// A job with nothing left open.
struct Settings {
  Job job;
  ChanceFloor floor = ChanceFloor::none;
  bool orientation_matters = false;   ///< Evidence of mixed orientation would change the strands.
  std::vector<std::string> defaults;  ///< As in Summary.
  Scoring scoring;
  Fields fields;

  [[nodiscard]] Criteria criteria() const { return {job.rows, floor}; }
};

/// Fills in the mode where the command has its own. It is needed before any input is opened.
Job with_command_defaults(Job job);

/// Whether the job could need tracebacks, as far as its options tell.
bool may_trace(const Job& job);

/// Whether the job has an option that only DNA takes.
bool asks_for_dna(const Job& job);

/// The job has its command's defaults. This loads the matrix, and throws a UsageError for any option that does not suit
/// the alphabet or the scoring.
Settings settle(Job job, const Evidence& evidence);

}  // namespace pairwave
