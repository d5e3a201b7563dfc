#pragma once

#include <variant>

#include "core/job/job_run.hpp"

namespace pairwave::python {

/// One aligned pair, with all that it takes to work out any column when it is asked for.
class Row {
 public:
  using Value = std::variant<int64_t, double, std::string>;

  /// Copies the only pair of the results. Null if that was not selected.
  static std::shared_ptr<Row> of(const Results& results);

  explicit Row(const Results& results);
  Row(const Row&) = delete;
  Row& operator=(const Row&) = delete;
  ~Row() = default;

  /// Throws a UsageError if the scoring has no such column.
  [[nodiscard]] Value value(std::string_view name) const;
  /// As the format `pretty` writes it.
  [[nodiscard]] std::string pretty() const;

 private:
  Scoring scoring_;
  Records queries_;
  Records targets_;
  Results results_;
};

/// For a job of one pair.
std::unique_ptr<Destination> make_row_builder(std::function<void(std::shared_ptr<Row>)> deliver);

/// Does the same job for one short pair after another. It keeps what does not depend on the pair, and starts no thread,
/// so a call takes microseconds. Any thread may call it.
class Aligner {
 public:
  explicit Aligner(Job job);

  /// A larger pair needs a whole job, which can use threads and be cancelled. So do some options.
  [[nodiscard]] bool suits(size_t query_length, size_t target_length) const;
  std::shared_ptr<Row> align(std::string_view query, std::string_view target, const Warn& warn);

 private:
  const Settings& settings_for(const Evidence& evidence);

  Job job_;
  Context context_{{.threads = 1}, {}};
  std::mutex mutex_;
  std::map<std::pair<AlphabetKind, std::optional<Side>>, Settings> settings_;
};

}  // namespace pairwave::python
