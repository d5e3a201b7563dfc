#include "core/options/rules.hpp"

#include "core/output/format.hpp"

namespace pairwave::rules {
namespace {

std::string when(bool wrong, const std::string& complaint) { return wrong ? complaint : ""; }

Mode mode(const Job& job) { return mode_of(job.scoring); }
bool affine(const Job& job) { return mode(job) == Mode::global || mode(job) == Mode::local; }
std::string format(const Job& job) { return std::string(format_of(job.output).name); }
bool square(const Job& job) { return format_of(job.output).has(FormatType::kSquare); }

std::string one_sided(const Job& job, const std::string& value) {
  return when(job.command == Command::all,
              value + " treats query and target differently, and all compares each pair once; use cross with the " +
                  "file twice");
}

}  // namespace

std::string only_for_pairs(const Job& job) { return when(job.command != Command::pairs, "is for pairs"); }

std::string only_for_files(const Job& job) { return when(job.input.literal, "is for files, not for --literal"); }

std::string only_for_dna(const Job& job) {
  const AlphabetKind kind = job.input.alphabet.value_or(AlphabetKind::dna);
  return when(kind != AlphabetKind::dna,
              "is for DNA, and the input is " + name_of(kind) + "; drop it, or give --alphabet dna");
}

std::string needs_affine_mode(const Job& job) {
  return when(!affine(job), "needs -m global or -m local; -m " + name_of(mode(job)) + " has fixed costs");
}

std::string needs_local_mode(const Job& job) { return when(mode(job) != Mode::local, "needs -m local"); }
std::string needs_top(const Job& job) { return when(!job.rows.top, "needs --top"); }

std::string not_for_matrix(const Job& job) {
  return when(square(job), "chooses rows, and a matrix has a value for every pair; use -f tsv");
}

std::string alphabet(const Job& job) {
  return when(job.input.alphabet == AlphabetKind::tokens && affine(job),
              "tokens works with -m lcs, -m edit and -m hamming only");
}

std::string literal(const Job& job) { return when(job.input.list.has_value(), "and --list exclude each other"); }

std::string name_column(const Job& job) { return when(!job.input.sequence_column, "needs --sequence-column"); }

std::string preset(const Job& job) {
  return when(!job.scoring.mask && !mask(job).empty(),
              "blast masks letters, and " + format(job) + " must keep the reads whole; add --mask none");
}

std::string mask(const Job& job) {
  return when(mask_of(job.scoring) != Mask::none && format_of(job.output).has(FormatType::kReads),
              "changes letters, and " + format(job) + " must keep the reads whole; use -f paf");
}

std::string free_ends(const Job& job) {
  if (mode(job) == Mode::lcs) return "needs -m edit or -m global";
  if (mode(job) == Mode::local) return "needs -m edit or -m global; with -m local all ends are free";
  const FreeEnds ends = job.scoring.free_ends.value();
  if (ends == FreeEnds::query || ends == FreeEnds::target) return one_sided(job, name_of(ends));
  return when(ends == FreeEnds::both && !affine(job),
              "both needs -m global; with -m " + name_of(mode(job)) + " the empty overlap would always win");
}

std::string matrix(const Job& job) {
  return when(job.scoring.match || job.scoring.mismatch,
              "has its own scores; give either it, or --match and --mismatch");
}

std::string ambiguous(const Job& job) {
  return job.scoring.ambiguous == Ambiguous::query ? one_sided(job, "query") : "";
}

std::string output(const Job& job) {
  for (const std::string extension : {".bz2", ".xz", ".zst"}) {
    if (job.output.path.ends_with(extension)) return "cannot write " + extension + "; use .gz, or a pipe";
  }
  return "";
}

std::string align(const Job& job) {
  return when(square(job), "adds columns, and a matrix has one value for each pair; choose it with --value");
}

std::string columns(const Job& job) { return when(format(job) != "tsv", "is for -f tsv, not for " + format(job)); }

std::string no_header(const Job& job) {
  return when(format(job) != "tsv" && format(job) != "matrix", "is for -f tsv and -f matrix, not for " + format(job));
}

std::string value(const Job& job) {
  return when(!square(job), "is for -f matrix and -f phylip, not for " + format(job));
}

std::string min_similarity(const Job& job) {
  return when(affine(job), "needs -m lcs, -m edit or -m hamming; use --min-identity");
}

std::string top(const Job& job) {
  if (job.rows.top < 1) return "takes a whole number from 1";
  return when(job.command == Command::pairs, "is for cross and all; in pairs a query has one target");
}

std::string top_by(const Job& job) {
  return when(job.rows.top_by == Rank::similarity && affine(job),
              "similarity needs -m lcs, -m edit or -m hamming; use --top-by identity");
}

std::string keep_unmatched(const Job& job) {
  return when(job.command == Command::all && !job.rows.top, "with all needs --top");
}

std::string kernel(const Job& job) {
  return when(job.run.device == DeviceKind::cpu, "block is a GPU kernel; drop --device cpu");
}

std::string shard(const Job& job) { return when(job.shard->index >= job.shard->count, "I/N needs I from 1 to N"); }

}  // namespace pairwave::rules
