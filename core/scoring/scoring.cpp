#include "core/scoring/scoring.hpp"

#include <utility>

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
  if (options.preset == Preset::genomes) costs = {2, 8, 12, 4, ""};
  if (options.preset == Preset::needle || options.preset == Preset::water)
    costs = {costs.match, costs.mismatch, 19, 1, kind == AlphabetKind::dna ? "EDNAFULL" : "BLOSUM62"};
  if (options.match || options.mismatch) costs.matrix.clear();
  return {options.match.value_or(costs.match), options.mismatch.value_or(costs.mismatch),
          options.gap_open.value_or(costs.gap_open), options.gap_extend.value_or(costs.gap_extend),
          options.matrix.value_or(costs.matrix)};
}

Overhangs overhangs(FreeEnds ends, FreeEnds whole, FreeEnds start, FreeEnds end) {
  const auto has = [&](FreeEnds some) { return (static_cast<int>(ends) & static_cast<int>(some)) != 0; };
  return {has(whole | start), has(whole | end)};
}

FreeEnds free_ends_of(const ScoringOptions& options) {
  const bool overlaps = options.preset == Preset::needle || options.preset == Preset::genomes;
  const bool global = mode_of(options) == Mode::global;
  const FreeEnds ends = options.free_ends.value_or(overlaps && global ? FreeEnds::both : FreeEnds::none);
  return global && options.topology == Topology::circular ? ends | FreeEnds::target : ends;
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
    if (!scored(a) || (dna && scoring.both_strands() && !scored(Alphabet::complement(a)))) scoring.alphabet.forbid(a);
    for (int b = 0; b < scoring.scheme.symbols; ++b) {
      scoring.scheme.score[a][b] = static_cast<int16_t>(scored(a) && scored(b) ? matrix.at(row_of(a), row_of(b)) : 0);
    }
  }
}

/// Whole scores keep cells narrow, so halves are used only where one occurs. Returns the unit.
int drop_needless_halves(Scheme& scheme) {
  int odd = scheme.gap_open | scheme.gap_extend | scheme.steep_open | scheme.steep_extend;
  for (const auto& row : scheme.score) {
    for (const int score : row) odd |= score;
  }
  if (odd % 2 != 0) return 2;
  for (int* cost : {&scheme.gap_open, &scheme.gap_extend, &scheme.steep_open, &scheme.steep_extend}) *cost /= 2;
  for (auto& row : scheme.score) {
    for (int16_t& score : row) score /= 2;
  }
  return 1;
}

}  // namespace

Mode mode_of(const ScoringOptions& options) {
  if (options.mode || !options.preset) return options.mode.value_or(Mode::lcs);
  return options.preset == Preset::needle || options.preset == Preset::genomes ? Mode::global : Mode::local;
}

Mask mask_of(const ScoringOptions& options) {
  const bool blast = options.preset == Preset::blast && mode_of(options) == Mode::local;
  return options.mask.value_or(blast ? Mask::low_complexity : Mask::none);
}

bool is_partial(const ScoringOptions& options) {
  const FreeEnds ends = free_ends_of(options);
  return mode_of(options) == Mode::local || (query_overhangs(ends).any() && target_overhangs(ends).any());
}

Overhangs query_overhangs(FreeEnds ends) {
  return overhangs(ends, FreeEnds::query, FreeEnds::query_start, FreeEnds::query_end);
}
Overhangs target_overhangs(FreeEnds ends) {
  return overhangs(ends, FreeEnds::target, FreeEnds::target_start, FreeEnds::target_end);
}

std::string name_of(FreeEnds ends) {
  const Overhangs query = query_overhangs(ends);
  const Overhangs target = target_overhangs(ends);
  if (!query.only_one() && !target.only_one())
    return kNames<FreeEnds>.at((query.any() ? 2 : 0) + (target.any() ? 1 : 0));
  const std::array free = {query.start, query.end, target.start, target.end};
  std::string name;
  for (size_t k = 0; k < free.size(); ++k) {
    if (free.at(k)) name.append(name.empty() ? "" : ",").append(kSingleEnds.at(k));
  }
  return name;
}

