// Divides the CPU's work on Hamming distances into tasks.
#include "kernels/cpu/hamming_backend.hpp"

#include <algorithm>

#include "kernels/cpu/hamming_kernels.hpp"
#include "kernels/cpu/task_runner.hpp"
#include "kernels/cpu/tuning.hpp"
#include "kernels/recurrence/hamming.hpp"

namespace pairwave::cpu {
namespace {

/// How many sequences of a list, which is sorted longest first, have more than `length` letters.
size_t count_longer(const SequenceSet& set, std::span<const uint32_t> indices, int length) {
  return std::ranges::partition_point(indices, [&](uint32_t k) { return set.length(k) > length; }) - indices.begin();
}

/// Groups the column sequences by length, and gives each group the row sequences that it can be aligned with. So the
/// other pairs cost nothing.
std::vector<HammingTask> plan_grid(const Grid& grid, int threads) {
  std::vector<HammingTask> groups;
  for (size_t first = 0, last = 0; first < grid.columns.size(); first = last) {
    const int n = grid.column_set->length(grid.columns[first]);
    const size_t most = clamped<size_t>(kHammingBytesPerTask / n, 1, kHammingColumnsPerTask);
    last = lesser(first + most, count_longer(*grid.column_set, grid.columns, n - 1));
    const size_t first_row = count_longer(*grid.row_set, grid.rows, n);
    const size_t last_row =
        grid.scheme.free_target.any() ? grid.rows.size() : count_longer(*grid.row_set, grid.rows, n - 1);
    if (first_row < last_row) groups.push_back({first_row, last_row, first, last});
  }
  if (threads == 1 || groups.empty()) return groups;

  // If the groups are too few to keep all threads busy, their rows are divided too.
  constexpr size_t kTasksPerThread = 4;
  const size_t wanted_parts = divide_up(kTasksPerThread * threads, groups.size());
  std::vector<HammingTask> tasks;
  for (const HammingTask& group : groups) {
    const size_t rows = group.last_row - group.first_row;
    const size_t parts = clamped<size_t>(rows / kRowsPerTask, 1, wanted_parts);
    for (size_t part = 0; part < parts; ++part) {
      tasks.push_back({group.first_row + part * rows / parts, group.first_row + (part + 1) * rows / parts,
                       group.first_column, group.last_column});
    }
  }
  return tasks;
}

class HammingBackend final : public Dispatcher {
 public:
  HammingBackend(const Scheme& scheme, Threads threads, std::stop_token token)
      : Dispatcher(scheme, hamming::is_anchored(scheme) ? GridPolicy{.enabled = false} : kHammingGridPolicy,
                   std::move(token)),
        runner_(std::move(threads), stop()) {}

  [[nodiscard]] Activity activity() const override {
    return runner_.activity(
        {{kHammingLanes, "hamming-lanes"}, {kHammingVectors, "hamming-vectors"}, {kHammingPlaces, "hamming-places"}});
  }

 private:
  Addresses place(const Sides& sides) override {
    return {sides.queries->bytes().data(), sides.targets->bytes().data()};
  }

  bool score_grid(const Grid& grid, const Selection& selection, size_t limit, Hits& hits) override {
    Collector collector(grid, selection, limit, hits);
    const std::vector<HammingTask> tasks = plan_grid(grid, runner_.threads().count);
    runner_.run(tasks.size(), [&](size_t task) {
      return collector.overflowed() ? 0 : score_hamming_grid(grid, tasks[task], collector, stop());
    });
    return !collector.overflowed();
  }

  void score_pairs(std::span<const Pair> pairs, std::span<int> scores) override {
    place_all(pairs, [&](size_t first, std::span<const Placement> placements) {
      std::ranges::transform(placements, &scores[first], &Placement::score);
    });
  }

  void trace_pairs(const Traces& traces) override {
    std::mutex runs_mutex;
    place_all(traces.pairs, [&](size_t first, std::span<const Placement> placements) {
      const std::span<Alignment> alignments = traces.alignments.subspan(first, placements.size());
      Scratch scratch;
      Buffer<Run> kept;
      for (size_t k = 0; k < placements.size(); ++k) {
        const Pair& pair = traces.pairs[first + k];
        const auto [score, place] = placements[k];
        alignments[k] = {.selected = false};
        if (score == kRejected) continue;
        // Runs of matches lie between the mismatches.
        Run* runs = scratch.get<Run>(2 * static_cast<size_t>(-score) + 1);
        alignments[k] = hamming::trace(pair_scheme(), pair, score, pair.m, place + pair.m, *traces.selection, runs);
        alignments[k].first_run = kept.size();
        if (traces.runs != nullptr) kept.insert(kept.end(), runs, runs + alignments[k].run_count);
      }
      if (traces.runs == nullptr) return;
      const std::scoped_lock lock(runs_mutex);
      for (Alignment& alignment : alignments) alignment.first_run += traces.runs->size();
      traces.runs->insert(traces.runs->end(), kept.begin(), kept.end());
    });
  }

  /// Cuts the list into tasks. Each calls use(first, placements) for its pairs, which start at pairs[first].
  void place_all(std::span<const Pair> pairs, const std::function<void(size_t, std::span<const Placement>)>& use) {
    std::vector<size_t> starts = {0};
    int64_t letters = 0;
    for (size_t k = 0; k < pairs.size(); ++k) {
      letters += hamming::letters_compared(pairs[k]) + kHammingLettersPerPair;
      if (letters < kHammingLettersPerTask && k + 1 < pairs.size()) continue;
      starts.push_back(k + 1);
      letters = 0;
    }
    runner_.run(starts.size() - 1, [&](size_t task) {
      const size_t first = starts[task];
      std::vector<Placement> placements(starts[task + 1] - first);
      const unsigned kernels = place_part(pairs.subspan(first, placements.size()), placements);
      use(first, placements);
      return kernels;
    });
  }

  unsigned place_part(std::span<const Pair> pairs, std::span<Placement> placements) const {
    const Scheme& scheme = pair_scheme();
    if (!hamming::is_anchored(scheme)) return place_hamming_pairs(scheme, pairs, placements, stop());
    // The kernels try every place, so they are shown only the one that the anchor allows.
    const auto place_of = [&](const Pair& pair) { return scheme.free_target.start ? pair.n - pair.m : 0; };
    std::vector<Pair> cut(pairs.begin(), pairs.end());
    for (Pair& pair : cut) {
      pair.columns += place_of(pair) * (scheme.tokens ? sizeof(uint32_t) : 1);
      pair.n = pair.m;
    }
    const unsigned kernels = place_hamming_pairs(scheme, cut, placements, stop());
    for (size_t k = 0; k < pairs.size(); ++k) placements[k].place = place_of(pairs[k]);
    return kernels;
  }

  TaskRunner runner_;
};

}  // namespace

std::unique_ptr<Backend> make_hamming_backend(const Scheme& scheme, Threads threads, std::stop_token stop) {
  return std::make_unique<HammingBackend>(scheme, std::move(threads), std::move(stop));
}

}  // namespace pairwave::cpu
