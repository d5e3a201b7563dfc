#include "core/check_job.hpp"

#include "core/output/format.hpp"

namespace pairwave {
namespace {

void refuse(bool wrong, const std::string& message) {
  if (wrong) throw UsageError(message);
}

using Given = std::initializer_list<std::pair<bool, const char*>>;

void refuse_any(Given options, const std::string& reason) {
  for (const auto& [given, name] : options) refuse(given, name + reason);
}

void check_input(const Job& job) {
  const InputOptions& input = job.input;
  const size_t files = input.files.size();
  if (job.command != Command::pairs)
    refuse_any({{input.literal, "--literal"}, {input.list.has_value(), "--list"}}, " is for pairs");
  refuse(input.literal && input.list, "--literal and --list exclude each other");
  std::string given = files == 0 ? "" : ", but got";
  for (const std::string& file : input.files) given += ' ' + quote(file);
  refuse(input.literal && files != 2, "--literal needs two sequences" + given);
  refuse(job.command == Command::pairs && (files < 1 || files > 2),
         "pairs needs one or two files of sequences" + given);
  refuse(job.command == Command::cross && files != 2, "cross needs two files, the queries and the targets" + given);
  refuse(job.command == Command::all && files != 1, "all needs one file" + given + "; cross compares two");
  const auto from_stdin = std::ranges::count(input.files, "-") + (input.list == "-" ? 1 : 0);
  refuse(!input.literal && from_stdin > 1, "standard input ('-') can be read only once");
}

void check_scoring(const Job& job) {
  const ScoringOptions& o = job.scoring;
  const Mode mode = mode_of(o);
  if (mode == Mode::lcs || mode == Mode::edit) {
    refuse_any({{o.preset.has_value(), "--preset"},
                {o.match.has_value(), "--match"},
                {o.mismatch.has_value(), "--mismatch"},
                {o.matrix.has_value(), "--matrix"},
                {o.gap_open.has_value(), "--gap-open"},
                {o.gap_extend.has_value(), "--gap-extend"}},
               " needs -m global or -m local; -m " + name_of(mode) + " has fixed costs");
  }
  refuse(o.matrix && (o.match || o.mismatch), "give either --matrix, or --match and --mismatch");
  refuse(o.free_ends && mode == Mode::lcs, "--free-ends needs -m edit or -m global");
  refuse(o.free_ends && mode == Mode::local, "--free-ends needs -m edit or -m global; with -m local all ends are free");
  refuse(o.free_ends == FreeEnds::both && mode == Mode::edit,
         "--free-ends both needs -m global; with -m edit the empty overlap would always win");
  if (job.command != Command::all) return;
  refuse_any({{o.free_ends == FreeEnds::query, "--free-ends query"},
              {o.free_ends == FreeEnds::target, "--free-ends target"},
              {o.ambiguous == Ambiguous::query, "--ambiguous query"}},
             " treats query and target differently, and all compares each pair once; use cross with the file twice");
}

void check_rows(const Job& job) {
  const RowOptions& o = job.rows;
  const Mode mode = mode_of(job.scoring);
  if (mode == Mode::global || mode == Mode::local) {
    refuse(o.min_similarity.has_value(), "--min-similarity needs -m lcs or -m edit; use --min-identity");
    refuse(o.top_by == Rank::similarity, "--top-by similarity needs -m lcs or -m edit; use --top-by identity");
  }
  refuse(o.max_evalue && mode != Mode::local, "--max-evalue needs -m local");
  refuse(o.top && job.command == Command::pairs, "--top is for cross and all; in pairs a query has one target");
  if (!o.top) refuse_any({{o.top_by.has_value(), "--top-by"}, {o.keep_ties, "--keep-ties"}}, " needs --top");
  refuse(o.keep_unmatched && job.command == Command::all && !o.top, "--keep-unmatched with all needs --top");
  if (!format_of(job.output).has(FormatType::kSquare)) return;
  refuse_any({{o.min_score.has_value(), "--min-score"},
              {o.max_distance.has_value(), "--max-distance"},
              {o.min_similarity.has_value(), "--min-similarity"},
              {o.min_identity.has_value(), "--min-identity"},
              {o.min_query_coverage.has_value(), "--min-query-coverage"},
              {o.min_target_coverage.has_value(), "--min-target-coverage"},
              {o.max_evalue.has_value(), "--max-evalue"},
              {o.top.has_value(), "--top"},
              {o.keep_unmatched, "--keep-unmatched"}},
             " chooses rows, and a matrix has a value for every pair; use -f tsv");
}

void check_output(const Job& job) {
  const OutputOptions& o = job.output;
  const FormatType& format = format_of(o);
  const bool square = format.has(FormatType::kSquare);
  const std::string chosen = ", not for " + std::string(format.name);
  refuse(!o.columns.empty() && format.name != "tsv", "--columns is for -f tsv" + chosen);
  refuse(!o.header && format.name != "tsv" && format.name != "matrix",
         "--no-header is for -f tsv and -f matrix" + chosen);
  refuse(o.value && !square, "--value is for -f matrix and -f phylip" + chosen);
  refuse(o.align && square, "--align adds columns, and a matrix has one value for each pair; choose it with --value");
  for (const std::string_view extension : {".bz2", ".xz", ".zst"}) {
    refuse(o.path.ends_with(extension), "-o cannot write " + std::string(extension) + "; use .gz, or a pipe");
  }
}

}  // namespace

void check(const Job& job) {
  check_input(job);
  check_scoring(job);
  check_rows(job);
  check_output(job);
  refuse(job.run.block_per_pair && job.run.device == DeviceKind::cpu,
         "--kernel block is a GPU kernel; drop --device cpu");
  refuse(job.shard && job.shard->index >= job.shard->count, "--shard I/N needs I from 1 to N");
}

}  // namespace pairwave
