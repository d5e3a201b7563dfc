#include "core/filters/finder.hpp"

#include <algorithm>
#include <tuple>

#include "core/filters/costs.hpp"

namespace pairwave {

Reach reach_of(const EditLimit& limit, int m, int piece_length, const Bar& bar) {
  const int edits = limit.of_query(m, piece_length, bar.rank);
  const bool can_only_tie = bar.higher_rank && limit.of_query(m, piece_length, bar.higher_rank) < edits;
  return {edits, can_only_tie ? bar.ties_end : Reach::kAll};
}

bool Finder::Found::promises_top(size_t top) const {
  const auto is_close = [&](const Candidate& c) { return !first_unlisted || 2 * c.edits < first_unlisted->edits; };
  return (pays() || static_cast<size_t>(std::ranges::count_if(candidates, is_close)) >= top) && affords_top(top);
}

void Finder::find(const Index& index, TargetRange range, std::span<const Query> queries, const Use& use) {
  if (std::exchange(piece_length_, index.piece_length()) != index.piece_length()) edits_by_length_.clear();
  asked_.clear();
  for (const Query& query : queries) {
    const TargetRange row = targets_of(query.index, query.shape, range.within(query.group));
    const Reach wanted = row.size() > 0 ? wanted_by(query) : Reach();
    const auto budget = static_cast<size_t>(row_cost(range, query) / 2 / cost::kPosting);
    for (const View& view : views_) {
      const bool itself = query.shape == Shape::later && view.query == Reading();
      asked_.push_back({limit_.inner(symbols_of(query.records.read_as(view.query), query.index)), row.first, wanted,
                        query.enough, budget, itself ? std::optional(query.index) : std::nullopt, row.last});
    }
  }

  candidates_.clear();
  size_t place = 0;
  size_t view = 0;
  size_t of_earlier_views = 0;
  index.find(asked_, workspace_, candidates_, [&](Reach reach) {
    const Reach wanted = asked_[place * views_.size()].wanted;
    for (size_t k = of_earlier_views; view > 0 && k < candidates_.size(); ++k) candidates_[k].view = view;
    of_earlier_views = candidates_.size();
    reaches_[view] = std::min(reach, wanted);
    if (++view < views_.size()) return;
    use(place, conclude(index, range, queries[place], wanted));
    candidates_.clear();
    view = 0;
    ++place;
  });
}

Reach Finder::wanted_by(const Query& query) {
  const int m = query.records.length(query.index);
  if (query.bar) return reach_of(limit_, m, piece_length_, *query.bar);
  const auto [known, is_new] = edits_by_length_.try_emplace(m);
  if (is_new) known->second = limit_.of_query(m, piece_length_);
  return {known->second};
}

double Finder::row_cost(TargetRange range, const Query& query) const {
  range = range.within(query.group);
  // A short row costs little either way, and its look-up reads postings of earlier targets too.
  return std::max(targets_of(query.index, query.shape, range).size(), range.size() / 8) *
         cost::in_rectangle(limit_.first_scheme(), query.records.length(query.index), targets_.mean_length());
}

Lead Finder::lead_of(const Records& queries, uint32_t query, const Candidate& candidate) const {
  const int m = queries.length(query);
  const int n = targets_.length(candidate.target);
  Lead lead = {query, candidate.target, limit_.ceiling(m, n, candidate.edits), kRejected, candidate.view, false};
  if (views_.size() == 1) return lead;
  lead.runner_up = limit_.ceiling(m, n, candidate.other_edits);
  lead.has_rival = candidate.other_edits <= limit_.of_pair(m, n, piece_length_);
  return lead;
}

void Finder::keep_closest_views() {
  std::ranges::sort(candidates_, {}, [](const Candidate& c) { return std::tuple(c.target, c.edits, c.view); });
  for (size_t k = 0; k < candidates_.size(); ++k) {
    Candidate& candidate = candidates_[k];
    const bool in_two = k + 1 < candidates_.size() && candidates_[k + 1].target == candidate.target;
    candidate.other_edits = in_two ? candidates_[k + 1].edits : kAnyEdits;
    for (size_t view = 0; view < views_.size(); ++view) {
      if (view != candidate.view)
        candidate.other_edits = std::min(candidate.other_edits, reaches_[view].edits_unless_listed(candidate.target));
    }
  }
  candidates_.resize(candidates_.size() - std::ranges::unique(candidates_, {}, &Candidate::target).size());
}

Finder::Found Finder::conclude(const Index& index, TargetRange range, const Query& query, Reach wanted) {
  const int m = query.records.length(query.index);
  const Reach reach = std::ranges::min(std::span(reaches_).first(views_.size()));
  if (views_.size() > 1) keep_closest_views();
  const size_t examined = candidates_.size();
  std::erase_if(candidates_, [&](const Candidate& c) {
    // Beyond the reach, one view may be missing, and it may be the closer one.
    return !reach.covers(c) || !query.group.has(c.target) || !in_shape(query.shape, query.index, c.target) ||
           (!index.gives_edit_distances() && wanted.edits != kAnyEdits &&
            c.edits > limit_.of_pair(m, targets_.length(c.target), piece_length_));
  });
  const double listed = cost::in_list(limit_.first_scheme(), m, targets_.mean_length());
  return {candidates_, reach < wanted ? std::optional(reach.first_beyond()) : std::nullopt,
          static_cast<size_t>(row_cost(range, query) / listed), examined};
}

}  // namespace pairwave
