#include "tests/kernels/rules.hpp"

#include <array>
#include <random>

namespace pairwave::test {
namespace {

using oracle::Kind;
using oracle::Rules;

enum class Letters : uint8_t { dna, iupac, primer, never, protein, tokens };

constexpr std::array<unsigned, 15> kBasesOfCode = {1, 2, 4, 8, 5, 10, 6, 9, 12, 3, 14, 13, 11, 7, 15};
constexpr size_t kProteinSymbols = 27;

struct Recipe {
  const char* name;
  Kind kind;
  Letters letters = Letters::dna;
  std::string_view free;
  int match = 0;
  int mismatch = 0;
  int open = 0;
  int extend = 0;
  bool matrix = false;  ///< Scores are drawn up to `match` and down to `-mismatch`.
  std::optional<oracle::GapCost> long_gap;
};

bool equal(Letters letters, size_t a, size_t b) {
  if (letters == Letters::iupac) return (kBasesOfCode[a] & kBasesOfCode[b]) != 0;
  if (letters == Letters::primer) return (kBasesOfCode[a] | kBasesOfCode[b]) == kBasesOfCode[a];
  return a == b && (letters != Letters::never || a < 4);
}

void draw_matrix(const Recipe& recipe, Rules& rules) {
  std::mt19937 random(1);
  const auto between = [&](int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); };
  for (size_t a = 0; a < rules.scores.size(); ++a) {
    for (size_t b = 0; b < a; ++b) rules.scores[a][b] = rules.scores[b][a] = between(-recipe.mismatch, 1);
    rules.scores[a][a] = between(recipe.match / 3, recipe.match);
  }
  rules.scores.back().back() = -1;  // As X against X in BLOSUM62: equal letters may cost.
}

Rules cook(const Recipe& recipe) {
  const auto ends_of = [&](const std::string& sequence) {
    const auto frees = [&](const char* end) {
      return recipe.free == sequence || recipe.free == "both" || recipe.free.find(sequence + end) != std::string::npos;
    };
    return oracle::FreeEnds{frees("-start"), frees("-end")};
  };
  const oracle::GapCost gap = {recipe.open,
                               recipe.kind == Kind::edit || recipe.kind == Kind::hamming ? 1 : recipe.extend};
  Rules rules = {recipe.name, recipe.kind, ends_of("query"), ends_of("target"), gap, recipe.long_gap.value_or(gap)};
  if (recipe.letters == Letters::tokens) return rules;
  const size_t symbols = recipe.letters == Letters::protein ? kProteinSymbols : kBasesOfCode.size();
  rules.equality.resize(symbols);
  rules.scores.resize(symbols);
  for (size_t a = 0; a < symbols; ++a) {
    for (size_t b = 0; b < symbols; ++b) {
      rules.equality[a].push_back(equal(recipe.letters, a, b) ? 1 : 0);
      rules.scores[a].push_back(equal(recipe.letters, a, b) ? recipe.match : -recipe.mismatch);
    }
  }
  if (recipe.matrix) draw_matrix(recipe, rules);
  return rules;
}

Mode mode_of(Kind kind) {
  switch (kind) {
    case Kind::lcs: return Mode::lcs;
    case Kind::edit: return Mode::edit;
    case Kind::global: return Mode::global;
    case Kind::hamming: return Mode::hamming;
    case Kind::local: break;
  }
  return Mode::local;
}

}  // namespace

