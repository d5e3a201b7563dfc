#include "kernels/cuda/grid_runner.hpp"

#include <algorithm>

#include "kernels/cuda/tuning.hpp"

namespace pairwave::gpu {
namespace {

GridKernel kernel_for(const Grid& grid, int longest_row, int longest_column) {
  const Scheme& scheme = grid.scheme;
  if (scheme.mode == Mode::hamming) return hamming_grid_kernel(scheme, longest_row, longest_column);
  return scheme.unit_costs() ? bit_grid_kernel(scheme, longest_row, longest_column)
                             : cell_grid_kernel(scheme, grid.relaxed_block, longest_column);
}

}  // namespace

bool GridRunner::score(const Grid& grid, const uint8_t* rows, const uint8_t* columns, const Selection& selection,
                       size_t limit, Hits& hits) {
  const size_t pairs = grid.rows.size() * grid.columns.size();
  const size_t capacity = std::min(pairs, limit - hits.size());
  GridWork work = {.scheme = stream_.upload(std::span(&grid.scheme, 1), scheme_),
                   .selection = selection,
                   .shape = grid.shape,
                   .swapped = grid.scheme.swapped,
                   .rows = list(*grid.row_set, rows, grid.rows, rows_),
                   .columns = list(*grid.column_set, columns, grid.columns, columns_),
                   .row_count = static_cast<uint32_t>(grid.rows.size()),
                   .column_count = static_cast<uint32_t>(grid.columns.size()),
                   .stop_flag = stream_.stop_flag(),
                   .counters = stream_.filled(counters_, 1, 0),
                   .hits = hits_.reserve(capacity),
                   .hit_capacity = capacity,
                   .scores = selection.top() > 0 ? scores_.reserve(pairs) : nullptr};
  const int longest_row = grid.row_set->length(grid.rows[0]);
  const int longest_column = grid.column_set->length(grid.columns[0]);
  launch(grid, kernel_for(grid, longest_row, longest_column), work);
  if (work.scores != nullptr) stream_.run("best-hits", [&](cudaStream_t queue) { launch_best_hits(work, queue); });

  const GridCounters counters = stream_.fetch(work.counters);
  if (counters.tickets < work.items) fail_incomplete();
  if (counters.hits > capacity) return false;
  hits.resize(hits.size() + counters.hits);
  stream_.download(work.hits, std::span(hits).last(counters.hits));
  return true;
}

const Entry* GridRunner::list(const SequenceSet& set, const uint8_t* bytes, std::span<const uint32_t> indices,
                              DeviceBuffer<Entry>& buffer) {
  entries_.resize(indices.size());
  std::ranges::transform(indices, entries_.begin(), [&](uint32_t k) {
    return Entry{bytes + set.offset(k), set.length(k), k};
  });
  return stream_.upload<Entry>(entries_, buffer);
}

void GridRunner::launch(const Grid& grid, const GridKernel& kernel, GridWork& work) {
  const auto* function = reinterpret_cast<const void*>(kernel.function);
  const uint64_t row_parts = divide_up(work.row_count, kernel.rows_per_item);
  const uint64_t items = row_parts * divide_up(work.column_count, kernel.columns_per_item);
  const size_t resident =
      static_cast<size_t>(stream_.processors()) * prepare_kernel(function, kBlock, kernel.shared_bytes);
  const size_t affordable = stream_.scratch_bytes() / std::max<size_t>(1, kernel.edge_bytes_per_block);
  const size_t blocks = std::max<size_t>(1, std::min({resident, affordable, items}));
  work.columns_per_item = kernel.columns_per_item;
  work.edge_bytes_per_block = kernel.edge_bytes_per_block;
  work.edges = edges_.reserve(blocks * kernel.edge_bytes_per_block);
  // The items come in the order of their columns, so the first of a launch has its longest ones.
  double rows = 0;
  for (const uint32_t row : grid.rows) rows += grid.row_set->length(row);
  for (work.items = 0; work.items < items;) {
    const decltype(GridCounters::tickets) first = work.items;
    const double columns = 1.0 * kernel.columns_per_item *
                           grid.column_set->length(grid.columns[first / row_parts * kernel.columns_per_item]);
    const double fitting = stream_.launch_cells(grid.scheme) / (rows * columns) * static_cast<double>(row_parts);
    work.items += static_cast<uint64_t>(std::clamp(fitting, 1.0, static_cast<double>(items - first)));
    if (first > 0) stream_.upload(std::span(&first, 1), &work.counters->tickets);
    stream_.run(kernel.name, [&](cudaStream_t stream) {
      void* argument = &work;
      check(cudaLaunchKernel(function, dim3(blocks), dim3(kBlock), &argument, kernel.shared_bytes, stream),
            "starting a kernel");
    });
  }
}

}  // namespace pairwave::gpu
