#include "kernels/cpu/sweeper.hpp"

#include <mutex>

#include "kernels/cpu/tuning.hpp"

namespace pairwave::cpu {

Sweeper::Sweeper(const Sizes& sizes, const Scheme& scheme, const Pair& pair, const Threads* helpers,
                 Workspace& workspace)
    : sizes_(sizes),
      scheme_(scheme),
      pair_(pair),
      team_(helpers),
      workspace_(workspace),
      edges_(workspace.edges.get<uint8_t>(sizes.edge_bytes * pair.n)) {}

int Sweeper::threads() const { return clamped(tiling_.width() / (3 * kColumnsPerReport), 1, team_.size()); }

void Sweeper::sweep(int first, int last, bool record, Outcome& outcome) {
  if (record) records_ = workspace_.records.get<std::byte>(record_bytes() * (last - first));
  const int threads = lesser(this->threads(), last - first);
  std::vector<Progress> progress(threads > 1 ? last - first : 0);
  std::atomic<int> next = first;
  std::mutex mutex;
  // Strips are claimed in order, so the one that a thread waits for is always running.
  team_.run(threads, [&](size_t thread) {
    Scratch helper_profile;
    Outcome own_outcome{.wanted = outcome.wanted};
    while (!stopped()) {
      const int s = next++;
      if (s >= last) break;
      Progress* own = threads > 1 ? &progress[s - first] : nullptr;
      sweep_strip({.strip = s,
                   .profile = thread == 0 ? workspace_.profile : helper_profile,
                   .above = own != nullptr && s > first ? own - 1 : nullptr,
                   .own = own,
                   .records = record ? records_ + record_bytes() * (s - first) : nullptr,
                   .outcome = own_outcome});
    }
    const std::scoped_lock lock(mutex);
    outcome.merge(own_outcome);
  });
  throw_if_cancelled(workspace_.stop);
}

void Sweeper::take_snapshots(size_t bytes) {
  const size_t affordable = bytes / sizes_.record_bytes / kColumnsPerReport;
  stretch_ = static_cast<int>(clamped<size_t>(affordable, 1, INT32_MAX / kColumnsPerReport)) * kColumnsPerReport;
  snapshots_ =
      workspace_.borders.get<std::byte>(((tiling_.columns + sizes_.lanes) / stretch_ + 1) * sizes_.snapshot_bytes);
}

void Sweeper::resume_before(int s, int column, std::span<const uint8_t> top) {
  skipped_ = greater(0, column - 1 - tiling_.first(s)) / stretch_ * stretch_;
  const auto edge_of = [&](int offset) { return top.data() + lesser(top.size(), sizes_.edge_bytes * offset); };
  std::copy(edge_of(skipped_), edge_of(tiling_.last(s) - tiling_.first(s)), edges(tiling_.first(s) + skipped_));
}

}  // namespace pairwave::cpu
