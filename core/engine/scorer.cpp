#include "core/engine/scorer.hpp"

#include "core/filters/piece_locator.hpp"
#include "kernels/model/windows.hpp"
#include "kernels/support/errors.hpp"

namespace pairwave {
namespace {

/// Runs work(list), in halves, quarters and so on where the device lacks the memory for more.
template <class Work>
void in_fitting_parts(const List& list, Work work) {
  for (size_t done = 0, size = list.hits.size(); done < list.hits.size();) {
    size = std::min(size, list.hits.size() - done);
    try {
      work(list.part(done, size));
      done += size;
    } catch (const DeviceMemoryError&) {
      if (size == 1) throw;
      size /= 2;
    }
  }
}

}  // namespace

bool Scorer::could_win(const Lead& lead, uint32_t view, const ScoredPair& so_far) const {
  const int ceiling = view == lead.view ? lead.ceiling : lead.runner_up;
  if (ceiling == kUnknown) return true;
  const Sides sides = results_.sides(view);
  const int floor = selection_.score_floor(sides.queries->length(lead.query), sides.targets->length(lead.target));
  return ceiling != kRejected && ceiling >= std::max(floor, lead.floor) &&
         is_better_view({0, 0, ceiling, view}, so_far);
}

void Scorer::score(std::span<const Lead> leads, std::span<ScoredPair> pairs, bool one_pass) const {
  const size_t views = results_.scoring->views.size();
  const bool has_windows = Windows::suit(results_.scoring->scheme) || results_.scoring->scheme.free_query.both();
  for (size_t k = 0; k < leads.size(); ++k) pairs[k] = {leads[k].query, leads[k].target, kRejected};
  Hits hits;
  std::vector<Span> windows;
  Buffer<ScoredPair*> owners;
  hits.reserve(leads.size());
  owners.reserve(leads.size());
  for (uint32_t turn = 0; turn < (views > 1 ? 2 * views : 1); ++turn) {
    const uint32_t view = turn % views;
    const bool favourites = turn < views;
    hits.clear();
    windows.clear();
    owners.clear();
    for (size_t k = 0; k < leads.size(); ++k) {
      const Lead& lead = leads[k];
      if ((lead.view == view) != favourites || !could_win(lead, view, pairs[k])) continue;
      hits.push_back({lead.query, lead.target, std::max(lead.floor, pairs[k].score)});
      if (has_windows) windows.push_back(favourites ? lead.window : Span());
      owners.push_back(&pairs[k]);
    }
    size_t alignments = results_.alignments.list.size();
    const bool traced = run({results_.sides(view), hits, windows}, one_pass && favourites);
    for (size_t k = 0; k < hits.size(); ++k) {
      if (hits[k].score == kRejected) continue;
      ScoredPair found = in_view(hits[k], view);
      if (traced) {
        found.traced = 1;
        found.place = ++alignments;
      } else if (has_windows && !windows[k].empty() && detail_ != Detail::score &&
                 results_.windows.size() < ScoredPair::kMostPlaces) {
        results_.windows.push_back(windows[k]);
        found.place = results_.windows.size();
      }
      if (is_better_view(found, *owners[k])) *owners[k] = found;
    }
  }
}

bool Scorer::run(const List& list, bool one_pass) const {
  if (one_pass && !list.hits.empty()) {
    const size_t known = results_.alignments.list.size();
    try {
      if (backend_.try_score_and_align(list, selection_, detail_ == Detail::cigar, results_.alignments)) return true;
    } catch (const DeviceMemoryError&) {
      results_.alignments.list.resize(known);  // The two separate passes can work in parts.
    }
  }
  in_fitting_parts(list, [&](const List& part) { backend_.score(part, selection_); });
  return false;
}

void Scorer::locate(std::span<Lead> leads, bool guess, const ForEach& for_each) const {
  constexpr size_t kLeadsPerTask = 512;
  for_each(divide_up(leads.size(), kLeadsPerTask), [&](size_t task) {
    PieceLocator locator(results_.scoring->scheme);
    const std::span<Lead> rest = leads.subspan(task * kLeadsPerTask);
    for (Lead& lead : rest.first(std::min(kLeadsPerTask, rest.size()))) {
      const Sides sides = results_.sides(lead.view);
      const int m = sides.queries->length(lead.query);
      const int n = sides.targets->length(lead.target);
      if (!PieceLocator::suits(m, n)) continue;
      locator.find(symbols_of(*sides.queries, lead.query), symbols_of(*sides.targets, lead.target));
      if (guess) lead.floor = std::max(lead.floor, locator.likely_floor());
      const std::optional<Span> window = locator.window(std::max(lead.floor, selection_.score_floor(m, n)));
      lead.window = window.value_or(Span());
      if (!window) lead.ceiling = kRejected;
    }
  });
}

void Scorer::score_in_windows(std::span<const Lead> leads, std::span<ScoredPair> pairs, const ForEach& for_each) const {
  std::vector<Lead> hopeful(leads.begin(), leads.end());
  locate(hopeful, true, for_each);
  score(hopeful, pairs);

  std::vector<Lead> again;
  std::vector<size_t> places;
  for (size_t k = 0; k < leads.size(); ++k) {
    if (pairs[k].score != kRejected || hopeful[k].floor == leads[k].floor) continue;
    again.push_back(leads[k]);
    places.push_back(k);
  }
  locate(again, false, for_each);
  Buffer<ScoredPair> late(again.size());
  score(again, late);
  for (size_t k = 0; k < late.size(); ++k) pairs[places[k]] = late[k];
}

void Scorer::trace(std::span<ScoredPair> pairs) const {
  Alignments& alignments = results_.alignments;
  Hits hits;
  std::vector<Span> windows;
  for (uint32_t view = 0; view < results_.scoring->views.size(); ++view) {
    size_t done = alignments.list.size();
    hits.clear();
    windows.clear();
    for (ScoredPair& pair : pairs) {
      if (pair.view != view || pair.traced != 0 || pair.score == kRejected) continue;
      hits.push_back({pair.query, pair.target, pair.score});
      if (!results_.windows.empty()) windows.push_back(pair.place > 0 ? results_.windows[pair.place - 1] : Span());
      pair.traced = 1;
      pair.place = done + hits.size();
    }
    if (done + hits.size() > ScoredPair::kMostPlaces) throw InputError("a query has too many hits to align");
    in_fitting_parts({results_.sides(view), hits, windows}, [&](const List& part) {
      alignments.list.resize(done);
      backend_.align(part, selection_, detail_ == Detail::cigar, alignments);
      done += part.hits.size();
    });
  }
}

}  // namespace pairwave
