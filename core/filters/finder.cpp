#include "core/filters/finder.hpp"

#include <algorithm>
#include <utility>

namespace pairwave {

void Finder::find(const Index& index, TargetRange range, std::span<const Query> queries, const Use& use) {
  strands_asked_.clear();
  for (const Query& query : queries) {
    const TargetRange row = targets_of(query.index, query.shape, range);
    const int edits = row.size() > 0 ? edits_of(query) : -1;
    const auto budget = static_cast<size_t>(row_cost(range, query) / 2 / cost::kPosting);
    for (uint32_t strand = 0; strand < strands_; ++strand) {
      const auto itself = query.shape == Shape::later && strand == 0 ? std::optional(query.index) : std::nullopt;
      strands_asked_.push_back(
          {symbols_of(query.records.strand(strand == 1), query.index), row.first, edits, budget, itself});
    }
  }
  candidates_.clear();
  size_t answered = 0;
  int reach = kAnyEdits;
  size_t of_earlier_strand = 0;
  index.find(strands_asked_, workspace_, candidates_, [&](int strand_reach) {
    if (answered % strands_ == 1) {
      for (Candidate& candidate : std::span(candidates_).subspan(of_earlier_strand)) candidate.view = 1;
    }
    of_earlier_strand = candidates_.size();
    const int edits = strands_asked_[answered].edits;
    reach = std::min({reach, edits, strand_reach});
    if (++answered % strands_ != 0) return;
    const size_t place = answered / strands_ - 1;
    use(place, conclude(index, range, queries[place], edits, std::exchange(reach, kAnyEdits)));
    candidates_.clear();
  });
}

int Finder::edits_of(const Query& query) {
  const int m = query.records.length(query.index);
  if (query.rank) return limit_.of_query(m, query.rank);
  const auto [known, is_new] = edits_by_length_.try_emplace(m);
  if (is_new) known->second = limit_.of_query(m);
  return known->second;
}

double Finder::row_cost(TargetRange range, const Query& query) const {
  // A short row costs little either way, and its look-up reads postings of earlier targets too.
  return std::max(targets_of(query.index, query.shape, range).size(), range.size() / 8) *
         cost::in_rectangle(query.records.length(query.index), targets_.mean_length());
}

Lead Finder::lead_of(const Records& queries, uint32_t query, const Candidate& candidate) const {
  const int m = queries.length(query);
  const int n = targets_.length(candidate.target);
  Lead lead = {query, candidate.target, limit_.ceiling(m, n, candidate.edits), kRejected, candidate.view, false};
  if (strands_ == 1) return lead;
  lead.runner_up = limit_.ceiling(m, n, candidate.other_edits);
  lead.has_rival = candidate.other_edits <= limit_.of_pair(m, n);
  return lead;
}

Finder::Found Finder::conclude(const Index& index, TargetRange range, const Query& query, int edits, int reach) {
  const int m = query.records.length(query.index);
  if (strands_ > 1) {
    std::ranges::sort(candidates_, {}, [](const Candidate& c) { return std::tuple(c.target, c.edits, c.view); });
    for (size_t k = 0; k < candidates_.size(); ++k) {
      const bool on_both = k + 1 < candidates_.size() && candidates_[k + 1].target == candidates_[k].target;
      candidates_[k].other_edits = std::min(on_both ? candidates_[k + 1].edits : kAnyEdits, reach + 1);
    }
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
          static_cast<size_t>(row_cost(range, query) / cost::in_list(m, targets_.mean_length())), examined};
}

}  // namespace pairwave