/// It starts from a copy, so an option that has no default needs no line here.
ScoringOptions with_defaults(const ScoringOptions& given, AlphabetKind kind) {
  const Costs costs = costs_of(given, kind);
  const bool dna = kind == AlphabetKind::dna;
  const bool needle = given.preset == Preset::needle;
  const bool genomes = given.preset == Preset::genomes;
  ScoringOptions options = given;
  options.preset.reset();
  options.mode = mode_of(given);
  options.free_ends = free_ends_of(given);
  options.match = costs.match;
  options.mismatch = costs.mismatch;
  options.gap_open = costs.gap_open;
  options.gap_extend = costs.gap_extend;
  // A single value for either option asks for a single gap cost.
  if (genomes && (!given.gap_open || given.long_gap_open) && (!given.gap_extend || given.long_gap_extend)) {
    options.long_gap_open = given.long_gap_open.value_or(52);
    options.long_gap_extend = given.long_gap_extend.value_or(2);
  }
  if (!costs.matrix.empty()) options.matrix = costs.matrix;
  options.mask = mask_of(given) != Mask::none ? std::optional(mask_of(given)) : std::nullopt;
  // Two runs of N would be the best part of any two sequences. A matrix sees to that by its own scores.
  const Ambiguous plain = dna && is_partial(given) && !options.matrix ? Ambiguous::never : Ambiguous::literal;
  options.ambiguous = given.ambiguous.value_or(genomes ? Ambiguous::iupac : plain);
  if (given.translate) options.genetic_code = given.genetic_code.value_or(1);
  const bool both = given.translate || (dna && (genomes || given.preset == Preset::blast));
  options.strands = given.strands.value_or(both ? Strands::both : Strands::forward);
  if (genomes && options.mode == Mode::global) {
    options.min_block_identity = given.min_block_identity.value_or(Fraction{3, 4});
    options.min_compared = given.min_compared.value_or(Fraction{4, 5});
  }
  const bool may_be_circular = genomes && options.mode == Mode::global && query_overhangs(*options.free_ends).both() &&
                               target_overhangs(*options.free_ends).both();
  options.topology = given.topology.value_or(may_be_circular ? Topology::either : Topology::linear);
  options.identity = given.identity.value_or(needle ? Identity::full : Identity::columns);
  return options;
}

Scoring::Scoring(const ScoringOptions& given, AlphabetKind kind, const SubstitutionMatrix* matrix)
    : options(with_defaults(given, kind)), alphabet(kind), identity(options.identity.value()) {
  choose_views();
  Costs costs = costs_of(given, kind);
  scheme.mode = options.mode.value();
  scheme.free_query = query_overhangs(options.free_ends.value());
  scheme.free_target = target_overhangs(options.free_ends.value());
  scheme.tokens = alphabet.tokens();
  scheme.symbols = static_cast<int>(alphabet.letters().size());
  scheme.gap_open = costs.gap_open;
  scheme.gap_extend = costs.gap_extend;
  if (options.long_gap_open) {
    scheme.steep_open = std::exchange(scheme.gap_open, *options.long_gap_open);
    scheme.steep_extend = std::exchange(scheme.gap_extend, options.long_gap_extend.value());
  }
  for (int a = 0; a < scheme.symbols; ++a) {
    for (int b = 0; b < scheme.symbols; ++b) {
      const bool equal = equal_under(options.ambiguous.value(), a, b);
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
  if (scheme.local() && !scheme.two_gap_costs()) significance = Significance::of(system);
}

void Scoring::translate(Side side) {
  translated = side;
  genetic_code = std::make_shared<GeneticCode>(options.genetic_code.value());
  choose_views();
}

Scoring Scoring::for_readings() const {
  Scoring plain = *this;
  plain.translated.reset();
  if (translated) plain.options.strands = Strands::forward;
  plain.options.topology = Topology::linear;
  plain.choose_views();
  return plain;
}

void Scoring::choose_views() {
  views.clear();
  for (int strand = 0; strand < (both_strands() ? 2 : 1); ++strand) {
    if (!translated) views.push_back({.query = {.reverse = strand == 1}});
    for (uint8_t frame = 1; translated && frame <= 3; ++frame) {
      const Reading reading = {strand == 1, frame};
      views.push_back(translated == Side::query ? View{.query = reading} : View{.target = reading});
    }
  }
  if (topology() == Topology::linear) return;
  std::vector<View> circular = views;
  for (View& view : circular) view.target.copies = copies_of_circle;
  if (topology() == Topology::circular) views.clear();
  views.insert(views.end(), circular.begin(), circular.end());
}

Scoring Scoring::for_masked_letters() const {
  Scoring other = *this;
  // A matrix has its own low scores for X and N.
  if (!system.matrix.empty()) return other;
  const uint8_t masked = alphabet.unknown();
  for (int symbol = 0; symbol < scheme.symbols; ++symbol) {
    other.scheme.equal[symbol] &= symbol == masked ? 0 : ~(1U << masked);
    other.scheme.score[symbol][masked] = other.scheme.score[masked][symbol] =
        static_cast<int16_t>(-system.mismatch * unit / 2);
  }
  other.scheme.summarise();
  return other;
}

}  // namespace pairwave
