// MultiQC's custom content. One file can hold only one table or plot, so a run writes up to three.
#pragma once

#include "pairwave/job.hpp"

namespace pairwave {

/// The given path, for the run's own section. If that is NAME_mqc.json, which MultiQC looks for, two follow: for the
/// row of general statistics, and for the line in the plot of all samples.
std::vector<std::string> multiqc_paths(const std::optional<std::string>& path);
/// What those files hold, in the same order. The sample is named after `path`.
std::vector<std::string> multiqc_contents(const Summary& summary, const std::string& path);

}  // namespace pairwave
