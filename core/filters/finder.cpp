#include "core/filters/finder.hpp"

#include <algorithm>

namespace pairwave {

Finder::Found Finder::find(const Index& index, TargetRange range, const Query& query) {
  const int m = query.records.length(query.index);
  const TargetRange row = targets_of(query.index, query.shape, range);
  const auto [known, is_new] = edits_by_length_.try_emplace(m);
  if (is_new) known->second = limit_.of_query(m);
  const int edits = query.rank ? limit_.of_query(m, query.rank) : known->second;
  candidates_.clear();
  if (row.size() == 0 || edits < 0) return {candidates_, std::nullopt, 0};

  const double n = targets_.mean_length();
  // A short row costs little either way, and its look-up reads postings of earlier targets too.
  const double row_cost = std::max(row.size(), range.size() / 8) * cost::in_rectangle(m, n);
  int reach = edits;
  for (uint32_t strand = 0; strand < strands_ && reach >= 0; ++strand) {
    const std::span symbols = symbols_of(query.records.strand(strand == 1), query.index);
    const auto budget = static_cast<size_t>(row_cost / 2 / cost::kPosting);
    reach = std::min(reach, index.find({symbols, row.first, edits, budget}, workspace_, candidates_));
  }
  if (strands_ > 1) {
    std::ranges::sort(candidates_, {}, [](const Candidate& c) { return std::pair(c.target, c.edits); });
    candidates_.resize(candidates_.size() - std::ranges::unique(candidates_, {}, &Candidate::target).size());
  }
  const size_t examined = candidates_.size();
  std::erase_if(candidates_, [&](const Candidate& c) {
    // Beyond the reach, one strand may be missing, and it may be the closer one.
    return c.edits > reach || !in_shape(query.shape, query.index, c.target) ||
           (!index.gives_edit_distances() && edits != kAnyEdits &&
            c.edits > limit_.of_pair(m, targets_.length(c.target)));
  });
  return {candidates_, reach < edits ? std::optional(reach + 1) : std::nullopt,
          static_cast<size_t>(row_cost / cost::in_list(m, n)), examined};
}

}  // namespace pairwave
