#include "core/report/outputs.hpp"

#include <unistd.h>

#include <filesystem>

#include "core/engine/messages.hpp"

namespace pairwave {
namespace {

namespace fs = std::filesystem;

/// Whether writing to `a` would destroy `b`. Devices and pipes can be shared.
bool overwrites(const fs::path& a, const fs::path& b) {
  std::error_code error;
  if (fs::exists(a, error)) return fs::is_regular_file(a, error) && fs::equivalent(a, b, error);
  return fs::weakly_canonical(fs::absolute(a, error), error) == fs::weakly_canonical(fs::absolute(b, error), error);
}

const std::string& checked(const std::string& path, const ReportOptions& reports, const ClusterOptions& clusters,
                           const std::vector<std::string>& inputs) {
  std::vector<std::string> outputs;
  for (const std::optional<std::string>& given :
       {std::optional(path), clusters.representatives, clusters.counts, reports.stats, reports.multiqc}) {
    if (!given) continue;
    const std::string output = *given == "-" ? "/dev/stdout" : *given;
    for (const std::string& input : inputs) {
      if (!overwrites(output, input == "-" ? "/dev/stdin" : input)) continue;
      throw UsageError("the output " + quote(output) + " is also an input; choose another name");
    }
    for (const std::string& earlier : outputs) {
      if (!overwrites(output, earlier) && !(output == earlier && output == "/dev/stdout")) continue;
      throw UsageError("two outputs would go to " + quote(output) + "; give each a file of its own");
    }
    outputs.push_back(output);
  }
  return path;
}

}  // namespace

Outputs::Outputs(const std::string& path, const ReportOptions& reports, const std::vector<std::string>& inputs,
                 const ClusterOptions& clusters)
    : results_(checked(path, reports, clusters, inputs)) {
  if (clusters.representatives) representatives_.emplace(*clusters.representatives);
  if (clusters.counts) counts_.emplace(*clusters.counts);
  if (reports.stats) stats_.emplace(*reports.stats);
  if (reports.multiqc) multiqc_.emplace(*reports.multiqc);
}

void Outputs::require_no_terminal(const std::string& what) const {
  if (isatty(results_.descriptor()) != 0)
    throw UsageError(what + " is binary and would garble the terminal; give -o FILE");
}

void Outputs::commit(const Summary& summary) {
  if (stats_) stats_->write(stats_json(summary));
  if (multiqc_) multiqc_->write(multiqc_json(summary, multiqc_->name()));
  // The results come first, so that no report is ever left to describe results that failed to appear.
  for (const auto step : {&OutputFile::close, &OutputFile::commit}) {
    (results_.*step)();
    for (std::optional<OutputFile>* file : {&representatives_, &counts_, &stats_, &multiqc_}) {
      if (*file) (**file.*step)();
    }
  }
}

}  // namespace pairwave
