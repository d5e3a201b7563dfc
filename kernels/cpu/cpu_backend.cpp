// Divides the CPU's work into tasks.
#include "kernels/cpu/cpu_backend.hpp"

#include <hwy/targets.h>

#include <algorithm>
#include <list>
#include <numeric>

#include "kernels/cpu/close_pairs.hpp"
#include "kernels/cpu/hamming_backend.hpp"
#include "kernels/cpu/task_runner.hpp"
#include "kernels/cpu/tuning.hpp"
#include "kernels/cpu/vector_kernels.hpp"

namespace pairwave::cpu {
namespace {

int64_t cells(const Pair& pair) { return int64_t{pair.m} * pair.n; }

/// Cuts a list of pairs into tasks. The pairs are sorted largest first, so that those that share a vector are of
/// similar size, and no large one is left for the end.
struct Schedule {
  std::vector<uint32_t> order;
  std::vector<size_t> starts = {0};
  int64_t total_cells = 0;

  explicit Schedule(std::span<const Pair> pairs) : order(pairs.size()) {
    const auto larger = [&](uint32_t a, uint32_t b) {
      return std::tie(pairs[a].m, pairs[a].n, pairs[b].rows) > std::tie(pairs[b].m, pairs[b].n, pairs[a].rows);
    };
    std::iota(order.begin(), order.end(), 0);
    if (!std::ranges::is_sorted(order, larger)) std::ranges::sort(order, larger);
    int64_t in_task = 0;
    for (size_t k = 0; k < order.size(); ++k) {
      const Pair& pair = pairs[order[k]];
      in_task += cells(pair);
      total_cells += cells(pair);
      const bool fills_lanes = pair.m > kMaxLaneLength || (k + 1 - starts.back()) % kRowsPerTask == 0;
      if ((in_task >= kCellsPerTask && fills_lanes) || k + 1 == order.size()) {
        starts.push_back(k + 1);
        in_task = 0;
      }
    }
  }

  [[nodiscard]] size_t tasks() const { return starts.size() - 1; }
  [[nodiscard]] std::span<const uint32_t> indices(size_t task) const {
    return std::span(order).subspan(starts[task], starts[task + 1] - starts[task]);
  }
};

/// Lends each running task a workspace. It grows to the largest number of tasks that have run at once.
class WorkspacePool {
 public:
  class Loan {
   public:
    explicit Loan(WorkspacePool& pool) : pool_(pool) {
      const std::scoped_lock lock(pool_.mutex_);
      if (pool_.idle_.empty()) pool_.idle_.push_back({.stop = pool_.stop_});
      borrowed_.splice(borrowed_.begin(), pool_.idle_, pool_.idle_.begin());
    }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() {
      const std::scoped_lock lock(pool_.mutex_);
      pool_.idle_.splice(pool_.idle_.begin(), borrowed_);
    }

    Workspace& workspace() { return borrowed_.front(); }

   private:
    WorkspacePool& pool_;
    std::list<Workspace> borrowed_;  ///< A list of one, so that giving it back allocates nothing and cannot throw.
  };

  explicit WorkspacePool(std::stop_token stop) : stop_(std::move(stop)) {}

 private:
  std::stop_token stop_;
  std::mutex mutex_;
  /// The last one returned is lent first, so a thread tends to get back the one that is in its cache.
  std::list<Workspace> idle_;
};

class CpuBackend final : public Dispatcher {
 public:
  CpuBackend(const Scheme& scheme, Threads threads, size_t trace_bytes, std::stop_token token)
      : Dispatcher(scheme, kGridPolicy, std::move(token)),
        runner_(std::move(threads), stop()),
        trace_bytes_(trace_bytes) {}

  [[nodiscard]] Activity activity() const override {
    return runner_.activity({{kBitLanes, "bit-lanes"},
                             {kSharedLanes, "shared-lanes"},
                             {kRelaxedLanes, "relaxed-lanes"},
                             {kPairLanes, "pair-lanes"},
                             {kWithinPair, "within-pair"},
                             {kFurthestPoints, "furthest-points"}});
  }

 private:
  Addresses place(const Sides& sides) override {
    return {sides.queries->bytes().data(), sides.targets->bytes().data()};
  }

  bool are_close(std::span<const Pair> sample) override {
    WorkspacePool::Loan loan(workspaces_);
    return std::ranges::all_of(sample, [&](const Pair& pair) {
      return lesser(pair.m, pair.n) > kMaxLaneLength && is_close_pair(pair_scheme(), pair, loan.workspace());
    });
  }

  [[nodiscard]] bool traces_while_scoring(int m, int n) const override { return lesser(m, n) > kMaxLaneLength; }

