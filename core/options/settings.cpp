#include "core/options/settings.hpp"

#include <algorithm>

#include "core/input/matrix_file.hpp"
#include "core/options/job_fields.hpp"
#include "core/options/options.hpp"
#include "core/output/columns.hpp"
#include "core/scoring/names.hpp"

namespace pairwave {
namespace {

bool is_square(const Job& job) { return format_of(job.output).has(FormatType::kSquare); }

bool shows_one_value(const Job& job) {
  return is_square(job) || (format_of(job.output).has(FormatType::kPicture) && !type_of(job.command).has(kFindsSites));
}

/// The LCS has free gaps, so long targets score best, and nearly any letter can be matched. Nobody means it for these
/// jobs.
void require_mode(const Job& job) {
  if (job.scoring.mode || job.scoring.preset || has_tokens(job.input.alphabet)) return;
  const auto refuse = [](const std::string& cause, const std::string& advice) {
    throw UsageError(cause + " needs a mode: " + advice + "; `-m lcs` gives the longest common subsequence");
  };
  const std::string whole_or_part = "`-m global` aligns whole sequences, and `-m local` their best parts";
  const SelectionOptions& rows = job.rows;
  const FormatType& format = format_of(job.output);
  if (rows.max_snps) refuse("`--max-snps`", "`--preset genomes` aligns genomes, and `-m hamming` takes aligned rows");
  if (rows.max_distance) refuse("`--max-distance`", "`-m edit` counts edits, and `-m hamming` only mismatches");
  if (rows.min_identity) refuse("`--min-identity`", whole_or_part);
  if (rows.top && rows.top_by.value_or(Rank::score) == Rank::score && !rows.min_similarity) {
    refuse("`--top`",
           "`-m local` finds the best hits of reads and proteins, and `-m edit` the closest whole sequences");
  }
  if (format.has(FormatType::kNeedsMode)) refuse("the format " + std::string(format.name), whole_or_part);
}

void require_passable(const SelectionOptions& rows, const Scoring& scoring) {
  const Scheme& scheme = scoring.scheme;
  if (!rows.min_score || rows.min_score->top <= 0 || scheme.best_score > 0) return;
  throw UsageError("no pair can pass a `--min-score` above 0, because " +
                   (scheme.unit_costs()
                        ? "`-m " + name_of(scheme.mode) + "` scores minus the distance; use `--max-distance`"
                        : "no pair of letters scores above 0"));
}

std::optional<SubstitutionMatrix> matrix_of(const Job& job) {
  if (!job.scoring.matrix) return std::nullopt;
  SubstitutionMatrix matrix = load_matrix(*job.scoring.matrix);
  if (job.input.alphabet == AlphabetKind::protein && matrix.name == "EDNAFULL") {
    throw UsageError("`--matrix EDNAFULL` is for DNA, and the input is protein; try BLOSUM62");
  }
  if (job.input.alphabet == AlphabetKind::dna &&
      matrix.letters.find_first_of(Alphabet::kProteinOnly) != std::string::npos) {
    throw UsageError("`--matrix " + matrix.name +
                     "` is for protein, and the input looks like DNA; try EDNAFULL, or give `--alphabet protein`");
  }
  return matrix;
}

/// Turns the given job into a complete one, one default after another.
class Settler {
 public:
  Settler(const Job& given, const Evidence& evidence) : given_(given), evidence_(evidence), job_(given) {}

  Settings settle() {
    if (evidence_.alphabet_is_close_call) defaults_.push_back("--alphabet " + name_of(evidence_.alphabet));
    choose_scoring();
    choose_strands();
    choose_floor(scoring().significance.has_value());
    if (job_.rows.max_evalue && !given_.scoring.mask && !job_.scoring.mask) {
      job_.scoring.mask = Mask::low_complexity;
      defaults_.emplace_back("--mask low-complexity");
    }
    Scoring complete = scoring();
    complete.compares_whole_sequences = command_.has(kOneSet) || is_square(job_);
    if (complete.options.mask && complete.alphabet.forbids(complete.alphabet.unknown())) {
      throw UsageError("`--mask` needs a matrix with a row for N or X, as which masked letters are read");
    }
    if (job_.rows.max_evalue) require_significance(complete, "`--max-evalue`");
    require_passable(job_.rows, complete);
    choose_columns(complete);
    Fields fields = choose_fields(job_, evidence_.inputs);
    return {std::move(job_),     floor_,           orientation_matters_, std::move(defaults_),
            std::move(complete), std::move(fields)};
  }

