#include "core/filters/relaxed_bound.hpp"

#include <algorithm>
#include <numeric>

#include "core/filters/costs.hpp"
#include "core/sequences/records.hpp"
#include "kernels/cpu/cpu_backend.hpp"

namespace pairwave {
namespace {

/// Sequences from all over a set.
struct Excerpt {
  Excerpt(const SequenceSet& all, uint32_t most) : origins(std::min(most, all.size())) {
    for (size_t k = 0; k < origins.size(); ++k) {
      origins[k] = (2 * k + 1) * all.size() / (2 * origins.size());
      set.add(symbols_of(all, origins[k]), all.length(origins[k]));
      letters += all.length(origins[k]);
    }
  }

  std::vector<uint32_t> origins;
  SequenceSet set;
  double letters = 0;
};

}  // namespace

std::optional<int> choose_relaxed_block(const Scheme& scheme, const Sides& sides, double cells, const Passes& passes) {
  constexpr double kMostSampledShare = 0.02;
  constexpr double kMostSampledCells = 4e8;
  constexpr uint32_t kFewestQueries = 2;
  if (!scheme.can_relax()) return 0;
  const bool long_targets = sides.targets->bytes().size() > size_t{4096} * sides.targets->size();
  const Excerpt targets(*sides.targets, long_targets ? 32 : 64);
  Excerpt queries(*sides.queries, 32);
  while (queries.letters * targets.letters > std::min(kMostSampledCells, kMostSampledShare * cells)) {
    if (queries.set.size() <= kFewestQueries) break;
    queries = {*sides.queries, queries.set.size() / 2};
  }
  const double sampled = queries.letters * targets.letters;
  if (sampled == 0 || sampled > 4 * kMostSampledShare * cells || sampled > 16 * kMostSampledCells) return std::nullopt;

  std::vector<uint32_t> all(queries.set.size());
  std::iota(all.begin(), all.end(), 0);
  const std::unique_ptr<Backend> backend = cpu::make_backend(scheme, {}, 0);
  const cost::Rates rates = cost::rates(scheme);
  double least = 1 / rates.rectangle;
  int best = 0;
  for (const int block : {8, 4}) {
    if (1 / cost::relaxed_rate(block) >= least) break;
    Hits hits;
    backend->score({{&queries.set, &targets.set}, all, 0, targets.set.size(), Shape::full, block}, {scheme, {}},
                   SIZE_MAX, hits);
    double passing = 0;
    for (const auto [query, target, score] : hits) {
      const Hit original = {queries.origins[query], targets.origins[target], score};
      const bool itself = sides.queries == sides.targets && original.query == original.target;
      if (!itself && passes(original)) passing += 1.0 * queries.set.length(query) * targets.set.length(target);
    }
    const double total = 1 / cost::relaxed_rate(block) + passing / sampled / rates.list;
    if (total < least) std::tie(least, best) = std::pair(total, block);
  }
  return best;
}

}  // namespace pairwave
