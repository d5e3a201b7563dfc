#include "core/options/options.hpp"

#include "core/options/fields.hpp"
#include "core/options/rules.hpp"
#include "core/output/columns.hpp"

namespace pairwave {
namespace {

using namespace rules;
using enum Option::Trait;
using Kind = Value::Kind;

// NOLINTBEGIN(cert-err58-cpp): names this short take no memory.
const Value kFile = {Kind::path, "FILE"};
const Value kName = {Kind::text, "NAME"};
const Value kWhole = {Kind::whole, "N"};
const Value kNumber = {Kind::number, "N"};
const Value kRatio = {Kind::ratio, "RATIO"};
const Value kCosts = {Kind::costs, "N[,N]"};
// NOLINTEND(cert-err58-cpp)

template <class Range, class Name = std::identity>
std::string joined(const Range& items, std::string_view separator, Name name = {}) {
  std::string text;
  for (const auto& item : items) text.append(text.empty() ? "" : separator).append(std::invoke(name, item));
  return text;
}

template <class Range, class Name = std::identity>
Value one_of(const Range& items, Name name = {}) {
  Value value = {Kind::choice, joined(items, "|", name)};
  for (const auto& item : items) value.choices.emplace_back(std::invoke(name, item));
  return value;
}

template <class Group, class Enum>
Option choice(std::string name, char letter, std::string help, Group Job::*group, std::optional<Enum> Group::*member,
              std::vector<Rule> rules = {}, Option::Scope scope = {}) {
  return {std::move(name),  letter, one_of(kNames<Enum>), std::move(help), field(group, member, parse_choice<Enum>),
          std::move(rules), scope};
}

using Cost = std::optional<int> ScoringOptions::*;

/// One option sets its part of both gap costs.
Field gap_field(Cost first, Cost second) {
  return {[=](Job& job, const std::string& text) {
            std::tie(job.scoring.*first, job.scoring.*second) = parse_gap_costs(text);
          },
          [=](const Job& job) -> std::optional<std::string> {
            const std::optional<int> one = job.scoring.*first;
            const std::optional<int> other = job.scoring.*second;
            if (!one && !other) return std::nullopt;
            return (one ? spelled(*one) : "") + (other ? ',' + spelled(*other) : "");
          }};
}

/// A switch that sets the topology.
Field topology_field(Topology value) {
  return {[=](Job& job, const std::string& /*text*/) {
            if (std::exchange(job.scoring.topology, value).value_or(value) != value)
              throw UsageError("contradicts an earlier option; the targets are either circular or linear");
          },
          [=](const Job& job) { return spelled_if_given(job.scoring.topology == value, false); }};
}

// Each option has the same two lines: how it looks and its help, then where it goes and its rules.
// clang-format off
OptionGroup input_options() {
  using O = InputOptions;
  constexpr auto kIn = &Job::input;
  return {"Input (FASTA, FASTQ, SAM or BAM; plain or compressed; '-' is standard input)", {
    {"alphabet", 0, one_of(std::array{"auto", "dna", "protein", "tokens"}),
     "auto (default) looks at the first 100 records; tokens are words between spaces",
     field(kIn, &O::alphabet, parse_alphabet), {alphabet}},
    {"literal", 0, {}, "the arguments are the sequences themselves",
     toggle(kIn, &O::literal), {literal}, {kListsPairs, kOnlyInShell}},
    {"list", 0, kFile, "a query's and a target's name on each line",
     field(kIn, &O::list, parse_text), {}, {kListsPairs}, Effect::content},
    {"lines", 0, {}, "read any other file as a sequence on each line",
     toggle(kIn, &O::lines), {only_for_files}, {kAnyCommand, kReadsFiles}},
    {"sequence-column", 0, kName, "read any other file as a table (CSV, TSV, AIRR) with its sequences in this column; a number is for a table without a header",
     field(kIn, &O::sequence_column, parse_text), {only_for_files}, {kAnyCommand, kReadsFiles}},
    {"name-column", 0, kName, "and their names in this one",
     field(kIn, &O::name_column, parse_text), {name_column}, {kAnyCommand, kReadsFiles}},
    {"full-names", 0, {}, "a name is the whole header, with _ for spaces",
     toggle(kIn, &O::full_names)},
    {"header-pattern", 0, {Kind::text, "REGEX"}, "its named groups are fields of each record, as are a table's columns, ;key=value annotations and SAM tags",
     field(kIn, &O::header_pattern, parse_text)},
    {"group-by", 0, {Kind::texts, "A,B,..."}, "compare only records with equal values in these fields",
     field(kIn, &O::group_by, parse_words), {}, {kFillsMatrix | kOneSet, kChoosesRows}},
    {"skip-invalid", 0, {}, "skip the records that have a letter outside the alphabet",
     toggle(kIn, &O::skip_invalid)},
  }};
}

OptionGroup scoring_options() {
  using O = ScoringOptions;
  constexpr auto kIn = &Job::scoring;
  return {"Scoring", {
    choice("mode", 'm', "longest common subsequence (default, where it can be meant), edit distance (default of search and cluster), Needleman-Wunsch, Smith-Waterman or Hamming distance",
           kIn, &O::mode, {rules::mode}),
    {"free-ends", 0, one_of(kNames<FreeEnds>),
     "whose overhangs cost nothing; target finds the query inside the target. Or a comma list of " + joined(kSingleEnds, ", "),
     field(kIn, &O::free_ends, parse_free_ends), {free_ends}},
    {"match", 0, kNumber, "reward (DNA: 2)",
     field(kIn, &O::match, parse_reward), {needs_affine_mode, cost_in_range<&O::match>}},
    {"mismatch", 0, kNumber, "penalty (DNA: 3)",
     field(kIn, &O::mismatch, parse_penalty), {needs_affine_mode, cost_in_range<&O::mismatch>}},
    {"matrix", 0, kFile,
     "a file, or one of " + joined(built_in_matrices(), ", ", &BuiltInMatrix::name) + " (protein: BLOSUM62)",
     field(kIn, &O::matrix, parse_text), {needs_affine_mode, matrix}, {}, Effect::content},
    {"gap-open", 0, kCosts, "a gap of k costs open + k * extend (DNA: 5, protein: 11); with two costs, the lower one",
     gap_field(&O::gap_open, &O::long_gap_open), {needs_affine_mode, cost_in_range<&O::gap_open>, gap_costs}},
    {"gap-extend", 0, kCosts, "(DNA: 2, protein: 1)",
     gap_field(&O::gap_extend, &O::long_gap_extend), {needs_affine_mode, cost_in_range<&O::gap_extend>, gap_costs}},
    choice("preset", 0, "the defaults of that EMBOSS program, a homology search like BLAST's, whole genomes of one species, genes in assemblies, or protein families",
           kIn, &O::preset, {needs_affine_mode, preset}),
    choice("mask", 0, "for local: a hit must also pass without these letters (with an E-value threshold: low-complexity)",
           kIn, &O::mask, {needs_local_mode}),
    choice("ambiguous", 0,
           "a DNA code equals itself (default), any that shares a base, any that the query's includes, or none (default of partial alignments)",
           kIn, &O::ambiguous, {ambiguous, only_for_dna}),
    choice("strand", 0, "both also tries the query's reverse complement (default, except in pairs, for local, free ends and mixed orientation)",
           kIn, &O::strands, {strand}),
    {"translate", 0, {}, "one input is protein; read the other, which is DNA, in six frames",
     toggle(kIn, &O::translate), {translate}, {kListsPairs | kFillsMatrix | kFindsSites}},
    {"genetic-code", 0, kWhole, "by NCBI's number (default: 1)",
     field(kIn, &O::genetic_code, parse_genetic_code), {genetic_code}, {kListsPairs | kFillsMatrix | kFindsSites}},
    {"circular", 0, {}, "the targets are circles, as plasmids are; an alignment may cross the origin",
     topology_field(Topology::circular), {circular}},
    {"linear", 0, {}, "they are not (default, but genomes takes a pair as circular where that fits better)",
     topology_field(Topology::linear)},
    {"min-block-identity", 0, kRatio, "for global: a block between exact runs with less is a replacement, and has no SNPs (genomes: 0.75)",
     field(kIn, &O::min_block_identity, parse_ratio),
     {only_for_dna, needs_global_mode, ratio_in_range<kIn, &O::min_block_identity>}, {kComparesRecords}},
    {"min-compared", 0, kRatio, "for global: a pair with a lower share of aligned bases is not comparable, and gets NA (genomes: 0.8)",
     field(kIn, &O::min_compared, parse_ratio),
     {only_for_dna, needs_global_mode, ratio_in_range<kIn, &O::min_compared>}, {kComparesRecords}},
  }};
}

OptionGroup output_options() {
  using O = OutputOptions;
  constexpr auto kIn = &Job::output;
  const Field counts_field = {[](Job& job, const std::string& text) {
                                (type_of(job.command).has(kFindsSites) ? job.search.counts : job.cluster.counts) = parse_text(text);
                              }, counts_path};
  return {"Output", {
    {"output", 'o', kFile, "default: standard output; a final .gz compresses",
     field(kIn, &O::path, parse_text), {output}, {kAnyCommand, kOnlyInShell}, Effect::files},
    {"format", 'f', one_of(all_formats(), &FormatType::name), "default: by the extension of `-o`, else tsv",
     field(kIn, &O::format, parse_text), {}, {kAnyCommand, kOnlyInShell}},
    {"align", 'a', {}, "add the coordinates, the identity and the CIGAR",
     toggle(kIn, &O::align), {align}, {kAnyCommand, kShapesTable}},
    {"columns", 0, {Kind::columns, "A,B,..."}, "any of " + joined(all_columns(), ", ", &Column::name) + "; or a field, as query.NAME or target.NAME, or query.* for a whole table",
     field(kIn, &O::columns, parse_words), {columns}, {kAnyCommand, kShapesTable}},
    {"no-header", 0, {}, "leave out the header line",
     toggle(kIn, &O::header), {no_header}, {kAnyCommand, kOnlyInShell}},
    {"value", 0, {Kind::column, "COLUMN"}, "what a matrix holds (default: similarity; for global and local, identity)",
     field(kIn, &O::value, parse_text), {value}, {kFillsMatrix | kFillsTriangle}},
    choice("identity", 0, "what the matches are divided by (default: columns; in a matrix, full)",
           &Job::scoring, &ScoringOptions::identity),
    {"counts", 0, kFile, "write a table of each cluster's abundance, or each pattern's loci, in each sample",
     counts_field, {counts}, {kFindsSites | kFormsClusters}, Effect::run},
  }};
}

OptionGroup selection_options() {
  using O = SelectionOptions;
  constexpr auto kIn = &Job::rows;
  return {"Choosing rows (bounds are inclusive)", {
    {"min-score", 0, kNumber, "the lowest score",
     field(kIn, &O::min_score, parse_number), {}, {kAnyCommand, kChoosesRows}},
    {"max-distance", 0, kWhole, "the most mismatch and gap columns",
     field(kIn, &O::max_distance, parse_count), {}, {kAnyCommand, kChoosesRows}},
    {"max-snps", 0, kWhole, "the most mismatches between two of ACGT",
     field(kIn, &O::max_snps, parse_count), {only_for_dna, max_snps}, {kAnyCommand, kChoosesRows}},
    {"min-similarity", 0, kRatio, "from 0 to 1; for lcs, edit and hamming",
     field(kIn, &O::min_similarity, parse_ratio),
     {min_similarity, ratio_in_range<kIn, &O::min_similarity>}, {kAnyCommand, kChoosesRows}},
    {"min-identity", 0, kRatio, "from 0 to 1",
     field(kIn, &O::min_identity, parse_ratio),
     {ratio_in_range<kIn, &O::min_identity>}, {kAnyCommand, kChoosesRows}},
    {"min-query-coverage", 0, kRatio, "from 0 to 1",
     field(kIn, &O::min_query_coverage, parse_ratio),
     {ratio_in_range<kIn, &O::min_query_coverage>}, {kAnyCommand, kChoosesRows}},
    {"min-target-coverage", 0, kRatio, "from 0 to 1",
     field(kIn, &O::min_target_coverage, parse_ratio),
     {ratio_in_range<kIn, &O::min_target_coverage>}, {kAnyCommand, kChoosesRows}},
    {"min-length", 0, kWhole, "the fewest columns of the alignment",
     field(kIn, &O::min_length, parse_count), {}, {kAnyCommand, kChoosesRows}},
    {"max-evalue", 0, {Kind::number, "E"}, "for local, with a scoring that BLAST has statistics for (default, if rows are chosen: 1e-3)",
     field(kIn, &O::max_evalue, parse_evalue), {needs_local_mode}, {kAnyCommand, kChoosesRows}},
    {"top", 0, {Kind::whole, "K"}, "each query's K best, best first; in search, each target's",
     field(kIn, &O::top, parse_positive), {top}, {kRanksRows, kChoosesRows}},
    choice("top-by", 0, "what best means, also for a greedy cluster (default: score)",
           kIn, &O::top_by, {top_by}, {kFillsMatrix | kOneSet, kChoosesRows}),
    {"keep-ties", 0, {}, "also all that tie with the Kth, or for a locus",
     toggle(kIn, &O::keep_ties), {keep_ties}, {kRanksRows, kChoosesRows}},
    {"keep-unmatched", 0, {}, "a row of * for each query that has none; in search, for each target",
     toggle(kIn, &O::keep_unmatched), {keep_unmatched}, {kStreamsRows, kShapesTable | kChoosesRows}},
  }};
}

OptionGroup search_options() {
  using O = SearchOptions;
  constexpr auto kIn = &Job::search;
  const Field patterns = {[](Job& job, const std::string& text) { job.search.patterns.push_back(parse_letters(text)); },
                          [](const Job& job) { return spelled_if_given(job.search.patterns, {}); }};
  return {"Search (for DNA on both strands; outside local, a pattern's codes match their bases)", {
    {"pattern", 0, {Kind::text, "TEXT"}, "a pattern, in place of their file; give it once for each",
     patterns, {}, {kFindsSites, kOnlyInShell | kRepeats}},
    {"exact-end", 0, kWhole, "the pattern's last N letters must match, as a PAM or a primer's 3' end must",
     field(kIn, &O::exact_end, parse_count), {exact_letters}, {kFindsSites}},
    {"exact-start", 0, kWhole, "likewise its first N letters",
     field(kIn, &O::exact_start, parse_count), {exact_letters}, {kFindsSites}},
    {"best-per-locus", 0, {}, "drop a row if a better one covers over half of its stretch",
     toggle(kIn, &O::best_per_locus), {}, {kFindsSites}},
    {"region", 0, {Kind::region, "A:B"}, "search only this slice of each target, such as :30, -30: or 16:28",
     field(kIn, &O::region, parse_region), {region}, {kFindsSites}},
  }};
}

OptionGroup cluster_options() {
  using O = ClusterOptions;
  constexpr auto kIn = &Job::cluster;
  return {"Cluster (it needs a threshold, such as `--min-similarity`)", {
    choice("method", 0, "join the best representative that passes (default), connect all pairs that pass, or follow those from a sequence to one of at most half its abundance, as UMI-tools does",
           kIn, &O::method, {}, {kFormsClusters}),
    choice("order", 0, "which sequences become representatives first (default: abundance)",
           kIn, &O::order, {}, {kFormsClusters}),
    {"size-field", 0, kName, "the field that holds abundances, or none (default: size, else duplicate_count)",
     field(kIn, &O::size_field, parse_text), {}, {kFormsClusters}},
    {"sample-field", 0, kName, "the field that names samples (default: sample, else the file's name)",
     field(kIn, &O::sample_field, parse_text), {}, {kFormsClusters}},
    {"split", 0, {Kind::ratios, "A,B,..."}, "deal whole clusters to sets with these shares of the records, such as 0.8,0.1,0.1; implies `--method single`",
     field(kIn, &O::split, parse_shares), {split}, {kFormsClusters}},
    {"representatives", 0, kFile, "write them as FASTA, with their clusters' sizes",
     field(kIn, &O::representatives, parse_text), {representatives}, {kFormsClusters}, Effect::run},
  }};
}

OptionGroup run_options() {
  using O = RunOptions;
  constexpr auto kIn = &Job::run;
  const Field device = {[](Job& job, const std::string& text) { parse_device(text, job.run); },
                        [](const Job& job) { return spelled_if_given(job.run.gpus, {}); }};
  const Field part = {[](Job& job, const std::string& text) { job.shard = parse_shard(text); },
                      [](const Job& job) { return job.shard ? std::optional(spelled(job.shard->count)) : std::nullopt; }};
  return {"Running", {
    {"device", 0, {Kind::choice, "auto|cpu|gpu|gpu:0,2", {"auto", "cpu", "gpu"}}, "auto (default) takes the GPUs unless the job is small",
     device, {}, {}, Effect::run},
    {"kernel", 0, one_of(std::array{"auto", "block"}), "block gives every pair a GPU thread block of its own",
     field(kIn, &O::block_per_pair, parse_kernel), {kernel}, {}, Effect::run},
    {"threads", 't', kWhole, "default: the CPUs that this process may use",
     field(kIn, &O::threads, parse_threads), {}, {}, Effect::files},
    {"memory", 0, {Kind::size, "SIZE"}, "the budget for batches, indexes and tracebacks, such as 512M or 4G",
     field(kIn, &O::memory, parse_size), {}, {}, Effect::run},
    {"shard", 0, {Kind::text, "I/N"}, "do part I of N, and write a part file for merge",
     part, {shard}, {kStreamsRows, kOnlyInShell}, Effect::run},
    {"exhaustive", 0, {}, "score every pair, with no filter; the output is the same",
     toggle(kIn, &O::exhaustive), {}, {}, Effect::run},
    {"verify", 0, kWhole, "recompute about N pairs with plain scalar code",
     field(kIn, &O::verify, parse_count), {}, {}, Effect::run},
    {"stats", 0, kFile, "write the run's figures as JSON",
     field(&Job::reports, &ReportOptions::stats, parse_text), {stats}, {}, Effect::files},
    {"multiqc", 0, kFile, "write a MultiQC section; name it *_mqc.json",
     field(&Job::reports, &ReportOptions::multiqc, parse_text), {multiqc}, {kAnyCommand, kOnlyInShell}, Effect::files},
  }};
}
// clang-format on

}  // namespace

const std::vector<OptionGroup>& job_options() {
  static const std::vector groups = {input_options(),  scoring_options(), output_options(), selection_options(),
                                     search_options(), cluster_options(), run_options()};
  return groups;
}

}  // namespace pairwave
