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
  if (affine.unit_costs()) return std::nullopt;
  const auto bound = [&](Mode mode, bool free_query, bool free_target, const SelectionOptions& thresholds) {
    const Scheme scheme = with_unit_costs(affine, mode, free_query, free_target);
    return Bound{scheme, {scheme, thresholds, scoring.identity}};
  };
  // Below a half, an identity allows as many edits as there are letters.
  const double identity = options.min_identity.value_or(Fraction()).value();
  const auto identity_over = [&](Identity definition) { return identity > 0.5 && scoring.identity == definition; };
  const SelectionOptions same_identity = {.min_identity = options.min_identity};

  // These two definitions count the letters outside the alignment too, so they hold whatever ends are free.
  if (identity_over(Identity::full)) return bound(Mode::edit, false, false, same_identity);
  if (identity_over(Identity::shorter)) return bound(Mode::lcs, false, false, same_identity);

  if (!affine.query_may_overhang() || !affine.target_may_overhang()) {
    if (!identity_over(Identity::columns) && !options.max_distance) return std::nullopt;
    return bound(Mode::edit, affine.free_query.any(), affine.free_target.any(),
                 {.max_distance = options.max_distance,
                  .min_identity = identity_over(Identity::columns) ? options.min_identity : std::nullopt});
  }

  const double of_query = options.min_query_coverage.value_or(Fraction()).value();
  const double of_target = options.min_target_coverage.value_or(Fraction()).value();
  if (!identity_over(Identity::columns)) return std::nullopt;
  const Fraction similarity = least_similarity(identity, std::max(of_query, of_target));
  if (similarity.top <= 0) return std::nullopt;
  return bound(Mode::edit, of_query < of_target, of_query >= of_target, {.min_similarity = similarity});
}

}  // namespace pairwave
