#pragma once

#include "core/job/job_run.hpp"
#include "plugin/python/native/array.hpp"

namespace pairwave::python {

/// Rows of results, held column by column in Arrow's layout.
struct Table {
  struct Series {
    std::string name;
    Array values;  ///< For text, the bytes of all rows.
    Array ends;    ///< Only for text: zero, and then where each row's bytes end.
    /// The rows without a value: of unmatched records, or of pairs that are not comparable.
    std::vector<size_t> missing;
  };

  /// The first `shown` are the table's own. The indices of the query and the target are always among the rest or those.
  std::vector<Series> columns;
  size_t shown = 0;
  size_t rows = 0;
  std::array<uint64_t, 2> shape = {};  ///< How many queries and targets there were, as far as is known.
};

struct TableOptions {
  /// For queries and targets: whether their indices take the place of their names.
  std::array<bool, 2> by_index = {};
  bool stream = false;  ///< Each batch of results becomes a table.
};

std::unique_ptr<Destination> make_table_builder(JobRun& run, const TableOptions& options,
                                                std::function<void(std::shared_ptr<Table>)> deliver);

}  // namespace pairwave::python
