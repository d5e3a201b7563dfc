// Scores part of a grid: a row sequence in each lane, and one column sequence at a time for all of them.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <numeric>

#include "kernels/cpu/tuning.hpp"
#include "kernels/cpu/vector_kernels.hpp"
#include "kernels/recurrence/walk.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/grid_task.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pairwave::cpu::HWY_NAMESPACE {
namespace {

// clang-format off
#include "kernels/recurrence/recurrences-inl.h"
#include "kernels/cpu/vectors-inl.h"
#include "kernels/cpu/substitutions-inl.h"
#include "kernels/cpu/lane_matrices-inl.h"
// clang-format on

/// A pair, by its places in the grid's lists.
struct Place {
  uint32_t column;
  uint32_t row;
  auto operator<=>(const Place&) const = default;
};

template <class Strip>
class GridScorer {
  using Matrices = LaneMatrices<Strip>;
  using Word = typename Strip::Word;

 public:
  static constexpr size_t kLanes = Matrices::kLanes;

  GridScorer(const Grid& grid, Collector& collector)
      : grid_(grid), collector_(collector), matrices_(grid.scheme, Workspace::of_this_thread()) {}

  /// Scores up to kLanes rows against the columns [first, last). Pairs that saturate their cells go to `too_high`.
  void score(std::span<const uint32_t> rows, size_t first, size_t last, std::vector<Place>& too_high) {
    for (size_t lane = 0; lane < kLanes; ++lane) {
      const uint32_t index = grid_.rows[rows[lesser(lane, rows.size() - 1)]];
      pairs_[lane] = {grid_.row_set->symbols(index), nullptr, grid_.row_set->length(index), 0, kUnknown};
    }
    profile_ = nullptr;
    bool reachable = false;
    for (size_t column = first; column < last; ++column) {
      const int n = grid_.column_set->length(grid_.columns[column]);
      if (n != pairs_[0].n) reachable = set_length(n);
      if (!reachable || !set_floors(rows, column)) continue;
      if (profile_ == nullptr) make_profile();
      symbols_ = grid_.column_set->symbols(grid_.columns[column]);
      const auto scores = matrices_.score(pairs_, *this);
      for (size_t lane = 0; lane < rows.size(); ++lane) {
        if (sizeof(typename Strip::Ops::Lane) == 1 && scores[lane] == UINT8_MAX) {
          too_high.push_back({static_cast<uint32_t>(column), rows[lane]});
        } else {
          collector_.offer(rows[lane], column, pairs_[lane], scores[lane], found_);
        }
      }
    }
    if (!found_.empty()) collector_.take(found_);
  }

  /// This is the matrices' Source.
  [[nodiscard]] auto strip(int s) const {
    return [profile = profile_ + s * strip_words(), symbols = symbols_](ptrdiff_t column) {
      return [words = profile + size_t{symbols[column]} * Strip::kWords](int k) { return words[k]; };
    };
  }

 private:
  [[nodiscard]] size_t strip_words() const { return size_t{Strip::kWords} * grid_.scheme.symbols; }

  /// Returns whether the lengths leave any lane a chance.
  bool set_length(int n) {
    bool reachable = false;
    for (size_t lane = 0; lane < kLanes; ++lane) {
      pairs_[lane].n = n;
      floors_[lane] = collector_.floor(pairs_[lane].m, n);
      if (!can_reach(grid_.scheme, pairs_[lane].m, n, floors_[lane])) floors_[lane] = kUnknown;
      reachable = reachable || floors_[lane] != kUnknown;
    }
    return reachable;
  }

  bool set_floors(std::span<const uint32_t> rows, size_t column) {
    bool wanted = false;
    for (size_t lane = 0; lane < rows.size(); ++lane) {
      Pair& pair = pairs_[lane];
      pair.floor = collector_.wants(rows[lane], column) ? floors_[lane] : kUnknown;
      if (pair.floor == kUnknown) continue;
      pair.floor = collector_.raised_floor(rows[lane], column, pair);
      wanted = true;
    }
    return wanted;
  }

