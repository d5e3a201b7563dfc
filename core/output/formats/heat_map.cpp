// Where there are more sequences than cells, a cell has the mean of its pairs. So the file stays small.
#include <cmath>

#include "core/output/columns.hpp"
#include "core/output/drawing.hpp"
#include "core/output/formats/pictures.hpp"

namespace pairwave::formats {
namespace {

class HeatMap final : public Format {
 public:
  explicit HeatMap(const FormatContext& context)
      : one_set_(context.command == kFillsTriangle),
        mirrors_(one_set_ && !context.job.rows.top),
        column_(find_value_column(context, mirrors_)),
        detail_(detail_for(column_.fact, context.scoring)) {}

  [[nodiscard]] Detail detail() const override { return detail_; }
  void write_pairs(const SlotResults& /*query*/, Text& /*text*/) const override {}

  void write_header(const Records* targets, Text& /*text*/) override {
    while (divide_up<size_t>(targets->size(), columns_.per_cell) > kMostCells) columns_.per_cell *= 2;
    for (uint32_t k = 0; k < targets->size(); ++k) columns_.add(targets->names[k]);
    if (one_set_) rows_ = columns_;
  }

  void prepare(const Results& results) override {
    for (const Slot& slot : results.slots) {
      if (!one_set_) add_row(results.queries->names[slot.query]);
      const size_t query = one_set_ ? slot.query : rows_.count - 1;
      for (const ScoredPair& pair : results.pairs_of(slot)) {
        if (column_.is_missing({results, pair})) continue;
        const double value = value_of(results, pair);
        cell(query / rows_.per_cell, pair.target / columns_.per_cell).add({value, 1});
        if (mirrors_) cell(pair.target / rows_.per_cell, query / columns_.per_cell).add({value, 1});
      }
    }
  }

  void write_ending(Sink& sink) const override {
    const auto rows = static_cast<int>(rows_.names.size());
    const auto columns = static_cast<int>(columns_.names.size());
    const int tall = std::clamp(kSide / std::max(1, rows), 1, kLargestCell);
    const int wide = std::clamp(kSide / std::max(1, columns), 1, kLargestCell);
    Drawing drawing(kMargin + std::max(columns * wide + 20, 300), kMargin + rows * tall + 70);
    for (int k = 0; k < rows; k += divide_up(kLineHeight, tall))
      drawing.label(kMargin - 4, kMargin + k * tall + tall / 2 + 3, rows_.names[k], Drawing::Align::right);
    for (int k = 0; k < columns; k += divide_up(kLineHeight, wide))
      drawing.label(kMargin + k * wide + wide / 2 + 3, kMargin - 4, columns_.names[k], Drawing::Align::upright);

    double low = INFINITY;
    double high = -INFINITY;
    for (const Cell& one : cells_) {
      if (one.pairs > 0) std::tie(low, high) = std::pair(std::min(low, one.mean()), std::max(high, one.mean()));
    }
    std::array<Text, kShades.size()> paths;
    for (int k = 0; k < rows * columns; ++k) {
      const Cell& one = cells_[k / columns * kMostCells + k % columns];
      if (one.pairs == 0) continue;
      const double share = high > low ? (one.mean() - low) / (high - low) : 1;
      paths.at(std::lround(share * (kShades.size() - 1)))
          << 'M' << kMargin + k % columns * wide << ' ' << kMargin + k / columns * tall + tall / 2 << 'h' << wide;
    }
    drawing.box(kMargin, kMargin, columns * wide, rows * tall, "#eee");
    const int legend = kMargin + rows * tall + 30;
    for (int k = 0; k < std::ssize(kShades); ++k) {
      drawing.lines(paths.at(k).view(), kShades.at(k), tall);
      drawing.box(kMargin + 20 * k, legend, 20, 12, kShades.at(k));
    }
    const bool means = rows_.per_cell * columns_.per_cell > 1;
    drawing.title(kMargin, legend - 8,
                  std::string(means ? "mean " : "") + std::string(column_.name) + " (grey: no value)");
    if (low <= high) {
      drawing.label(kMargin, legend + 24, (Text() << Real{low, std::chars_format::general, 4}).view());
      drawing.label(kMargin + 20 * static_cast<int>(kShades.size()), legend + 24,
                    (Text() << Real{high, std::chars_format::general, 4}).view(), Drawing::Align::right);
    }
    sink.write(drawing.finish());
  }

 private:
  static constexpr size_t kMostCells = 128;
  static constexpr int kSide = 768;
  static constexpr int kLargestCell = 24;
  static constexpr int kLineHeight = 12;
  static constexpr int kMargin = Drawing::kLabelWidth + 10;
  static constexpr std::array kShades = {"#fff3b0", "#dcf0a0", "#a8df96", "#72c998", "#44ae9d",
                                         "#2b90a0", "#27719b", "#2b528c", "#2c3370", "#1e1547"};

  struct Cell {
    double sum = 0;
    uint64_t pairs = 0;

    void add(const Cell& other) { *this = {sum + other.sum, pairs + other.pairs}; }
    [[nodiscard]] double mean() const { return sum / static_cast<double>(pairs); }
  };

  struct Axis {
    size_t per_cell = 1;
    size_t count = 0;
    std::vector<std::string> names;  ///< Of each cell's first sequence.

    void add(std::string_view name) {
      if (count++ % per_cell == 0) names.emplace_back(name);
    }
  };

  Cell& cell(size_t row, size_t column) { return cells_[row * kMostCells + column]; }

  [[nodiscard]] double value_of(const Results& results, const ScoredPair& pair) const {
    double real = 0;
    int64_t whole = 0;
    column_.real_numbers != nullptr ? column_.real_numbers(results, {&pair, 1}, &real)
                                    : column_.whole_numbers(results, {&pair, 1}, &whole);
    return real + static_cast<double>(whole);
  }

  /// Streamed queries are not counted beforehand, so rows are joined in twos whenever they run out.
  void add_row(std::string_view name) {
    if (rows_.count == kMostCells * rows_.per_cell) {
      for (size_t row = 1; row < kMostCells; ++row) {
        for (size_t column = 0; column < kMostCells; ++column)
          cell(row / 2, column).add(std::exchange(cell(row, column), {}));
        if (row % 2 == 0) rows_.names[row / 2] = rows_.names[row];
      }
      rows_.names.resize(kMostCells / 2);
      rows_.per_cell *= 2;
    }
    rows_.add(name);
  }

  bool one_set_;
  bool mirrors_;
  Column column_;
  Detail detail_;
  Axis rows_;
  Axis columns_;
  std::vector<Cell> cells_ = std::vector<Cell>(kMostCells * kMostCells);
};

}  // namespace

std::unique_ptr<Format> heat_map(const FormatContext& context) { return std::make_unique<HeatMap>(context); }

}  // namespace pairwave::formats