 private:
  [[nodiscard]] bool is_dna() const { return evidence_.alphabet == AlphabetKind::dna; }
  [[nodiscard]] Scoring scoring() const {
    Scoring scoring(job_.scoring, evidence_.alphabet, matrix_ ? &*matrix_ : nullptr);
    if (command_.has(kFindsSites)) scoring.copies_of_circle = 3;
    scoring.choose_views();
    if (evidence_.translated) scoring.translate(*evidence_.translated);
    return scoring;
  }

  void choose_scoring() {
    ScoringOptions& options = job_.scoring;
    // In a matrix, a short perfect overlap must not look like a twin.
    if (!options.identity && shows_one_value(job_) && !has_threshold(job_.rows)) options.identity = Identity::full;
    if (command_.has(kFindsSites) && is_dna()) options.strands = options.strands.value_or(Strands::both);
    if (command_.has(kFindsSites) && mode_of(options) != Mode::local) {
      options.free_ends = FreeEnds::target;
      if (is_dna()) options.ambiguous = options.ambiguous.value_or(Ambiguous::query);
    }
    // The header of SAM, which says what is circular, comes first.
    if (format_of(job_.output).has(FormatType::kReads)) options.topology = options.topology.value_or(Topology::linear);
    options = with_defaults(options, evidence_.alphabet);
    if (!given_.scoring.ambiguous && options.ambiguous == Ambiguous::never) defaults_.emplace_back("--ambiguous never");
  }

  /// A sequence that is sought inside another may lie on either strand. Whole sequences usually lie on one.
  void choose_strands() {
    const std::optional<Preset> preset = given_.scoring.preset;
    if (!is_dna() || given_.scoring.strands || command_.has(kFindsSites) || preset == Preset::blast) return;
    if (preset != Preset::genomes) {
      if (command_.has(kListsPairs) || preset == Preset::needle || preset == Preset::water) return;
      const FreeEnds ends = job_.scoring.free_ends.value();
      orientation_matters_ =
          job_.scoring.mode != Mode::local && !query_overhangs(ends).both() && !target_overhangs(ends).both();
      if (orientation_matters_ && !evidence_.mixed_orientation) return;
    }
    job_.scoring.strands = Strands::both;
    strand_comes_last_ = true;
    defaults_.emplace_back("--strand both");
  }

  /// Any two sequences share a few letters, at an identity of 1.
  void choose_floor(bool has_evalues) {
    SelectionOptions& rows = job_.rows;
    // A search cuts hits out until they miss the floor, so it always needs one on the score.
    const bool seeks = command_.has(kFindsSites) && job_.scoring.mode == Mode::local;
    const bool masks = job_.scoring.mask || given_.scoring.preset == Preset::blast;
    const bool selects = has_threshold(rows) || rows.top || masks || seeks;
    const bool has_own_floor = given_.scoring.preset == Preset::genomes && job_.scoring.min_compared;
    if (!selects || !is_partial(job_.scoring) || is_square(job_) || has_own_floor) return;

    const Identity identity = job_.scoring.identity.value();
    const bool asks_for_length = rows.min_length || rows.min_query_coverage || rows.min_target_coverage ||
                                 (rows.min_identity && (identity == Identity::full || identity == Identity::shorter));
    // A mask acts through a threshold on the score.
    if (rows.min_score || rows.max_evalue || (asks_for_length && !masks && !seeks)) return;
    if (seeks && !has_evalues) throw UsageError("search needs `--min-score` with this scoring, which has no E-values");

    if (command_.has(kFormsClusters) && !rows.min_query_coverage) {
      rows.min_query_coverage = {4, 5};
      defaults_.emplace_back("--min-query-coverage 0.8");
    } else if (has_evalues) {
      floor_ = ChanceFloor::evalue;
      rows.max_evalue = 1e-3;
      defaults_.emplace_back("--max-evalue 1e-3");
    } else {
      floor_ = ChanceFloor::columns;
      defaults_.emplace_back("--min-length 20");
    }
  }

