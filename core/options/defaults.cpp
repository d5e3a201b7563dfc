#include "core/options/options.hpp"
#include "core/output/format.hpp"

namespace pairwave {

Job with_command_defaults(Job job) {
  const bool counts_snps = job.scoring.preset == Preset::genomes && format_of(job.output).has(FormatType::kSquare);
  if (counts_snps && !job.output.value) job.output.value = "snps";
  if (job.command != Command::search && job.command != Command::cluster) return job;
  const bool search = job.command == Command::search;
  if (!job.scoring.mode && !job.scoring.preset) job.scoring.mode = Mode::edit;

  OutputOptions& output = job.output;
  const FormatType* named = format_by_extension(output.path);
  if (!output.format && named != nullptr && named->chosen_only_by == job.command) output.format = named->name;

  if (!output.columns.empty() || format_of(output).name != "tsv") return job;
  if (search) {
    output.columns = {"query", "target", "strand", "target_start", "target_end", "distance", "cigar"};
  } else {
    output.columns = {"query", "target", "cluster", "cluster_size"};
  }
  return job;
}

}  // namespace pairwave
