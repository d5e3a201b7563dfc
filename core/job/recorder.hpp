#pragma once

#include "core/output/renderer.hpp"
#include "core/shards/part_file.hpp"

namespace pairwave {

/// The consumer of a job's results. It sends them to their file in the job's format, as they are or inside a part file,
/// and counts what went by.
class Recorder {
 public:
  /// `targets` is null if they are streamed. A shard has a `head`.
  Recorder(const Job& job, const Scoring& scoring, Format& format, const Records* targets,
           const std::optional<PartHead>& head, OutputFile& file, ThreadPool& pool);

  void record(const Results& results);
  /// Follows the rows of all of their records.
  void record_clusters(const Records& representatives);
  [[nodiscard]] uint64_t rows() const { return rows_; }
  [[nodiscard]] const Distribution& distribution() const { return distribution_; }
  /// Only a shard uses the tail.
  void finish(const PartTail& tail);

 private:
  [[nodiscard]] Text header(const Records* targets);

  Format& format_;
  Distribution distribution_;
  Renderer renderer_;
  bool header_last_ = false;
  std::unique_ptr<Sink> sink_;
  std::optional<PartWriter> part_;
  uint64_t rows_ = 0;
};

}  // namespace pairwave
