#include "core/report/outputs.hpp"

#include <unistd.h>

#include "core/report/multiqc.hpp"
#include "pairwave/errors.hpp"

namespace pairwave {
Outputs::Outputs(const std::string& path, const ReportOptions& reports,
                 const std::optional<std::string>& representatives, const std::optional<std::string>& counts)
    : results_(path) {
  if (representatives) representatives_.emplace(*representatives);
  if (counts) counts_.emplace(*counts);
  if (reports.stats) stats_.emplace(*reports.stats);
  for (const std::string& file : multiqc_paths(reports.multiqc)) multiqc_.emplace_back(file);
}

void Outputs::fill(std::optional<OutputFile>& file, ThreadPool& pool, const std::function<void(Sink&)>& write) {
  if (!file) return;
  const std::unique_ptr<Sink> sink = make_file_sink(*file, pool);
  write(*sink);
  sink->finish();
}

void Outputs::require_no_terminal(const std::string& what) const {
  if (isatty(results_.descriptor()) != 0)
    throw UsageError(what + " is binary and would garble the terminal; give `-o FILE`");
}

void Outputs::commit(const Summary& summary) {
  if (stats_) stats_->write(stats_json(summary));
  if (!multiqc_.empty()) {
    const std::vector<std::string> contents = multiqc_contents(summary, multiqc_[0].name());
    for (size_t k = 0; k < multiqc_.size(); ++k) multiqc_[k].write(contents[k]);
  }
  // The results come first, so that no report is ever left to describe results that failed to appear.
  std::vector<OutputFile*> files = {&results_};
  for (std::optional<OutputFile>* file : {&representatives_, &counts_, &stats_}) {
    if (*file) files.push_back(&**file);
  }
  for (OutputFile& file : multiqc_) files.push_back(&file);
  for (OutputFile* file : files) file->close();
  OutputFile::commit(files);
}

}  // namespace pairwave