  bool score_grid(const Grid& grid, const Selection& selection, size_t limit, Hits& hits) override {
    Collector collector(grid, selection, limit, hits);
    const size_t rows = grid.rows.size();
    const size_t columns = grid.columns.size();
    const size_t rows_per_task = rows_per_grid_task(grid.scheme);
    const size_t row_parts = divide_up(rows, rows_per_task);
    const size_t wanted = divide_up<size_t>(runner_.threads().count, row_parts);
    const size_t letters = columns * grid.column_set->length(grid.columns[columns / 2]);
    const size_t repaid = greater(columns / kMinColumnsPerTask, lesser(columns, letters / kMinColumnLettersPerTask));
    const size_t column_parts = clamped<size_t>(repaid, 1, wanted);
    run(row_parts * column_parts, [&](size_t task, Workspace& workspace) {
      const size_t first_row = task / column_parts * rows_per_task;
      const size_t part = task % column_parts;
      std::vector<uint32_t> own(std::min(rows_per_task, rows - first_row));
      std::iota(own.begin(), own.end(), first_row);
      return run_grid_task(
          {grid, std::move(own), part * columns / column_parts, (part + 1) * columns / column_parts, collector},
          workspace);
    });
    // Local pairs that saturated 8-bit cells, and were too few in their task to fill a vector, are now redone together.
    const std::vector<GridTask> left = wide_tasks(grid, collector, collector.take_put_off());
    if (!left.empty()) {
      run(left.size(), [&](size_t task, Workspace& workspace) { return run_grid_task(left[task], workspace); });
    }
    return !collector.overflowed();
  }

  void score_pairs(std::span<const Pair> pairs, std::span<int> scores) override {
    const Schedule schedule(pairs);
    run(schedule.tasks(), [&](size_t index, Workspace& workspace) {
      PairTask task = make_task(pairs, schedule, index, workspace);
      task.scores = scores.data();
      return run_pair_task(task);
    });
  }

  void trace_pairs(const Traces& traces) override {
    const Schedule schedule(traces.pairs);
    std::mutex runs_mutex;
    run(schedule.tasks(), [&](size_t index, Workspace& workspace) {
      Buffer<Run> runs;
      PairTask task = make_task(traces.pairs, schedule, index, workspace);
      task.scores = traces.scores.data();
      task.selection = traces.selection;
      task.alignments = traces.alignments.data();
      task.runs = traces.runs != nullptr ? &runs : nullptr;
      const unsigned kernels = run_pair_task(task);
      if (traces.runs != nullptr) {
        const std::scoped_lock lock(runs_mutex);
        for (const uint32_t pair : task.indices) traces.alignments[pair].first_run += traces.runs->size();
        traces.runs->insert(traces.runs->end(), runs.begin(), runs.end());
      }
      return kernels;
    });
  }

  [[nodiscard]] PairTask make_task(std::span<const Pair> pairs, const Schedule& schedule, size_t index,
                                   Workspace& workspace) const {
    const std::span<const uint32_t> indices = schedule.indices(index);
    // A pair that is more than one thread's share of the list would finish last, so other threads may help with it.
    const bool dominates = cells(pairs[indices[0]]) > schedule.total_cells / runner_.threads().count;
    return {.scheme = &pair_scheme(),
            .workspace = &workspace,
            .pairs = pairs,
            .indices = indices,
            .helpers = dominates ? &runner_.threads() : nullptr,
            .trace_bytes = trace_bytes_};
  }

  void run(size_t tasks, const std::function<unsigned(size_t, Workspace&)>& task) {
    runner_.run(tasks, [&](size_t index) {
      WorkspacePool::Loan loan(workspaces_);
      return task(index, loan.workspace());
    });
  }

  TaskRunner runner_;
  size_t trace_bytes_;
  WorkspacePool workspaces_{stop()};
};

}  // namespace

std::vector<GridTask> wide_tasks(const Grid& grid, Collector& collector, std::vector<Place> places) {
  std::ranges::sort(places);
  std::vector<GridTask> tasks;
  std::vector<uint32_t> rows;
  for (auto place = places.begin(); place != places.end(); rows.clear()) {
    const uint32_t column = place->column;
    for (; place != places.end() && place->column == column; ++place) rows.push_back(place->row);
    if (tasks.empty() || tasks.back().last_column != column || tasks.back().rows != rows) {
      tasks.push_back({grid, rows, column, column, collector, true});
    }
    ++tasks.back().last_column;
  }
  return tasks;
}

std::unique_ptr<Backend> make_backend(const Scheme& scheme, Threads threads, size_t trace_bytes, std::stop_token stop) {
  if (scheme.mode == Mode::hamming) return make_hamming_backend(scheme, std::move(threads), std::move(stop));
  return std::make_unique<CpuBackend>(scheme, std::move(threads), trace_bytes, std::move(stop));
}

std::string instruction_set() { return hwy::TargetName(hwy::SupportedAndGeneratedTargets().front()); }

}  // namespace pairwave::cpu
