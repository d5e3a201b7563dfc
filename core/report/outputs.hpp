#pragma once

#include <deque>
#include <optional>

#include "core/output/output_file.hpp"
#include "core/output/sink.hpp"
#include "core/report/summary.hpp"

namespace pairwave {

/// The files that a run writes. They are opened first, so that a bad path costs no computing, and appear together.
class Outputs {
 public:
  /// Call check_outputs() first.
  Outputs(const std::string& path, const ReportOptions& reports, const std::optional<std::string>& representatives = {},
          const std::optional<std::string>& counts = {});

  OutputFile& results() { return results_; }
  /// These are there if the options name them.
  std::optional<OutputFile>& representatives() { return representatives_; }
  std::optional<OutputFile>& counts() { return counts_; }
  /// Has write(sink) fill one of those, if it is there.
  static void fill(std::optional<OutputFile>& file, ThreadPool& pool, const std::function<void(Sink&)>& write);
  /// Throws a UsageError if the results, which are `what`, would go to a terminal.
  void require_no_terminal(const std::string& what) const;
  void commit(const Summary& summary);

 private:
  OutputFile results_;
  std::optional<OutputFile> representatives_;
  std::optional<OutputFile> counts_;
  std::optional<OutputFile> stats_;
  std::deque<OutputFile> multiqc_;
};

}  // namespace pairwave
