#include "core/engine/scorer.hpp"

#include "kernels/errors.hpp"

namespace pairwave {
namespace {

/// Runs work(hits), in halves, quarters and so on where the device lacks the memory for more.
template <class Work>
void in_fitting_parts(std::span<Hit> hits, Work work) {
  for (size_t size = hits.size(); !hits.empty();) {
    const std::span<Hit> part = hits.first(std::min(size, hits.size()));
    try {
      work(part);
      hits = hits.subspan(part.size());
    } catch (const DeviceMemoryError&) {
      if (part.size() == 1) throw;
      size = part.size() / 2;
    }
  }
}

}  // namespace

void Scorer::score(std::span<const Lead> leads, std::span<ScoredPair> pairs, bool one_pass) const {
  const uint32_t views = results_.scoring->strands();
  for (size_t k = 0; k < leads.size(); ++k) pairs[k] = {leads[k].query, leads[k].target, kRejected};
  Hits hits;
  Buffer<ScoredPair*> owners;
  hits.reserve(leads.size());
  owners.reserve(leads.size());
  for (uint32_t turn = 0; turn < (views > 1 ? 2 * views : 1); ++turn) {
    const uint32_t view = turn % views;
    const bool favourites = turn < views;
    hits.clear();
    owners.clear();
    for (size_t k = 0; k < leads.size(); ++k) {
      const Lead& lead = leads[k];
      if ((lead.view == view) != favourites) continue;
      if (!favourites && lead.runner_up != kUnknown) {
        const int floor =
            selection_.score_floor(results_.queries->length(lead.query), results_.targets->length(lead.target));
        if (lead.runner_up < floor || !is_better_view({0, 0, lead.runner_up, 0, view}, pairs[k])) continue;
      }
      hits.push_back({lead.query, lead.target, pairs[k].score});
      owners.push_back(&pairs[k]);
    }

    auto number = static_cast<uint32_t>(results_.alignments.list.size());
    const bool traced = run(view, hits, one_pass && favourites);
    for (size_t k = 0; k < hits.size(); ++k) {
      if (hits[k].score == kRejected) continue;
      const ScoredPair found = {hits[k].query, hits[k].target, hits[k].score, traced ? ++number : 0, view};
      if (is_better_view(found, *owners[k])) *owners[k] = found;
    }
  }
}

bool Scorer::run(uint32_t view, std::span<Hit> hits, bool one_pass) const {
  const Sides sides = results_.sides(view);
  if (one_pass && !hits.empty()) {
    const size_t known = results_.alignments.list.size();
    try {
      if (backend_.try_score_and_align(sides, selection_, hits, cigars_, results_.alignments)) return true;
    } catch (const DeviceMemoryError&) {
      results_.alignments.list.resize(known);  // The two separate passes can work in parts.
    }
  }
  in_fitting_parts(hits, [&](std::span<Hit> part) { backend_.score(sides, selection_, part); });
  return false;
}

void Scorer::trace(std::span<ScoredPair> pairs) const {
  Alignments& alignments = results_.alignments;
  Hits hits;
  for (uint32_t view = 0; view < results_.scoring->strands(); ++view) {
    size_t done = alignments.list.size();
    hits.clear();
    for (ScoredPair& pair : pairs) {
      if (pair.view != view || pair.alignment > 0 || pair.score == kRejected) continue;
      hits.push_back({pair.query, pair.target, pair.score});
      pair.alignment = done + hits.size();
    }
    if (done + hits.size() > ScoredPair::kMostAlignments) throw InputError("a query has too many hits to align");
    in_fitting_parts(hits, [&](std::span<Hit> part) {
      alignments.list.resize(done);
      backend_.align(results_.sides(view), selection_, part, cigars_, alignments);
      done += part.size();
    });
  }
}

}  // namespace pairwave
