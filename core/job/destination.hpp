#pragma once

#include "core/engine/results.hpp"
#include "core/shards/part_file.hpp"

namespace pairwave {

/// Where a job's results go: a file, or the memory of the program that runs it.
class Destination {
 public:
  Destination() = default;
  Destination(const Destination&) = delete;
  Destination& operator=(const Destination&) = delete;
  virtual ~Destination() = default;

  virtual void record(const Results& results) = 0;
  /// Follows the rows of all of their records.
  virtual void record_clusters(const Records& /*representatives*/) {}
  [[nodiscard]] virtual uint64_t rows() const = 0;
  [[nodiscard]] virtual Distribution distribution() const { return {}; }
  /// Only a shard uses the tail.
  virtual void finish(const PartTail& tail) = 0;
};

}  // namespace pairwave
