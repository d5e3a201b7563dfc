// The commands and their options, for the parser, --help, the man page and the shell's completion.
#pragma once

#include <map>
#include <span>

#include "core/options/options.hpp"

namespace pairwave::cli {

/// What a command line asks for.
struct Arguments {
  Job job;
  bool quiet = false;
  bool help = false;
};

struct CommandHelp {
  std::string_view name;
  std::string_view arguments;
  std::string_view help;
};

inline constexpr std::string_view kTagline = "compare many sequence pairs exactly, on a GPU or on CPU vector units";
/// Each follows "pairwave ".
inline constexpr auto kExamples = std::to_array<std::string_view>({
    "pairs --literal GATTACA GCATGCT -m global -f pretty",
    "pairs reads.fq truth.fa -m edit -a -o errors.tsv",
    "cross reads.fq.gz genes.fa -m local --top 1 -o hits.bam",
    "cross queries.faa proteins.faa --preset blast -f blast6",
    "cross clones.fa plasmid.fa --preset genomes -o changes.vcf",
    "all amplicons.fa -m edit --min-similarity 0.97 -o close.tsv",
    "all isolates.fa --preset genomes -f matrix",
    "search genes.fa assembly.fa --preset genes",
    "search guides.fa genome.fa.gz --max-distance 3 --exact-end 3",
    "cluster gut.fa soil.fa --min-similarity 0.97 --counts otus.tsv",
    "cluster proteins.faa --preset proteins --min-identity 0.5",
    "merge job.*.part -o rows.tsv",
});
inline constexpr std::string_view kExitStatuses = "0 done; 1 input or I/O error; 2 usage error; 3 device error.";

std::span<const CommandHelp> commands();
/// Those of a job, and the two that only a command line has.
const std::vector<OptionGroup>& option_groups();
const std::map<std::string, const Option*>& options_by_name();

}  // namespace pairwave::cli