const std::vector<Rules>& all_rules() {
  static const std::vector<Rules> rules = {
      cook({"lcs", Kind::lcs}),
      cook({"lcs_iupac", Kind::lcs, Letters::iupac}),
      cook({"lcs_protein", Kind::lcs, Letters::protein}),
      cook({"lcs_tokens", Kind::lcs, Letters::tokens}),
      cook({"edit", Kind::edit}),
      cook({"edit_never", Kind::edit, Letters::never}),
      cook({"edit_protein", Kind::edit, Letters::protein}),
      cook({"edit_free_target_primer", Kind::edit, Letters::primer, "target"}),
      cook({"edit_free_query_primer", Kind::edit, Letters::primer, "query"}),
      cook({"edit_tokens", Kind::edit, Letters::tokens}),
      cook({"edit_free_target_tokens", Kind::edit, Letters::tokens, "target"}),
      cook({"edit_anchored_at_start", Kind::edit, Letters::dna, "target-end"}),
      cook({"edit_anchored_at_end", Kind::edit, Letters::iupac, "query-start"}),
      cook({"global", Kind::global, Letters::dna, "", 2, 3, 5, 2}),
      cook({"global_matrix", Kind::global, Letters::protein, "", 11, 4, 11, 1, true}),
      cook({"global_free_target_primer", Kind::global, Letters::primer, "target", 2, 3, 5, 2}),
      cook({"global_free_query_linear", Kind::global, Letters::dna, "query", 1, 1, 0, 1}),
      cook({"global_free_both_halves", Kind::global, Letters::dna, "both", 10, 8, 19, 1, true}),
      cook({"global_dear_extension", Kind::global, Letters::never, "", 0, 9, 1, 4}),
      cook({"global_huge", Kind::global, Letters::dna, "", 2000, 1999, 2000, 1500}),
      cook({"global_dovetail", Kind::global, Letters::dna, "query-start,target-end", 2, 3, 5, 2}),
      cook({"global_two_costs", Kind::global, Letters::dna, "", 2, 4, 4, 3, false, {{12, 1}}}),
      cook({"global_two_costs_genomes", Kind::global, Letters::iupac, "both", 1, 4, 6, 2, false, {{26, 1}}}),
      cook({"global_two_costs_matrix",
            Kind::global,
            Letters::protein,
            "query-end,target-start",
            11,
            4,
            0,
            4,
            true,
            {{9, 0}}}),
      cook({"local_two_costs", Kind::local, Letters::dna, "", 3, 4, 2, 3, false, {{8, 1}}}),
      cook({"local", Kind::local, Letters::dna, "", 2, 3, 5, 2}),
      cook({"local_matrix", Kind::local, Letters::protein, "", 11, 4, 11, 1, true}),
      cook({"local_cheap_gaps", Kind::local, Letters::iupac, "", 90, 200, 20, 30}),
      cook({"local_huge", Kind::local, Letters::dna, "", 1999, 2000, 2000, 2000}),
      cook({"hamming", Kind::hamming}),
      cook({"hamming_primer", Kind::hamming, Letters::primer}),
      cook({"hamming_never", Kind::hamming, Letters::never}),
      cook({"hamming_protein", Kind::hamming, Letters::protein}),
      cook({"hamming_free_target", Kind::hamming, Letters::dna, "target"}),
      cook({"hamming_free_target_iupac", Kind::hamming, Letters::iupac, "target"}),
      cook({"hamming_free_query_primer", Kind::hamming, Letters::primer, "query"}),
      cook({"hamming_anchored_at_start", Kind::hamming, Letters::primer, "target-end"}),
      cook({"hamming_anchored_at_end", Kind::hamming, Letters::dna, "query-start"}),
      cook({"hamming_tokens", Kind::hamming, Letters::tokens}),
      cook({"hamming_free_target_tokens", Kind::hamming, Letters::tokens, "target"}),
  };
  return rules;
}

Scheme scheme_of(const Rules& rules) {
  Scheme scheme{.mode = mode_of(rules.kind),
                .free_query = {rules.free_query.start, rules.free_query.end},
                .free_target = {rules.free_target.start, rules.free_target.end},
                .tokens = rules.tokens(),
                .symbols = static_cast<int>(rules.tokens() ? kBasesOfCode.size() : rules.equality.size()),
                .gap_open = rules.long_gap.open,
                .gap_extend = rules.long_gap.extend};
  if (rules.gap.extend > rules.long_gap.extend) {
    scheme.steep_open = rules.gap.open;
    scheme.steep_extend = rules.gap.extend;
  }
  for (int a = 0; a < scheme.symbols; ++a) {
    for (int b = 0; b < scheme.symbols; ++b) {
      scheme.equal[a] |= (rules.equal(a, b) ? 1U : 0U) << b;
      scheme.score[a][b] = static_cast<int16_t>(rules.score(a, b));
    }
  }
  scheme.summarise();
  return scheme;
}

}  // namespace pairwave::test