  void make_profile() {
    matrices_.set_rows(pairs_);
    profile_ = Workspace::of_this_thread().profile.get<Word>(matrices_.strips() * strip_words());
    for (int s = 0; s < matrices_.strips(); ++s) {
      fill_profile<Strip>(
          grid_.scheme, [&](int lane) { return matrices_.rows(s, lane); },
          reinterpret_cast<typename Strip::Ops::Lane*>(profile_ + s * strip_words()));
    }
  }

  const Grid& grid_;
  Collector& collector_;
  Matrices matrices_;
  typename Matrices::Pairs pairs_ = {};
  std::array<int, kLanes> floors_ = {};
  Word* profile_ = nullptr;
  const uint8_t* symbols_ = nullptr;
  Hits found_;
};

template <class Strip>
std::vector<Place> score_rows(const Grid& grid, std::span<const uint32_t> rows, size_t first_column, size_t last_column,
                              Collector& collector) {
  constexpr size_t kLanes = GridScorer<Strip>::kLanes;
  GridScorer<Strip> scorer(grid, collector);
  std::vector<Place> too_high;
  for (size_t first = 0; first < rows.size() && !collector.overflowed(); first += kLanes) {
    scorer.score(rows.subspan(first, lesser(kLanes, rows.size() - first)), first_column, last_column, too_high);
  }
  return too_high;
}

template <template <class, int> class Recurrence>
void score_bits(const Grid& grid, std::span<const uint32_t> rows, Collector& collector) {
  using Short = Recurrence<BitOps<uint32_t>, 1>;
  using Medium = Recurrence<BitOps<uint64_t>, 1>;
  using Long = Recurrence<BitOps<uint64_t>, kBitWords>;
  const int longest = grid.row_set->length(grid.rows[rows[0]]);
  const auto run = longest <= Short::kRows        ? score_rows<Short>
                   : longest <= 2 * Medium::kRows ? score_rows<Medium>
                                                  : score_rows<Long>;
  run(grid, rows, 0, grid.columns.size(), collector);
}

/// Most local scores fit in 8 bits. Those that saturate are redone in 16.
void score_local(const Grid& grid, std::span<const uint32_t> rows, Collector& collector) {
  using Narrow = Gotoh<CellOps<int8_t>, kCellRows, true>;
  using Wide = Gotoh<CellOps<int16_t>, kCellRows, true>;
  const Scheme& scheme = grid.scheme;
  if (std::max({scheme.best_score, -scheme.worst_score, scheme.gap_open + scheme.gap_extend}) > INT8_MAX / 2) {
    score_rows<Wide>(grid, rows, 0, grid.columns.size(), collector);
    return;
  }
  std::vector<Place> too_high = score_rows<Narrow>(grid, rows, 0, grid.columns.size(), collector);
  std::ranges::sort(too_high);

  // Neighbouring columns that saturate with the same rows share a profile.
  std::vector<uint32_t> redo;
  std::vector<uint32_t> next;
  size_t first = 0;
  size_t last = 0;
  for (auto place = too_high.begin(); place != too_high.end();) {
    const uint32_t column = place->column;
    next.clear();
    for (; place != too_high.end() && place->column == column; ++place) next.push_back(place->row);
    if (column != last || next != redo) {
      score_rows<Wide>(grid, redo, first, last, collector);
      redo.swap(next);
      first = column;
    }
    last = column + 1;
  }
  score_rows<Wide>(grid, redo, first, last, collector);
}

}  // namespace

void run_grid(const Grid& grid, size_t first, size_t last, Collector& collector) {
  std::vector<uint32_t> rows(last - first);
  std::iota(rows.begin(), rows.end(), first);
  switch (grid.scheme.mode) {
    case Mode::lcs: score_bits<Lcs>(grid, rows, collector); break;
    case Mode::edit: score_bits<Myers>(grid, rows, collector); break;
    case Mode::global:
      score_rows<Gotoh<CellOps<int16_t>, kCellRows, false>>(grid, rows, 0, grid.columns.size(), collector);
      break;
    case Mode::local: score_local(grid, rows, collector); break;
  }
}

}  // namespace pairwave::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pairwave::cpu {

HWY_EXPORT(run_grid);

unsigned run_grid_task(const Grid& grid, size_t first, size_t last, Collector& collector) {
  HWY_DYNAMIC_DISPATCH(run_grid)(grid, first, last, collector);
  return kSharedLanes;
}

}  // namespace pairwave::cpu
#endif
