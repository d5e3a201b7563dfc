#include "plugin/cli/options.hpp"

#include "core/output/columns.hpp"
#include "core/output/format.hpp"
#include "core/scoring/matrix.hpp"
#include "plugin/cli/values.hpp"

namespace pairwave::cli {
namespace {

constexpr auto kCommands = std::to_array<CommandHelp>({
    {"pairs", "QUERIES TARGETS", "record i of one file with record i of the other"},
    {"pairs", "FILE", "records 1 and 2, 3 and 4, and so on"},
    {"pairs", "--literal A B", "two sequences typed here"},
    {"pairs", "--list LIST QUERIES [TARGETS]", "the records named on each line of LIST"},
    {"cross", "QUERIES TARGETS", "each query with each target"},
    {"all", "FILE", "each record with each later one"},
    {"merge", "PART...", "join the parts that --shard wrote"},
    {"doctor", "", "list and test the CPU and the GPUs"},
});

template <class Range, class Name = std::identity>
std::string joined(const Range& items, std::string_view separator, Name name = {}) {
  std::string text;
  for (const auto& item : items) text.append(text.empty() ? "" : separator).append(std::invoke(name, item));
  return text;
}

/// Stores parse(value) in a member of one of the job's groups of options.
template <class Group, class Member, class Parse>
auto store(Group Job::*group, Member Group::*member, Parse parse) {
  return [=](Request& request, const std::string& value) { request.job.*group.*member = parse(value); };
}

template <class Group>
auto turn_on(Group Job::*group, bool Group::*member, bool state = true) {
  return store(group, member, [=](const std::string& /*value*/) { return state; });
}

template <class Group, class Enum>
Option choice(std::string name, char letter, Group Job::*group, std::optional<Enum> Group::*member, std::string help) {
  return {std::move(name), letter, joined(kNames<Enum>, "|"), std::move(help),
          store(group, member, parse_choice<Enum>)};
}

OptionGroup input_options() {
  constexpr auto kInput = &Job::input;
  return {"Input (FASTA, FASTQ, SAM or BAM; plain or compressed; '-' is standard input)",
          {
              {"alphabet", 0, "auto|dna|protein|tokens",
               "auto (default) looks at the first 100 records; tokens are words between spaces",
               store(kInput, &InputOptions::alphabet, parse_alphabet)},
              {"literal", 0, "", "the arguments are the sequences themselves", turn_on(kInput, &InputOptions::literal)},
              {"list", 0, "FILE", "a query's and a target's name on each line",
               store(kInput, &InputOptions::list, parse_text)},
          }};
}

OptionGroup scoring_options() {
  using O = ScoringOptions;
  constexpr auto kScoring = &Job::scoring;
  return {
      "Scoring",
      {
          choice("mode", 'm', kScoring, &O::mode,
                 "longest common subsequence (default), edit distance, Needleman-Wunsch or Smith-Waterman"),
          choice("free-ends", 0, kScoring, &O::free_ends,
                 "whose overhangs cost nothing; target finds the query inside the target"),
          {"match", 0, "N", "reward (DNA: 2)", store(kScoring, &O::match, parse_reward)},
          {"mismatch", 0, "N", "penalty (DNA: 3)", store(kScoring, &O::mismatch, parse_penalty)},
          {"matrix", 0, "FILE",
           "a file, or one of " + joined(built_in_matrices(), ", ", &BuiltInMatrix::name) + " (protein: BLOSUM62)",
           store(kScoring, &O::matrix, parse_text)},
          {"gap-open", 0, "N", "a gap of k costs open + k * extend (DNA: 5, protein: 11)",
           store(kScoring, &O::gap_open, parse_penalty)},
          {"gap-extend", 0, "N", "(DNA: 2, protein: 1)", store(kScoring, &O::gap_extend, parse_penalty)},
          choice("preset", 0, kScoring, &O::preset, "the defaults of that EMBOSS program"),
          choice("ambiguous", 0, kScoring, &O::ambiguous,
                 "a DNA code equals itself (default), any that shares a base, any that the query's includes, or none"),
          choice("strand", 0, kScoring, &O::strands, "both also tries the query's reverse complement"),
      }};
}

OptionGroup output_options() {
  using O = OutputOptions;
  constexpr auto kOutput = &Job::output;
  return {"Output",
          {
              {"output", 'o', "FILE", "default: standard output; a final .gz compresses",
               store(kOutput, &O::path, parse_text), true},
              {"format", 'f', joined(all_formats(), "|", &FormatType::name),
               "default: by the extension of -o, else tsv", store(kOutput, &O::format, parse_text)},
              {"align", 'a', "", "add the coordinates, the identity and the CIGAR", turn_on(kOutput, &O::align)},
              {"columns", 0, "A,B,...", "any of " + joined(all_columns(), ", ", &Column::name),
               store(kOutput, &O::columns, parse_words)},
              {"no-header", 0, "", "leave out the header line", turn_on(kOutput, &O::header, false)},
              {"value", 0, "COLUMN", "what a matrix holds (default: similarity; for global and local, identity)",
               store(kOutput, &O::value, parse_text)},
              choice("identity", 0, &Job::scoring, &ScoringOptions::identity,
                     "what the matches are divided by (default: columns; in a matrix, full)"),
          }};
}

OptionGroup row_options() {
  using O = RowOptions;
  constexpr auto kRows = &Job::rows;
  return {
      "Choosing rows (bounds are inclusive)",
      {
          {"min-score", 0, "N", "the lowest score", store(kRows, &O::min_score, parse_number)},
          {"max-distance", 0, "N", "the most mismatch and gap columns", store(kRows, &O::max_distance, parse_count)},
          {"min-similarity", 0, "RATIO", "from 0 to 1; for lcs and edit",
           store(kRows, &O::min_similarity, parse_ratio)},
          {"min-identity", 0, "RATIO", "from 0 to 1", store(kRows, &O::min_identity, parse_ratio)},
          {"min-query-coverage", 0, "RATIO", "from 0 to 1", store(kRows, &O::min_query_coverage, parse_ratio)},
          {"min-target-coverage", 0, "RATIO", "from 0 to 1", store(kRows, &O::min_target_coverage, parse_ratio)},
          {"max-evalue", 0, "E", "for local with the default scoring", store(kRows, &O::max_evalue, parse_evalue)},
          {"top", 0, "K", "each query's K best, best first", store(kRows, &O::top, parse_positive)},
          choice("top-by", 0, kRows, &O::top_by, "what best means (default: score)"),
          {"keep-ties", 0, "", "also all that tie with the Kth", turn_on(kRows, &O::keep_ties)},
          {"keep-unmatched", 0, "", "a row of * for each query that has none", turn_on(kRows, &O::keep_unmatched)},
      }};
}

OptionGroup run_options() {
  using O = RunOptions;
  constexpr auto kRun = &Job::run;
  return {
      "Running",
      {
          {"device", 0, "auto|cpu|gpu|gpu:0,2", "auto (default) takes the GPUs unless the job is small",
           [](Request& request, const std::string& value) { parse_device(value, request.job.run); }},
          {"kernel", 0, "auto|block", "block gives every pair a GPU thread block of its own",
           store(kRun, &O::block_per_pair, parse_kernel)},
          {"threads", 't', "N", "default: the CPUs that this process may use", store(kRun, &O::threads, parse_threads),
           true},
          {"memory", 0, "SIZE", "the budget for batches and tracebacks, such as 512M or 4G",
           store(kRun, &O::memory, parse_size)},
          {"shard", 0, "I/N", "do part I of N, and write a part file for merge",
           [](Request& request, const std::string& value) { request.job.shard = parse_shard(value); }},
          {"verify", 0, "N", "recompute about N pairs with plain scalar code", store(kRun, &O::verify, parse_count)},
          {"stats", 0, "FILE", "write the run's figures as JSON",
           store(&Job::reports, &ReportOptions::stats, parse_text), true},
          {"multiqc", 0, "FILE", "write a MultiQC section; name it *_mqc.json",
           store(&Job::reports, &ReportOptions::multiqc, parse_text), true},
          {"quiet", 'q', "", "no progress bar and no closing line",
           [](Request& request, const std::string& /*value*/) { request.quiet = true; }, true},
          {"help", 'h', "", "show this text",
           [](Request& request, const std::string& /*value*/) { request.help = true; }, true},
      }};
}

}  // namespace

std::span<const CommandHelp> commands() { return kCommands; }

const std::vector<OptionGroup>& option_groups() {
  static const std::vector groups = {input_options(), scoring_options(), output_options(), row_options(),
                                     run_options()};
  return groups;
}

const std::map<std::string, const Option*>& options_by_name() {
  static const auto options = [] {
    std::map<std::string, const Option*> found;
    for (const OptionGroup& group : option_groups()) {
      for (const Option& option : group.options) found[option.name] = &option;
    }
    return found;
  }();
  return options;
}

}  // namespace pairwave::cli
