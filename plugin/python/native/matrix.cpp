#include "plugin/python/native/matrix.hpp"

#include <tbb/parallel_for.h>
#include <atomic>
#include <limits>

#include "core/output/columns.hpp"
#include "kernels/support/prefetch.hpp"

namespace pairwave::python {
namespace {

/// Completes the rows [first, last) of a square, left of the diagonal, from the rows above them.
template <class Cell>
void mirror(Cell* cells, size_t size, size_t first, size_t last) {
  constexpr size_t kTile = 64;
  tbb::parallel_for(size_t{0}, last, kTile, [=](size_t left) {
    for (size_t top = std::max(first, left); top < last; top += kTile) {
      const size_t bottom = std::min(top + kTile, last);
      // The processor does not foresee so many short reads by itself.
      for (size_t column = left; column < std::min(left + kTile, last); ++column) {
        for (size_t row = top; row < bottom; row += 64 / sizeof(Cell)) prefetch(&cells[column * size + row]);
      }
      for (size_t row = top; row < bottom; ++row) {
        for (size_t column = left; column < std::min(left + kTile, row); ++column) {
          cells[row * size + column] = cells[column * size + row];
        }
      }
    }
  });
}

/// The cell of a pair that is not comparable.
template <class Cell>
constexpr Cell kMissing =
    std::is_integral_v<Cell> ? std::numeric_limits<Cell>::min() : std::numeric_limits<Cell>::quiet_NaN();

/// SciPy would read a masked integer as a distance, so a matrix with missing cells has floats.
std::shared_ptr<Array> with_nan(Array& whole) {
  const std::span<int32_t> cells = whole.numbers<int32_t>();
  auto real = std::make_shared<Array>(Array::Type::float64);
  std::ranges::transform(cells, real->extend<double>(cells.size()),
                         [](int32_t cell) { return cell == kMissing<int32_t> ? kMissing<double> : cell; });
  return real;
}

/// A column gives Numbers, which are stored as Cells.
template <class Number, class Cell>
class MatrixBuilder final : public Destination {
 public:
  using ListNumbers = void (*)(const Results&, std::span<const ScoredPair>, Number*);

  MatrixBuilder(JobRun& run, ListNumbers list, MatrixOptions options,
                std::function<void(std::shared_ptr<Array>)> deliver)
      : list_(list),
        square_(run.command().has(kFillsTriangle)),
        condensed_(options.condensed),
        distances_(options.distances),
        may_miss_(run.scoring().options.min_compared.has_value()),
        width_(run.inputs().held_targets()->size()),
        deliver_(std::move(deliver)) {
    matrix_->type = std::is_integral_v<Cell> ? Array::Type::int32 : Array::Type::float64;
    const std::optional<size_t> height = square_ ? width_ : run.inputs().files().front().known_records();
    matrix_->bytes.reserve(start_of(height.value_or(0)) * sizeof(Cell));
  }

  void record(const Results& results) override {
    const size_t first = std::exchange(height_, height_ + results.slots.size());
    matrix_->extend<Cell>(start_of(height_) - start_of(first));
    tbb::this_task_arena::isolate([&] {
      tbb::parallel_for(size_t{0}, results.slots.size(), [&](size_t k) {
        // Each row has its pairs up to the last column. In a square, they begin on the diagonal.
        const std::span<const ScoredPair> pairs = results.pairs_of(results.slots[k]).subspan(condensed_ ? 1 : 0);
        fill(results, pairs, matrix_->numbers<Cell>().data() + start_of(first + k + 1) - pairs.size());
      });
      if (square_ && !condensed_) mirror(matrix_->numbers<Cell>().data(), width_, first, height_);
    });
  }

  [[nodiscard]] uint64_t rows() const override { return square_ ? height_ * (height_ + 1) / 2 : height_ * width_; }

  void finish(const PartTail& /*tail*/) override {
    if (std::is_integral_v<Cell> && has_missing_) matrix_ = with_nan(*matrix_);
    if (!condensed_) matrix_->shape = {height_, width_};
    deliver_(matrix_);
  }

 private:
  [[nodiscard]] size_t start_of(size_t row) const { return row * width_ - (condensed_ ? row * (row + 1) / 2 : 0); }

  void fill(const Results& results, std::span<const ScoredPair> pairs, Cell* cells) {
    std::array<Number, 512> numbers;
    for (size_t first = 0; first < pairs.size(); first += numbers.size()) {
      const size_t count = std::min(numbers.size(), pairs.size() - first);
      list_(results, pairs.subspan(first, count), numbers.data());
      for (size_t k = 0; k < count; ++k) cells[first + k] = static_cast<Cell>(distances_ ? 1 - numbers[k] : numbers[k]);
    }
    for (size_t k = 0; may_miss_ && k < pairs.size(); ++k) {
      if (Result(results, pairs[k]).comparable()) continue;
      cells[k] = kMissing<Cell>;
      has_missing_ = true;
    }
  }

  ListNumbers list_;
  bool square_;
  bool condensed_;
  bool distances_;
  bool may_miss_;
  std::atomic<bool> has_missing_ = false;
  size_t width_;
  size_t height_ = 0;
  std::function<void(std::shared_ptr<Array>)> deliver_;
  std::shared_ptr<Array> matrix_ = std::make_shared<Array>();
};

}  // namespace

std::unique_ptr<Destination> make_matrix_builder(JobRun& run, MatrixOptions options,
                                                 std::function<void(std::shared_ptr<Array>)> deliver) {
  const Column& column = find_column(run.job().output.value.value(), run.scoring());
  options.distances = options.distances && column.kind == Column::Kind::ratio;
  if (column.is_whole(run.scoring())) {
    // Scores and counts of letters always fit in 32 bits.
    return std::make_unique<MatrixBuilder<int64_t, int32_t>>(run, column.whole_numbers, options, std::move(deliver));
  }
  return std::make_unique<MatrixBuilder<double, double>>(run, column.real_numbers, options, std::move(deliver));
}

}  // namespace pairwave::python
