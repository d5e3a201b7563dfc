#include "core/options/rules.hpp"

#include "core/options/commands.hpp"
#include "core/output/columns.hpp"
#include "core/output/file_names.hpp"
#include "core/output/format.hpp"

namespace pairwave::rules {
namespace {

std::string when(bool wrong, const std::string& complaint) { return wrong ? complaint : ""; }

bool affine(const Job& job) { return mode_of(job.scoring) == Mode::global || mode_of(job.scoring) == Mode::local; }
std::string format(const Job& job) { return std::string(format_of(job.output).name); }
bool does(const Job& job, unsigned traits) { return type_of(job.command).has(traits); }
bool square(const Job& job) { return format_of(job.output).has(FormatType::kSquare); }

std::string one_sided(const Job& job, const std::string& value) {
  return when(does(job, kFillsTriangle),
              value + " treats query and target differently, and all compares each pair once; use cross with the " +
                  "same input twice");
}

/// For a file that always has the same kind of content, which may have any of these extensions.
std::string must_hold(const std::string& path, const std::string& content, bool fits) {
  return when(promises_content(path) && !fits,
              "writes " + content + ", so " + quote(path) + " needs another extension");
}

std::string holds_json(const std::string& path) { return must_hold(path, "JSON", extension_of(path) == ".json"); }

std::string suits_command(const Job& job, const std::string& name) {
  const Column* column = column_named(name);
  if (column != nullptr && column->needs == Column::Needs::split && !job.cluster.split)
    return name + " needs `--split`";
  const unsigned commands = column != nullptr ? column->commands() : unsigned{kAnyCommand};
  return when(!does(job, commands), name + " is for " + commands_with(commands));
}

}  // namespace

std::string only_for_files(const Job& job) { return when(job.input.literal, "is for files, not for `--literal`"); }

std::string only_for_dna(const Job& job) {
  if (job.scoring.translate) return "is for DNA, and `--translate` compares protein";
  const AlphabetKind kind = job.input.alphabet.value_or(AlphabetKind::dna);
  return when(kind != AlphabetKind::dna,
              "is for DNA, and the input is " + name_of(kind) + "; drop it, or give `--alphabet dna`");
}

std::string needs_affine_mode(const Job& job) {
  return when(!affine(job),
              (does(job, kFindsSites) ? "needs `-m local`; `-m " : "needs `-m global` or `-m local`; `-m ") +
                  name_of(mode_of(job.scoring)) + "` has fixed costs");
}

std::string needs_local_mode(const Job& job) { return when(mode_of(job.scoring) != Mode::local, "needs `-m local`"); }
std::string needs_global_mode(const Job& job) {
  return when(mode_of(job.scoring) != Mode::global, "needs `-m global`");
}

std::string alphabet(const Job& job) {
  if (!has_tokens(job.input.alphabet)) return "";
  const std::string name = name_of(job.input.alphabet.value());
  if (does(job, kFindsSites)) return name + " is not for search";
  return when(affine(job), name + " works with `-m lcs`, `-m edit` and `-m hamming` only");
}

std::string literal(const Job& job) { return when(job.input.list.has_value(), "and `--list` exclude each other"); }

std::string name_column(const Job& job) { return when(!job.input.sequence_column, "needs `--sequence-column`"); }

std::string mode(const Job& job) {
  const Mode chosen = mode_of(job.scoring);
  return when(does(job, kFindsSites) && (chosen == Mode::lcs || chosen == Mode::global),
              name_of(chosen) +
                  " is not for search, which takes edit, hamming and local; cross gives each pair's best alignment");
}

std::string preset(const Job& job) {
  const std::string name = name_of(job.scoring.preset.value());
  if (!mode(job).empty()) return name + " is not for search; try genes";
  if (job.scoring.preset == Preset::genes && !does(job, kFindsSites)) return name + " is for search";
  if (job.scoring.preset == Preset::proteins && !does(job, kOneSet))
    return name + " is for " + commands_with(kOneSet) + "; try blast";
  if (job.scoring.preset == Preset::proteins && job.input.alphabet == AlphabetKind::dna)
    return name + " is for protein, and the input is DNA";
  return when(job.scoring.preset == Preset::genomes && !only_for_dna(job).empty(), name + ' ' + only_for_dna(job));
}

std::string free_ends(const Job& job) {
  if (does(job, kFindsSites) && !affine(job)) {
    return when(name_of(job.scoring.free_ends.value()) != "target",
                "is always target in search; `--region` anchors a pattern");
  }
  if (mode_of(job.scoring) == Mode::lcs) return "needs `-m edit`, hamming or global";
  if (mode_of(job.scoring) == Mode::local)
    return "needs `-m edit`, hamming or global; with `-m local` all ends are free";
  const FreeEnds ends = job.scoring.free_ends.value();
  const std::string name = name_of(ends);
  if (query_overhangs(ends).any() && target_overhangs(ends).any() && !affine(job)) {
    return name + " needs `-m global`; with `-m " + name_of(mode_of(job.scoring)) +
           "` only one sequence can have free ends" + ", or the empty overlap would always win";
  }
  if (name == "none" || name == "both") return "";
  return does(job, kFormsClusters) ? "takes none or both in cluster" : one_sided(job, name);
}

std::string gap_costs(const Job& job) {
  const ScoringOptions costs = with_defaults(job.scoring, job.input.alphabet.value_or(AlphabetKind::dna));
  if (!costs.long_gap_open && !costs.long_gap_extend) return "";
  if (!costs.long_gap_open || !costs.long_gap_extend) {
    return "sets two gap costs only if both `--gap-open` and `--gap-extend` have two values, as in 4,24 and 2,1; a "
           "half is written 0.5";
  }
  if (costs.long_gap_open > kMaxHalves || costs.long_gap_extend < 0) return "takes 0 to 2000 halves";
  return when(
      costs.long_gap_open <= costs.gap_open || costs.long_gap_extend >= costs.gap_extend,
      "needs a second gap cost that opens dearer and extends cheaper, as in `--gap-open 4,24` `--gap-extend 2,1`");
}

std::string matrix(const Job& job) {
  return when(job.scoring.match || job.scoring.mismatch,
              "has its own scores; give either it, or `--match` and `--mismatch`");
}

std::string strand(const Job& job) { return job.scoring.translate ? "" : only_for_dna(job); }

std::string translate(const Job& job) {
  if (job.input.alphabet.value_or(AlphabetKind::protein) != AlphabetKind::protein)
    return "finds out which input is DNA; drop `--alphabet`";
  if (format_of(job.output).has(FormatType::kOneAlphabet))
    return "is not for " + format(job) + ", which needs two sequences of one kind; try blast6";
  if (job.input.files.size() == 1 && job.search.patterns.empty())
    return "needs two inputs, one of protein and one of DNA";
  return when(!does(job, kFindsSites) && mode_of(job.scoring) != Mode::local, "needs `-m local` outside search");
}

std::string genetic_code(const Job& job) {
  if (!job.scoring.translate) return "needs `--translate`";
  std::string known;
  for (const int number : GeneticCode::numbers()) {
    if (job.scoring.genetic_code == number) return "";
    known += ' ' + std::to_string(number);
  }
  return "takes one of NCBI's codes with fixed stops:" + known;
}

std::string circular(const Job& job) {
  if (does(job, kFindsSites)) return when(job.search.region.has_value(), "and `--region` exclude each other");
  return job.scoring.translate ? "with `--translate` is for search" : needs_affine_mode(job);
}

std::string split(const Job& job) {
  if (job.cluster.method.value_or(ClusterMethod::single) != ClusterMethod::single)
    return "needs `--method single`; other clusters may have close pairs between them";
  if (!format_of(job.output).has(FormatType::kColumns)) return "adds a column, so it is not for " + format(job);
  constexpr double kRoundingAllowance = 0.015;
  double total = 0;
  for (const Fraction share : job.cluster.split.value()) total += share.top > 0 ? share.value() : INFINITY;
  return when(job.cluster.split->size() < 2 || std::abs(total - 1) > kRoundingAllowance,
              "takes two or more shares above 0 that add up to 1, such as 0.8,0.1,0.1");
}

std::string ambiguous(const Job& job) {
  return job.scoring.ambiguous == Ambiguous::query ? one_sided(job, "query") : "";
}

std::string output(const Job& job) {
  const std::string& path = job.output.path;
  return when(!job.output.format && promises_content(path) && format_by_extension(path) == nullptr,
              quote(path) + " promises " + extension_of(path) +
                  ", which pairwave does not write; choose another name, such as one in .tsv or .tsv.gz, or give `-f`");
}

std::string align(const Job& job) {
  return when(square(job), "adds columns, and a matrix has one value for each pair; choose it with `--value`");
}

std::string columns(const Job& job) {
  for (const std::string& column : job.output.columns) {
    if (std::string complaint = suits_command(job, column); !complaint.empty()) return complaint;
  }
  return when(!format_of(job.output).has(FormatType::kColumns), "is for `-f tsv` and `-f csv`, not for " + format(job));
}

std::string no_header(const Job& job) {
  if (format_of(job.output).has(FormatType::kHeaderLine)) return "";
  std::string suited;
  for (const FormatType& other : all_formats()) {
    if (other.has(FormatType::kHeaderLine)) suited.append(suited.empty() ? "`-f` " : " and `-f` ").append(other.name);
  }
  return "is for " + suited + ", not for " + format(job);
}

std::string value(const Job& job) {
  if (!square(job) && !format_of(job.output).has(FormatType::kPicture))
    return "is for `-f matrix`, `-f phylip` and `-f svg`, not for " + format(job);
  return suits_command(job, job.output.value.value());
}

std::string max_snps(const Job& job) {
  return when(job.scoring.mode == Mode::lcs, "needs another mode; the alignments of `-m lcs` have no mismatches");
}

std::string min_similarity(const Job& job) {
  return when(affine(job), "needs `-m lcs`, `-m edit` or `-m hamming`; use `--min-identity`");
}

std::string top(const Job& job) { return when(job.rows.top < 1, "takes a whole number from 1"); }

std::string top_by(const Job& job) {
  if (job.rows.top_by == Rank::similarity && affine(job)) {
    return "similarity needs `-m lcs`, `-m edit` or `-m hamming`; use `--top-by identity`";
  }
  if (!does(job, kFormsClusters)) return when(!job.rows.top, "needs `--top`");
  return when(job.cluster.method.value_or(ClusterMethod::greedy) != ClusterMethod::greedy,
              "is for `--method greedy`; " + name_of(job.cluster.method.value_or(ClusterMethod::greedy)) +
                  " uses every pair that passes");
}

std::string keep_unmatched(const Job& job) {
  return when(does(job, kFillsTriangle) && !job.rows.top, "with all needs `--top`");
}

std::string keep_ties(const Job& job) {
  return when(!job.rows.top && !job.search.best_per_locus,
              does(job, kFindsSites) ? "needs `--top` or `--best-per-locus`" : "needs `--top`");
}

std::string exact_letters(const Job& job) {
  if (affine(job)) return "needs `-m edit` or `-m hamming`, which align whole patterns";
  return when(job.search.exact_end.value_or(0) < 0 || job.search.exact_start.value_or(0) < 0,
              "takes a whole number from 0");
}

std::string representatives(const Job& job) {
  const std::string& path = job.cluster.representatives.value();
  return must_hold(path, "FASTA", format_by_extension(path) == &format_named("fasta"));
}

std::string counts(const Job& job) {
  if (job.shard) return "needs all rows, so it is not for `--shard`";
  const std::string& path = counts_path(job).value();
  return must_hold(path, "TSV or CSV", extension_of(path) == ".tsv" || extension_of(path) == ".csv");
}

std::string stats(const Job& job) { return holds_json(job.reports.stats.value()); }
std::string multiqc(const Job& job) { return holds_json(job.reports.multiqc.value()); }

std::string region(const Job& job) {
  const auto [start, end] = job.search.region.value();
  const bool same_side = start && end && (*start < 0) == (*end < 0);
  return when(end == 0 || (same_side && *start >= *end), "is empty in every target; its end must come after its start");
}

std::string kernel(const Job& job) {
  return when(job.run.device == DeviceKind::cpu, "block is a GPU kernel; drop `--device cpu`");
}

std::string shard(const Job& job) {
  if (format_of(job.output).has(FormatType::kVariants) || format_of(job.output).has(FormatType::kPicture))
    return "is not for " + format(job) + ", which needs all results at once";
  return when(job.shard->index >= job.shard->count, "I/N needs I from 1 to N");
}

}  // namespace pairwave::rules
