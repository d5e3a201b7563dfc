#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

namespace pairwave {

/// How often each value of a run's main column occurs.
struct Distribution {
  std::string column;
  int64_t scale = 1;  ///< A key is the value times this, rounded down.
  std::map<int64_t, uint64_t> counts;
};

/// The figures of a finished run.
struct Summary {
  std::string command;
  std::string mode;
  std::string alphabet;
  std::string device;    ///< "cpu" or "gpu".
  std::string hardware;  ///< The instruction set or the cards.
  std::set<std::string> kernels;
  int threads = 0;
  uint64_t pairs = 0;
  uint64_t rows = 0;
  uint64_t cells = 0;
  uint64_t verified = 0;
  double seconds = 0;
  double kernel_seconds = 0;
  Distribution distribution;

  /// Adds the figures of another shard of the same job.
  void add(const Summary& other);
};

/// Such as "1,234 pairs, 56 rows in 0.78 s (edit, dna, cpu: AVX2)".
std::string summary_line(const Summary& summary);
std::string stats_json(const Summary& summary);
/// MultiQC custom content. The sample is named after `path`.
std::string multiqc_json(const Summary& summary, const std::string& path);

/// With commas between the thousands.
std::string grouped(uint64_t number);

}  // namespace pairwave
