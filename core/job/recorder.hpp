#pragma once

#include "core/job/destination.hpp"
#include "core/output/renderer.hpp"

namespace pairwave {

/// Sends a job's results to their file in the job's format, as they are or inside a part file, and counts what went by.
class Recorder final : public Destination {
 public:
  /// `targets` is null if they are streamed. A shard has a `head`.
  Recorder(const Job& job, const Scoring& scoring, Format& format, const Records* targets,
           const std::optional<PartHead>& head, OutputFile& file, ThreadPool& pool);

  void record(const Results& results) override;
  void record_clusters(const Records& representatives) override;
  [[nodiscard]] uint64_t rows() const override { return rows_; }
  [[nodiscard]] Distribution distribution() const override { return distribution_; }
  void finish(const PartTail& tail) override;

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
