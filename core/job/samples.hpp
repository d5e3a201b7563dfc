#pragma once

#include <unordered_map>

#include "core/cluster/clusters.hpp"
#include "core/output/delimited.hpp"
#include "core/output/sink.hpp"
#include "core/sequences/fields.hpp"

namespace pairwave {

/// Reads each record's abundance and sample from its fields, and writes the table of their counts.
class Samples {
 public:
  /// It keeps references to both. Only for a table of counts does it keep anything of the records.
  Samples(const ClusterOptions& options, const Fields& fields) : options_(options), fields_(fields) {}

  /// The next records come from the file of this sample, unless they name another.
  void begin_file(std::string sample);
  /// A file without records gets a column too.
  void end_empty_file() { file_sample(); }
  /// Returns the abundances of the records, which last until the next call.
  std::span<const uint64_t> add(const Records& block);

  /// A row for each cluster, and a column for each sample.
  void write_counts(const cluster::Collection& collection, const cluster::Clusters& clusters, const Dialect& dialect,
                    Sink& sink) const;

 private:
  /// A record's part in the table.
  struct Count {
    uint32_t sample;
    uint64_t abundance;
  };

  uint64_t abundance_of(const Records& block, uint32_t record, std::string_view size);
  uint32_t number_of(std::string_view sample);
  uint32_t file_sample();

  const ClusterOptions& options_;
  const Fields& fields_;
  std::string file_sample_name_;
  std::optional<uint32_t> file_sample_;
  std::vector<std::string> names_;
  std::unordered_map<std::string, uint32_t> numbers_;
  std::vector<Count> counts_;
  std::vector<uint64_t> abundances_;
  uint64_t total_ = 0;
};

}  // namespace pairwave
