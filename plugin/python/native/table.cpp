#include "plugin/python/native/table.hpp"

#include <tbb/parallel_for.h>

#include "core/output/columns.hpp"

namespace pairwave::python {
namespace {

constexpr std::array<std::string_view, 2> kSides = {"query", "target"};

class TableBuilder final : public Destination {
 public:
  TableBuilder(JobRun& run, const TableOptions& options, std::function<void(std::shared_ptr<Table>)> deliver)
      : run_(run), stream_(options.stream), deliver_(std::move(deliver)) {
    std::vector<std::string> names = run.job().output.columns;
    const std::span<const Fields::Column> of_fields = run.settings().fields.columns;
    shown_ = find_columns(names, of_fields, run.scoring()).size();
    for (size_t side = 0; side < kSides.size(); ++side) {
      const std::string index = std::string(kSides.at(side)) + "_index";
      if (options.by_index.at(side)) std::ranges::replace(names, kSides.at(side), index);
      if (std::ranges::count(names, index) == 0) names.push_back(index);
    }
    columns_ = find_columns(names, of_fields, run.scoring());
    for (const Column& column : columns_) {
      if (std::ranges::count(columns_, column.name, &Column::name) > 1)
        throw UsageError("`--columns` has " + quote(column.name) + " twice");
    }
    // Only the held inputs have been read so far, and the others are not safe to ask until the end.
    shape_ = count_records();
    begin_table();
  }

  void record(const Results& results) override {
    list_rows(results);
    tbb::this_task_arena::isolate([&] {
      tbb::parallel_for(size_t{0}, columns_.size(),
                        [&](size_t k) { add_values(results, columns_[k], table_->columns[k]); });
    });
    table_->rows += pairs_.size();
    rows_ += pairs_.size();
    if (!stream_ || table_->rows == 0) return;
    deliver_(table_);
    begin_table();
  }

  [[nodiscard]] uint64_t rows() const override { return rows_; }

  void finish(const PartTail& /*tail*/) override {
    table_->shape = count_records();
    // Even a stream without rows has a table, which tells the columns.
    if (!stream_ || rows_ == 0) deliver_(table_);
  }

 private:
  /// A row of the batch in hand that lacks values: an unmatched record, or else a pair that is not comparable.
  struct Gap {
    size_t row;
    bool unmatched;
  };

  [[nodiscard]] std::array<uint64_t, 2> count_records() const {
    const std::deque<Input>& inputs = run_.inputs().files();
    const bool pooled = role_of(run_.job(), 0) == Role::pooled;
    const auto targets = inputs.begin() + (pooled || inputs.size() == 1 ? 0 : 1);
    const uint64_t most = std::ranges::max_element(targets, inputs.end(), {}, &Input::places_read)->places_read();
    return {pooled ? most : inputs.front().places_read(), most};
  }

  /// Zero unless there is about a row for each query.
  [[nodiscard]] size_t expected_rows() const {
    if (stream_ || !run_.command().has(kListsPairs)) return 0;
    return run_.inputs().files().front().known_records().value_or(0);
  }

  void begin_table() {
    table_ = std::make_shared<Table>(Table{.shown = shown_, .shape = shape_});
    for (const Column& column : columns_) {
      Table::Series& series = table_->columns.emplace_back(std::string(column.name));
      if (column.kind == Column::Kind::text) {
        series.ends.type = Array::Type::int64;
        *series.ends.extend<int64_t>(1) = 0;
      } else {
        series.values.type = column.is_whole(run_.scoring()) ? Array::Type::int64 : Array::Type::float64;
        series.values.bytes.reserve(expected_rows() * sizeof(int64_t));
      }
    }
  }

  void list_rows(const Results& results) {
    pairs_.clear();
    gaps_.clear();
    for (const Slot& slot : results.slots) {
      const std::span<const ScoredPair> pairs = results.pairs_of(slot);
      for (size_t k = 0; run_.scoring().options.min_compared && k < pairs.size(); ++k) {
        if (!Result(results, pairs[k]).comparable()) gaps_.push_back({pairs_.size() + k, false});
      }
      pairs_.insert(pairs_.end(), pairs.begin(), pairs.end());
      if (!pairs.empty() || !run_.job().rows.keep_unmatched || slot.continued || slot.follows_hits) continue;
      gaps_.push_back({pairs_.size(), true});
      pairs_.push_back({slot.query, slot.target});  // Only its lone record is read.
    }
  }

  void add_values(const Results& results, const Column& column, Table::Series& series) const {
    size_t next = 0;
    for (const auto [row, unmatched] : gaps_) {
      if (column.fact == Fact::records && (!unmatched || column.side == results.lone_side())) continue;
      add_run(results, std::span(pairs_).subspan(next, row - next), column, series);
      add_blank(series);
      series.missing.push_back(table_->rows + row);
      next = row + 1;
    }
    add_run(results, std::span(pairs_).subspan(next), column, series);
  }

  static void add_run(const Results& results, std::span<const ScoredPair> pairs, const Column& column,
                      Table::Series& series) {
    Array& values = series.values;
    if (values.type == Array::Type::int64)
      return column.whole_numbers(results, pairs, values.extend<int64_t>(pairs.size()));
    if (values.type == Array::Type::float64)
      return column.real_numbers(results, pairs, values.extend<double>(pairs.size()));
    Text text;
    int64_t* end = series.ends.extend<int64_t>(pairs.size());
    for (const ScoredPair& pair : pairs) {
      column.write_or_na(Result(results, pair), text);
      *end++ = static_cast<int64_t>(values.bytes.size() + text.size());
    }
    std::ranges::copy(text.view(), values.extend<char>(text.size()));
  }

  /// These values lie under the mask.
  static void add_blank(Table::Series& series) {
    Array& values = series.values;
    if (values.type == Array::Type::int64) *values.extend<int64_t>(1) = -1;
    if (values.type == Array::Type::float64) *values.extend<double>(1) = NAN;
    if (values.type == Array::Type::uint8) *series.ends.extend<int64_t>(1) = std::ssize(values.bytes);
  }

  JobRun& run_;
  bool stream_;
  std::function<void(std::shared_ptr<Table>)> deliver_;
  std::vector<Column> columns_;
  size_t shown_ = 0;
  std::array<uint64_t, 2> shape_ = {};
  std::shared_ptr<Table> table_;
  Buffer<ScoredPair> pairs_;  ///< One for each row of the batch in hand.
  std::vector<Gap> gaps_;
  uint64_t rows_ = 0;
};

}  // namespace

std::unique_ptr<Destination> make_table_builder(JobRun& run, const TableOptions& options,
                                                std::function<void(std::shared_ptr<Table>)> deliver) {
  return std::make_unique<TableBuilder>(run, options, std::move(deliver));
}

}  // namespace pairwave::python
