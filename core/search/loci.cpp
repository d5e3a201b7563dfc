#include "core/search/loci.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

namespace pairwave::search {

bool is_perfect(const Result& hit) { return hit.distance() == 0 && hit.query_span().size() == hit.query_length(); }

size_t keep_best_per_locus(const Results& results, std::span<ScoredPair> hits, bool keep_ties) {
  std::vector<size_t> order(hits.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](size_t k) {
    return std::pair(is_perfect({results, hits[k]}), hits[k].score);
  });

  std::set<std::tuple<int, int, int>> loci;  // The start, end and score of the kept hits.
  int longest = 0;
  std::vector<bool> stays(hits.size());
  for (const size_t k : order) {
    const Span own = Result(results, hits[k]).target_span();
    const std::tuple locus(own.first, own.last, hits[k].score);
    const auto hides = [&](const std::tuple<int, int, int>& kept) {
      const int shared = std::min(own.last, std::get<1>(kept)) - std::max(own.first, std::get<0>(kept));
      return shared > own.size() / 2 && !(keep_ties && kept == locus);
    };
    // Whatever covers over half has the middle.
    const int middle = own.first + own.size() / 2;
    if (std::any_of(loci.lower_bound({middle - longest, 0, 0}), loci.lower_bound({middle + 1, 0, 0}), hides)) continue;
    stays[k] = true;
    loci.insert(locus);
    longest = std::max(longest, own.size());
  }
  size_t kept = 0;
  for (size_t k = 0; k < hits.size(); ++k) {
    if (stays[k]) hits[kept++] = hits[k];
  }
  return kept;
}

}  // namespace pairwave::search
