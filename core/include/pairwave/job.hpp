// Whole jobs, from files to files: what the command does, as a function.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <stop_token>

#include "pairwave/errors.hpp"
#include "pairwave/options.hpp"

namespace pairwave {

enum class Command : uint8_t { pairs, cross, all, search, cluster };

struct InputOptions {
  std::vector<std::string> files;  ///< "-" is standard input.
  bool literal = false;            ///< `files` are the two sequences themselves.
  std::optional<std::string> list;
  std::optional<AlphabetKind> alphabet;
  bool lines = false;  ///< This and the next two say how to read a file that is not FASTA, FASTQ, SAM or BAM.
  std::optional<std::string> sequence_column;
  std::optional<std::string> name_column;
  bool full_names = false;
  std::optional<std::string> header_pattern;  ///< Its named groups are more fields of each record.
  bool skip_invalid = false;
  std::vector<std::string> group_by;  ///< Only records with equal values in these fields are compared.
};

/// For the format `pretty`. A terminal also gets marks for similar residues, and E-values.
enum class Style : uint8_t { file, terminal, colour };

struct OutputOptions {
  std::string path = "-";
  std::optional<std::string> format;
  std::vector<std::string> columns;
  std::optional<std::string> value;
  bool align = false;
  bool header = true;
  Style style = Style::file;
};

struct ReportOptions {
  std::optional<std::string> stats;
  std::optional<std::string> multiqc;
};

/// Everything that a command line can ask for.
struct Job {
  Command command = Command::pairs;
  InputOptions input;
  ScoringOptions scoring;
  SelectionOptions rows;
  OutputOptions output;
  ReportOptions reports;
  RunOptions run;
  std::optional<Shard> shard;
  std::string command_line;  ///< For SAM's @PG line.
  SearchOptions search;
  ClusterOptions cluster;
};

struct MergeJob {
  std::vector<std::string> parts;  ///< In any order.
  std::string output = "-";
  ReportOptions reports;
  std::optional<int> threads;
};

struct Progress {
  uint64_t pairs = 0;
  std::optional<double> share;  ///< Unknown for a pipe.
};

/// How a run and its caller talk to each other. Any thread may call the functions.
struct Hooks {
  Warn warn = [](const std::string& /*message*/) {};
  std::function<void(const Progress&)> progress;
  std::stop_token stop;
};

/// How often each value of a run's main column occurs.
struct Distribution {
  std::string column;
  int64_t scale = 1;  ///< A key is the value times this, rounded down.
  std::map<int64_t, uint64_t> counts;
};

/// What became of the queries, in a job that chooses among their pairs. In a search they are the patterns.
struct Findings {
  uint64_t matched = 0;
  uint64_t unmatched = 0;
  uint64_t tied = 0;             ///< Several targets have its best score, as far as the rows show.
  uint64_t on_minus_strand = 0;  ///< By its best row.
};

#pragma GCC visibility push(default)

/// The figures of a finished run.
struct Summary {
  std::string command;
  std::string mode;
  std::string alphabet;
  std::string device;    ///< "cpu" or "gpu".
  std::string hardware;  ///< The instruction set or the GPUs.
  std::set<std::string> kernels;
  int threads = 0;
  uint64_t pairs = 0;
  uint64_t rows = 0;
  uint64_t cells = 0;
  uint64_t verified = 0;
  double seconds = 0;
  double kernel_seconds = 0;
  Distribution distribution;
  uint64_t candidates = 0;  ///< The pairs that reached a kernel of the chosen mode.
  std::optional<uint64_t> clusters;
  /// What the job's input and its other options have chosen, such as "--strand both".
  std::vector<std::string> defaults;
  std::vector<std::string> warnings;
  uint64_t unequal_lengths = 0;  ///< The pairs that the mode `hamming` has skipped.
  std::optional<Findings> findings;

  /// Adds the figures of another shard of the same job.
  void add(const Summary& other);
};

/// Does a job. It throws a UsageError, an InputError, a DeviceError or Cancelled, and then leaves no output file.
Summary run(const Job& job, const Hooks& hooks = {});

/// Writes what the job would have written without shards. Returns the sum of the shards' figures.
Summary merge(const MergeJob& job, const Warn& warn);

#pragma GCC visibility pop

}  // namespace pairwave
