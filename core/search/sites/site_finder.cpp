#include "core/search/sites/site_finder.hpp"

#include "core/search/reducer.hpp"
#include "kernels/support/errors.hpp"

namespace pairwave::search {

SiteFinder::SiteFinder(const Patterns& patterns, const std::stop_token& stop)
    : patterns_(patterns),
      results_{.scoring = &patterns.scoring(), .queries = &patterns.records(), .layout = Layout::by_target},
      workspace_{.sweep = {.stop = stop}} {}

bool SiteFinder::find(const Routes::Ticket& ticket, const Stretches& batch, size_t limit) {
  route_ = ticket.route;
  scanner_ = ticket.scanner;
  batch_ = &batch;
  results_.targets = batch.block.get();
  limit_ = limit;
  marks_.clear();
  suspects_.clear();
  slots_.clear();
  results_.pairs.clear();
  results_.drop_places();
  if (!scan() || !look_up() || !list_everywhere()) return false;

  std::ranges::sort(suspects_, {}, [](const Suspect& suspect) {
    return std::tuple(suspect.stretch, suspect.needle, suspect.ends.first);
  });
  auto next = suspects_.begin();
  for (const Stretch& stretch : batch.list) {
    const size_t begin = results_.pairs.size();
    while (next != suspects_.end() && next->stretch == slots_.size()) {
      // Suspects that overlap become one, so that no end is looked at twice.
      Suspect suspect = *next;
      for (++next; next != suspects_.end() && next->stretch == suspect.stretch && next->needle == suspect.needle &&
                   next->ends.first <= suspect.ends.last + 1;
           ++next) {
        suspect.ends.last = std::max(suspect.ends.last, next->ends.last);
      }
      if (!add_sites(suspect)) return false;
    }
    slots_.push_back(
        {.target = stretch.target, .begin = begin, .end = results_.pairs.size(), .continued = stretch.continued});
    sort_along_target(results_, results_.pairs_of(slots_.back()));
  }
  results_.slots = slots_;
  return true;
}

int SiteFinder::reach(const Stretch& stretch) const {
  return std::min(static_cast<int>(stretch.text.size()), stretch.last - 1 + patterns_.longest_site());
}

/// With `check`, it drops a candidate that has no end within the limit. Most seeds are such, and are not worth sorting.
void SiteFinder::add_suspect(uint32_t stretch, const Occurrence& candidate, bool check) {
  Strand strand(patterns_, candidate.needle, batch_->list[stretch].text, workspace_);
  const Strand::Ends ends = strand.ends_of(candidate);
  if (ends.first > ends.last) return;
  ++examined_;
  if (check && std::ranges::min(strand.distances(ends)) > strand.max_distance()) return;
  suspects_.push_back({stretch, candidate.needle, ends});
}

bool SiteFinder::scan() {
  if (route_->strategy.scanned.probes.empty()) return true;
  if (scanner_ == nullptr) throw DeviceError("a batch has no scanner for its patterns", DeviceError::Remedy::use_cpu);
  const uint8_t* text = batch_->block->sequences.bytes().data();
  windows_.clear();
  for (const Stretch& stretch : batch_->list) {
    windows_.push_back(
        {static_cast<size_t>(stretch.text.data() + stretch.first - text), reach(stretch) - stretch.first});
  }
  if (!scanner_->scan(text, windows_, limit_, marks_)) return false;
  for (const Mark& mark : marks_) {
    const ProbeList::Origin origin = route_->strategy.scanned.origins[mark.probe];
    const int probe_end = origin.offset + static_cast<int>(route_->strategy.scanned.probes[mark.probe].symbols.size());
    const int last = batch_->list[mark.window].first + mark.end - probe_end;
    add_suspect(mark.window, {origin.needle, last - Mark::kLetters + 1, last}, false);
  }
  return true;
}

bool SiteFinder::look_up() {
  if (!route_->index) return true;
  uint32_t number = 0;
  const SeedIndex::Visit visit = [&](std::span<const Occurrence> candidates) {
    throw_if_cancelled(workspace_.sweep.stop);
    for (const Occurrence& candidate : candidates) patterns_.prefetch(candidate.needle);
    for (const Occurrence& candidate : candidates) add_suspect(number, candidate, true);
    return suspects_.size() <= limit_;
  };
  for (const Stretch& stretch : batch_->list) {
    if (!route_->index->find(stretch.text, stretch.first, reach(stretch), index_workspace_, visit)) return false;
    ++number;
  }
  return true;
}

bool SiteFinder::list_everywhere() {
  for (uint32_t number = 0; !route_->strategy.everywhere.empty() && number < batch_->list.size(); ++number) {
    const Stretch& stretch = batch_->list[number];
    for (const uint32_t needle : route_->strategy.everywhere)
      add_suspect(number, {needle, stretch.first, stretch.last - 1}, false);
    if (suspects_.size() > limit_) return false;
  }
  return true;
}

bool SiteFinder::add_sites(const Suspect& suspect) {
  throw_if_cancelled(workspace_.sweep.stop);
  const Stretch& stretch = batch_->list[suspect.stretch];
  Strand strand(patterns_, suspect.needle, stretch.text, workspace_);
  const auto add = [&](int end, int distance) {
    auto [alignment, cigar] = strand.align(end, distance);
    if (alignment.target_start < stretch.first || alignment.target_start >= stretch.last) return true;
    const auto region_start = static_cast<int>(stretch.text.data() - batch_->block->sequences.symbols(stretch.target));
    alignment.target_start += region_start;
    alignment.target_end += region_start;
    results_.pairs.push_back(
        {patterns_.pattern_of(suspect.needle), stretch.target, -distance, patterns_.is_reverse(suspect.needle)});
    results_.add_alignment(results_.pairs.back(), alignment, cigar);
    return results_.pairs.size() <= limit_;
  };
  return Valleys(suspect.needle, strand, stretch.plateaus.get())
      .for_each_site(suspect.ends, distances_, std::cref(add));
}

}  // namespace pairwave::search
