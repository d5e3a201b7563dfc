#include "core/options/scoring_of.hpp"

#include "core/input/matrix_file.hpp"
#include "core/options/options.hpp"
#include "core/output/columns.hpp"

namespace pairwave {
namespace {

void require_fitting_matrix(const SubstitutionMatrix& matrix, AlphabetKind kind) {
  if (kind == AlphabetKind::protein && matrix.name == "EDNAFULL") {
    throw UsageError("--matrix EDNAFULL is for DNA, and the input is protein; try BLOSUM62");
  }
  if (kind == AlphabetKind::dna && matrix.letters.find_first_of(Alphabet::kProteinOnly) != std::string::npos) {
    throw UsageError("--matrix " + matrix.name +
                     " is for protein, and the input looks like DNA; try EDNAFULL, or give --alphabet protein");
  }
}

}  // namespace

Scoring scoring_of(const Job& job) {
  check_options(job);
  const AlphabetKind kind = job.input.alphabet.value();
  ScoringOptions options = job.scoring;
  // In a matrix, a short perfect overlap must not look like a twin.
  if (!options.identity && format_of(job.output).has(FormatType::kSquare)) options.identity = Identity::full;
  if (job.command == Command::search) options.free_ends = FreeEnds::target;
  if (job.command == Command::search && kind == AlphabetKind::dna) {
    options.strands = options.strands.value_or(Strands::both);
    options.ambiguous = options.ambiguous.value_or(Ambiguous::query);
  }
  std::optional<SubstitutionMatrix> matrix;
  if (options.matrix) require_fitting_matrix(matrix.emplace(load_matrix(*options.matrix)), kind);
  Scoring scoring(options, kind, matrix ? &*matrix : nullptr);
  if (scoring.options.mask && scoring.alphabet.forbids(scoring.alphabet.unknown())) {
    throw UsageError("--mask needs a matrix with a row for N or X, as which masked letters are read");
  }
  if (job.rows.max_evalue) require_significance(scoring, "--max-evalue");
  return scoring;
}

}  // namespace pairwave
