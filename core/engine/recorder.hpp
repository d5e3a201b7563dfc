#pragma once

#include "core/engine/renderer.hpp"
#include "core/shards/part_file.hpp"

namespace pairwave {

/// Sends a run's text to its file, as it is or inside a part file, and counts what went by.
class Recorder {
 public:
  /// With a shard, `head` goes into the part. `targets` names their file in messages.
  Recorder(const Job& job, const PartHead& head, OutputFile& file, int threads, const std::string& targets);

  void write(const Passage& passage, Summary& summary);
  void finish(const PartTail& tail);

 private:
  std::unique_ptr<Sink> sink_;
  std::optional<PartWriter> part_;
};

/// The column whose distribution a run reports.
struct MainColumn {
  Distribution empty;
  int64_t (*key)(const Result&);

  static MainColumn of(const Job& job, const Scoring& scoring);
};

/// Covers every option that changes a job's output, as it takes effect: a default equals the same value typed out.
Fingerprint fingerprint_options(const Job& job, const Scoring& scoring);

}  // namespace pairwave
