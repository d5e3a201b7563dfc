#include "core/search/loci.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <tuple>

namespace pairwave::search {

bool is_perfect(const Result& hit) { return hit.distance() == 0 && hit.query_span().size() == hit.query_length(); }

size_t keep_best_per_locus(const Results& results, std::span<ScoredPair> hits, bool keep_ties) {
  static constexpr std::array kTurns = {0, -1, 1};
  std::vector<size_t> order(hits.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](size_t k) {
    return std::pair(is_perfect({results, hits[k]}), hits[k].score);
  });

  std::set<std::tuple<int, int, int>> loci;  // The start, end and score of the kept hits.
  int longest = 0;
  std::vector<bool> stays(hits.size());
  for (const size_t k : order) {
    const Result result(results, hits[k]);
    const Span own = result.target_span();
    const std::tuple locus(own.first, own.last, hits[k].score);
    // On a circle, it is also seen one turn earlier and one later.
    const int turn = result.view().is_circular() ? result.target_length() : 0;
    const std::span<const int> turns = std::span(kTurns).first(turn > 0 ? 3 : 1);
    const auto hides = [&](const std::tuple<int, int, int>& kept) {
      int shared = 0;
      for (const int t : turns)
        shared += std::max(
            0, std::min(own.last + t * turn, std::get<1>(kept)) - std::max(own.first + t * turn, std::get<0>(kept)));
      return shared > own.size() / 2 && !(keep_ties && kept == locus);
    };
    const auto is_hidden = [&](int t) {
      return std::any_of(loci.lower_bound({own.first + t * turn - longest, 0, 0}),
                         loci.lower_bound({own.last + t * turn, 0, 0}), hides);
    };
    if (std::ranges::any_of(turns, is_hidden)) continue;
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
