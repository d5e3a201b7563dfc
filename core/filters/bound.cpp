// An affine alignment is also an alignment under unit costs, though seldom the best one. So its mismatches and gap
// columns are at least the edit distance of the letters that it covers, and its matches are at most their LCS.
#include "core/filters/bound.hpp"

#include <algorithm>

namespace pairwave {
namespace {

/// An alignment covers a share s of a sequence, from `coverage` to 1. Each letter outside it costs one edit, and inside
/// it there are at most r = (1 - identity) / identity edits for each letter. 1 - s + r * s is largest at an end of s's
/// range.
Fraction least_similarity(double identity, double coverage) {
  constexpr int64_t kScale = 1'000'000;
  const double r = (1 - identity) / identity;
  return {static_cast<int64_t>((1 - std::max(r, 1 - coverage + r * coverage)) * kScale) - 1, kScale};
}

}  // namespace

Scheme with_unit_costs(Scheme scheme, Mode mode, bool free_query, bool free_target) {
  const int match = mode == Mode::lcs ? 1 : 0;
  scheme.mode = mode;
  scheme.free_query = Overhangs::both_if(free_query);
  scheme.free_target = Overhangs::both_if(free_target);
  scheme.gap_open = scheme.steep_open = scheme.steep_extend = 0;
  scheme.gap_extend = 1 - match;
  for (int a = 0; a < scheme.symbols; ++a) {
    for (int b = 0; b < scheme.symbols; ++b) {
      scheme.score[a][b] = static_cast<int16_t>((scheme.equal[a] >> b & 1) != 0 ? match : -1);
    }
  }
  scheme.summarise();
  return scheme;
}

std::optional<Bound> Bound::of(const Scoring& scoring, const SelectionOptions& options) {
  const Scheme& affine = scoring.scheme;
  if (affine.unit_costs() || scoring.topology() != Topology::linear) return std::nullopt;
  const auto bound = [&](Mode mode, bool free_query, bool free_target, const SelectionOptions& thresholds) {
    const Scheme scheme = with_unit_costs(affine, mode, free_query, free_target);
    return Bound{scheme, {scheme, thresholds, scoring.identity}};
  };
  const double identity = options.min_identity.value_or(Fraction()).value();
  const bool protein = scoring.alphabet.kind() == AlphabetKind::protein;
  // The LCS of unrelated sequences is mostly below this share of the longer one.
  const double chance_of_lcs = protein ? 0.34 : 0.75;
  // Below a half, an identity allows as many edits as there are letters. Just above it, proteins' LCS tells more.
  const auto limits_edits = [&](Identity definition) {
    return identity > (protein ? 0.6 : 0.5) && scoring.identity == definition;
  };
  const SelectionOptions same_identity = {.min_identity = options.min_identity};
  // An alignment has a column for each letter that it covers, and its matches are the identity's share of those.
  const auto by_matches = [&](double of_query, double of_target) -> std::optional<Bound> {
    const double share = identity * std::min(of_query, of_target);
    if (share < (protein ? chance_of_lcs / 2 : chance_of_lcs)) return std::nullopt;
    Bound lcs = bound(Mode::lcs, false, false, {});
    lcs.sifts_rectangles = share >= chance_of_lcs || !affine.local();
    lcs.selection.require_per_letter(identity * of_query, identity * of_target);
    return lcs;
  };

  // These two definitions count the letters outside the alignment too, so they hold whatever ends are free.
  if (limits_edits(Identity::full)) return bound(Mode::edit, false, false, same_identity);
  if (scoring.identity == Identity::full) {
    if (std::optional<Bound> lcs = by_matches(1, 1)) return lcs;
  }
  if (identity > 0.5 && scoring.identity == Identity::shorter) return bound(Mode::lcs, false, false, same_identity);

  const double of_query = affine.query_may_overhang() ? options.min_query_coverage.value_or(Fraction()).value() : 1;
  const double of_target = affine.target_may_overhang() ? options.min_target_coverage.value_or(Fraction()).value() : 1;
  const bool by_columns = scoring.identity == Identity::columns;
  if ((!affine.query_may_overhang() || !affine.target_may_overhang()) &&
      (limits_edits(Identity::columns) || options.max_distance)) {
    return bound(Mode::edit, affine.free_query.any(), affine.free_target.any(),
                 {.max_distance = options.max_distance,
                  .min_identity = limits_edits(Identity::columns) ? options.min_identity : std::nullopt});
  }
  if (!by_columns) return std::nullopt;
  // The LCS runs in a band, and so is far faster than an edit distance with free ends.
  const std::optional<Bound> lcs = by_matches(of_query, of_target);
  if ((lcs && lcs->sifts_rectangles) || identity <= 0.5) return lcs;
  const Fraction similarity = least_similarity(identity, std::max(of_query, of_target));
  if (similarity.top <= 0) return lcs;
  return bound(Mode::edit, of_query < of_target, of_query >= of_target, {.min_similarity = similarity});
}

}  // namespace pairwave
