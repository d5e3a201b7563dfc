// Comparing sequences that are in memory, without files or text.
#pragma once

#include <memory>
#include <span>
#include <stop_token>
#include <string_view>

#include "pairwave/errors.hpp"
#include "pairwave/options.hpp"

namespace pairwave {

/// How much to find out about each pair. Each step costs more than the one before.
enum class Detail : uint8_t { score, alignment, cigar };

struct Comparison {
  ScoringOptions scoring;
  SelectionOptions selection;
  Detail detail = Detail::score;
  SearchOptions search;    ///< Only for search(), and without typed patterns.
  ClusterOptions cluster;  ///< Only for cluster().
};

/// Positions are 0-based and half-open, on the sequences as they were given.
struct AlignmentSummary {
  int query_start = 0;
  int query_end = 0;
  int target_start = 0;
  int target_end = 0;
  int matches = 0;
  int mismatches = 0;
  int gap_opens = 0;
  int gap_columns = 0;
  double identity = 0;
};

struct PairResult {
  uint64_t query = 0;  ///< The places of the two sequences in their collections, from 0.
  uint64_t target = 0;
  double score = 0;
  bool reverse = false;                       ///< The query's reverse complement scored higher.
  std::optional<AlignmentSummary> alignment;  ///< From Detail::alignment on.
  std::string cigar;                          ///< With Detail::cigar: =, X, I and D along the target.
  bool comparable = true;                     ///< If not, by `min_compared`, its score is NaN, and it has no alignment.
  uint64_t cluster = 0;                       ///< From cluster(), which numbers them from 1.
  int frame = 0;                              ///< With `translate`: from 1 to 3, or from -1 to -3.
};

/// Gets the selected pairs in order, some at a time. Calls never overlap, but may come from any of the engine's
/// threads. The span lasts until the call returns. An exception ends the comparison, and reaches its caller.
using OnResults = std::function<void(std::span<const PairResult>)>;

#pragma GCC visibility push(default)

/// Sequences that serve any number of calls. Their index, and their copy on a GPU, last for as long as they live.
/// Copies share the data.
class Sequences {
 public:
  [[nodiscard]] size_t size() const;

 private:
  friend class Engine;
  struct Data;

  explicit Sequences(std::shared_ptr<Data> data) : data_(std::move(data)) {}

  std::shared_ptr<Data> data_;
};

/// Owns threads, devices and a memory budget. Engines share nothing, and several threads may call one at once.
/// A comparison throws a UsageError, an InputError, a DeviceError, or Cancelled within a second of a stop request.
class Engine {
 public:
  explicit Engine(const RunOptions& options = {}, Warn warn = {});
  Engine(Engine&& other) noexcept;
  Engine& operator=(Engine&& other) noexcept;
  ~Engine();

  /// Reads each text as the sequence of a FASTA record. Tokens are separated by whitespace.
  [[nodiscard]] Sequences encode(std::span<const std::string_view> texts, AlphabetKind alphabet);

  /// Query i with target i.
  void pairs(const Sequences& queries, const Sequences& targets, const Comparison& comparison,
             const OnResults& on_results, std::stop_token stop = {});
  /// Each query with each target.
  void cross(const Sequences& queries, const Sequences& targets, const Comparison& comparison,
             const OnResults& on_results, std::stop_token stop = {});
  /// Each sequence with each later one or, if only the top ones are selected, with each other one.
  void all(const Sequences& sequences, const Comparison& comparison, const OnResults& on_results,
           std::stop_token stop = {});
  /// Every site of each pattern in each target, target by target. The pattern is the query.
  void search(const Sequences& patterns, const Sequences& targets, const Comparison& comparison,
              const OnResults& on_results, std::stop_token stop = {});
  /// Each sequence, as the query, with the representative of its cluster.
  void cluster(const Sequences& sequences, const Comparison& comparison, const OnResults& on_results,
               std::stop_token stop = {});

 private:
  class State;

  std::unique_ptr<State> state_;
};

#pragma GCC visibility pop

}  // namespace pairwave