  void choose_columns(const Scoring& scoring) {
    OutputOptions& output = job_.output;
    const Scheme& scheme = scoring.scheme;
    output.format = format_of(output).name;
    if (shows_one_value(job_) && !output.value) {
      output.value = given_.scoring.preset == Preset::genomes ? "snps"
                     : scheme.unit_costs()                    ? "similarity"
                                                              : "identity";
    }
    if (!format_of(output).has(FormatType::kColumns)) return;

    std::vector<std::string>& columns = output.columns;
    const auto add = [&](std::initializer_list<const char*> names) {
      for (const char* name : names) {
        if (std::ranges::find(columns, name) == columns.end()) columns.emplace_back(name);
      }
    };
    const bool chosen = !columns.empty();
    if (!chosen) columns = command_.defaults.columns(job_, scoring);
    if (!chosen && strand_comes_last_) std::erase(columns, "strand");
    if (!chosen && scoring.translated) {
      std::ranges::replace(columns, std::string("strand"), std::string("frame"));
      add({"frame"});
    }
    if (job_.cluster.split) add({"split"});
    if (output.align) add({"query_start", "query_end", "target_start", "target_end", "identity", "cigar"});
    // The other columns then have the same places, whatever the input.
    if (!chosen && strand_comes_last_) add({"strand"});
    if (!chosen && given_.scoring.preset == Preset::blast && command_.has(kStreamsRows) && scoring.significance)
      add({"identity", "evalue"});
  }

  const Job& given_;
  const CommandType& command_ = type_of(given_.command);
  const Evidence& evidence_;
  Job job_;
  std::optional<SubstitutionMatrix> matrix_ = matrix_of(given_);
  ChanceFloor floor_ = ChanceFloor::none;
  bool orientation_matters_ = false;
  bool strand_comes_last_ = false;
  std::vector<std::string> defaults_;
};

}  // namespace

Job with_command_defaults(Job job) {
  if (!job.scoring.mode && !job.scoring.preset) job.scoring.mode = type_of(job.command).defaults.mode;
  if (!job.scoring.mode && !job.scoring.preset && job.scoring.translate) job.scoring.mode = Mode::local;
  if (job.scoring.preset == Preset::genes && type_of(job.command).has(kFindsSites)) {
    job.rows.min_identity = job.rows.min_identity.value_or(Fraction{9, 10});
    job.rows.min_query_coverage = job.rows.min_query_coverage.value_or(Fraction{3, 5});
    job.search.best_per_locus = true;
  }
  if (job.scoring.preset == Preset::proteins) {
    job.rows.max_evalue = job.rows.max_evalue.value_or(1e-3);
    job.rows.min_query_coverage = job.rows.min_query_coverage.value_or(Fraction{4, 5});
    job.rows.min_target_coverage = job.rows.min_target_coverage.value_or(Fraction{4, 5});
    if (type_of(job.command).has(kFormsClusters)) job.cluster.order = job.cluster.order.value_or(ClusterOrder::length);
  }
  if (job.cluster.split && type_of(job.command).has(kFormsClusters))
    job.cluster.method = job.cluster.method.value_or(ClusterMethod::single);
  return job;
}

bool may_trace(const Job& job) {
  const auto needs_more_than_score = [](const std::string& name) {
    const Column* column = column_named(name);
    return column != nullptr && column->fact > Fact::distance;
  };
  const SelectionOptions& rows = job.rows;
  const OutputOptions& output = job.output;
  const bool affine = mode_of(job.scoring) == Mode::global || mode_of(job.scoring) == Mode::local;
  return output.align || (affine && type_of(job.command).has(kFindsSites)) ||
         !format_of(output).has(FormatType::kColumns) || std::ranges::any_of(output.columns, needs_more_than_score) ||
         job.scoring.preset == Preset::genomes || job.scoring.preset == Preset::blast ||
         (affine && (rows.max_distance || !output.columns.empty())) || rows.min_identity || rows.min_query_coverage ||
         rows.min_target_coverage || rows.min_length || rows.max_snps || rows.top_by == Rank::identity;
}

bool asks_for_dna(const Job& job) {
  const ScoringOptions& o = job.scoring;
  const auto names_dna_column = [](const std::string& name) {
    const Column* column = column_named(name);
    return column != nullptr && column->needs == Column::Needs::dna;
  };
  return o.ambiguous || o.strands || o.preset == Preset::genomes || o.min_block_identity || o.min_compared ||
         job.rows.max_snps || format_of(job.output).has(FormatType::kReads) ||
         format_of(job.output).has(FormatType::kVariants) ||
         (o.matrix && load_matrix(*o.matrix).letters.find_first_of(Alphabet::kProteinOnly) == std::string::npos) ||
         names_dna_column(job.output.value.value_or("")) || std::ranges::any_of(job.output.columns, names_dna_column);
}

Settings settle(Job job, const Evidence& evidence) {
  job.input.alphabet = evidence.alphabet;
  check_options(job);
  require_mode(job);
  return Settler(job, evidence).settle();
}

}  // namespace pairwave
