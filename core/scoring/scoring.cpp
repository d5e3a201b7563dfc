#include "core/scoring/scoring.hpp"

namespace pairwave {
namespace {

/// In halves.
struct Costs {
  int match;
  int mismatch;
  int gap_open;
  int gap_extend;
  std::string matrix;  ///< Empty for none.
};

Costs default_costs(AlphabetKind kind) {
  return kind == AlphabetKind::dna ? Costs{4, 6, 10, 4, ""} : Costs{4, 6, 22, 2, "BLOSUM62"};
}

Costs costs_of(const ScoringOptions& options, AlphabetKind kind) {
  if (mode_of(options) == Mode::lcs) return {2, 2, 0, 0, ""};
  if (mode_of(options) == Mode::edit || mode_of(options) == Mode::hamming) return {0, 2, 0, 2, ""};
  Costs costs = default_costs(kind);
  if (options.preset && options.preset != Preset::blast)
    costs = {costs.match, costs.mismatch, 19, 1, kind == AlphabetKind::dna ? "EDNAFULL" : "BLOSUM62"};
  if (options.match || options.mismatch) costs.matrix.clear();
  return {options.match.value_or(costs.match), options.mismatch.value_or(costs.mismatch),
          options.gap_open.value_or(costs.gap_open), options.gap_extend.value_or(costs.gap_extend),
          options.matrix.value_or(costs.matrix)};
}

/// It starts from a copy, so an option that has no default needs no line here.
ScoringOptions with_defaults(const ScoringOptions& given, AlphabetKind kind) {
  const Costs costs = costs_of(given, kind);
  const bool dna = kind == AlphabetKind::dna;
  const bool needle = given.preset == Preset::needle;
  ScoringOptions options = given;
  options.preset.reset();
  options.mode = mode_of(given);
  options.free_ends =
      given.free_ends.value_or(needle && options.mode == Mode::global ? FreeEnds::both : FreeEnds::none);
  options.match = costs.match;
  options.mismatch = costs.mismatch;
  options.gap_open = costs.gap_open;
  options.gap_extend = costs.gap_extend;
  if (!costs.matrix.empty()) options.matrix = costs.matrix;
  options.mask = mask_of(given) != Mask::none ? std::optional(mask_of(given)) : std::nullopt;
  options.ambiguous = given.ambiguous.value_or(dna && options.mask ? Ambiguous::never : Ambiguous::literal);
  options.strands = given.strands.value_or(dna && given.preset == Preset::blast ? Strands::both : Strands::forward);
  options.identity = given.identity.value_or(needle ? Identity::full : Identity::columns);
  return options;
}

bool equal_under(Ambiguous rule, int query, int target) {
  switch (rule) {
    case Ambiguous::iupac: return (Alphabet::bases(query) & Alphabet::bases(target)) != 0;
    case Ambiguous::query: return (Alphabet::bases(target) & ~Alphabet::bases(query)) == 0;
    case Ambiguous::never: return query == target && query < Alphabet::kPlainBases;
    case Ambiguous::literal: break;
  }
  return query == target;
}

void apply_matrix(const SubstitutionMatrix& matrix, Scoring& scoring) {
  const bool dna = scoring.alphabet.kind() == AlphabetKind::dna;
  const auto row_of = [&](int symbol) {
    const char letter = scoring.alphabet.letters()[symbol];
    size_t row = matrix.letters.find(letter);
    if (row == std::string::npos && dna && letter == 'T') row = matrix.letters.find('U');
    return row != std::string::npos ? row : matrix.letters.find(dna ? 'N' : 'X');
  };
  const auto scored = [&](int symbol) { return row_of(symbol) != std::string::npos; };
  for (int a = 0; a < scoring.scheme.symbols; ++a) {
    if (!scored(a) || (scoring.both_strands && !scored(Alphabet::complement(a)))) scoring.alphabet.forbid(a);
    for (int b = 0; b < scoring.scheme.symbols; ++b) {
      scoring.scheme.score[a][b] = static_cast<int16_t>(scored(a) && scored(b) ? matrix.at(row_of(a), row_of(b)) : 0);
    }
  }
}

/// Whole scores keep cells narrow, so halves are used only where one occurs. Returns the unit.
int drop_needless_halves(Scheme& scheme) {
  int odd = scheme.gap_open | scheme.gap_extend;
  for (const auto& row : scheme.score) {
    for (const int score : row) odd |= score;
  }
  if (odd % 2 != 0) return 2;
  scheme.gap_open /= 2;
  scheme.gap_extend /= 2;
  for (auto& row : scheme.score) {
    for (int16_t& score : row) score /= 2;
  }
  return 1;
}

}  // namespace

Mode mode_of(const ScoringOptions& options) {
  if (options.mode || !options.preset) return options.mode.value_or(Mode::lcs);
  return options.preset == Preset::needle ? Mode::global : Mode::local;
}

Mask mask_of(const ScoringOptions& options) {
  const bool blast = options.preset == Preset::blast && mode_of(options) == Mode::local;
  return options.mask.value_or(blast ? Mask::low_complexity : Mask::none);
}

Scoring::Scoring(const ScoringOptions& given, AlphabetKind kind, const SubstitutionMatrix* matrix)
    : options(with_defaults(given, kind)),
      alphabet(kind),
      identity(options.identity.value()),
      both_strands(options.strands == Strands::both) {
  Costs costs = costs_of(given, kind);
  scheme.mode = options.mode.value();
  scheme.free_query = options.free_ends == FreeEnds::query || options.free_ends == FreeEnds::both;
  scheme.free_target = options.free_ends == FreeEnds::target || options.free_ends == FreeEnds::both;
  scheme.tokens = alphabet.tokens();
  scheme.symbols = static_cast<int>(alphabet.letters().size());
  scheme.gap_open = costs.gap_open;
  scheme.gap_extend = costs.gap_extend;
  // Two masked stretches must not match. A protein matrix sees to that by its low score for X.
  const int masked = options.mask && (kind == AlphabetKind::dna || costs.matrix.empty()) ? alphabet.unknown() : -1;
  for (int a = 0; a < scheme.symbols; ++a) {
    for (int b = 0; b < scheme.symbols; ++b) {
      const bool equal = a != masked && b != masked && equal_under(options.ambiguous.value(), a, b);
      scheme.equal[a] |= (equal ? 1U : 0U) << b;
      scheme.score[a][b] = static_cast<int16_t>(equal ? costs.match : -costs.mismatch);
    }
  }
  if (!costs.matrix.empty()) {
    const SubstitutionMatrix table = matrix != nullptr ? *matrix : SubstitutionMatrix::built_in(costs.matrix).value();
    apply_matrix(table, *this);
    costs.matrix = table.name;
  }
  unit = drop_needless_halves(scheme);
  scheme.summarise();
  system = {kind == AlphabetKind::dna, costs.matrix, costs.match, costs.mismatch, costs.gap_open, costs.gap_extend};
  if (scheme.local()) significance = Significance::of(system);
}

}  // namespace pairwave
