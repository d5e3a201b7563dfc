// Scores part of a grid: a row sequence in each lane or bit, and one column sequence at a time for all of them.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <numeric>
#include <utility>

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
#include "kernels/cpu/sliced_matrices-inl.h"
// clang-format on

constexpr int kRegisters = HWY_TARGET <= HWY_AVX3 ? 32 : 16;
constexpr int kGridCellRows = kRegisters / kRegistersPerCellRow;

/// A pair, by its places in the grid's lists.
struct Place {
  uint32_t column;
  uint32_t row;
  auto operator<=>(const Place&) const = default;
};

/// LaneMatrices whose lanes share their columns, and so one profile: [strip][column symbol][word].
template <class Strip>
class ProfiledMatrices {
  using Matrices = LaneMatrices<Strip>;
  using Lane = typename Strip::Ops::Lane;

 public:
  static constexpr int kLanes = Matrices::kLanes;
  static constexpr int kSaturated = sizeof(Lane) == 1 ? UINT8_MAX : kUnknown;
  using Pairs = typename Matrices::Pairs;

  ProfiledMatrices(const Scheme& scheme, Workspace& workspace)
      : scheme_(scheme), workspace_(workspace), matrices_(scheme, workspace) {}

  void set_rows(const Pairs& pairs) {
    matrices_.set_rows(pairs);
    profile_ = workspace_.profile.get<typename Strip::Word>(matrices_.strips() * strip_words());
    for (int s = 0; s < matrices_.strips(); ++s) {
      const auto rows_of = [&](int lane) { return matrices_.rows(s, lane); };
      fill_profile<Strip>(scheme_, rows_of, reinterpret_cast<Lane*>(profile_ + s * strip_words()));
    }
  }

  std::array<int, kLanes> score(const Pairs& pairs, const uint8_t* columns) {
    columns_ = columns;
    return matrices_.score(pairs, *this);
  }

  /// This is the matrices' Source.
  [[nodiscard]] auto strip(int s) const {
    return [profile = profile_ + s * strip_words(), symbols = columns_](ptrdiff_t column) {
      return [words = profile + size_t{symbols[column]} * Strip::kWords](int k) { return words[k]; };
    };
  }

 private:
  [[nodiscard]] size_t strip_words() const { return size_t{Strip::kWords} * scheme_.symbols; }

  const Scheme& scheme_;
  Workspace& workspace_;
  Matrices matrices_;
  typename Strip::Word* profile_ = nullptr;
  const uint8_t* columns_ = nullptr;
};

/// Feeds column sequences to the matrices, with each pair's floor, and hands their scores to the collector.
template <class Matrices>
class GridScorer {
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
    bool has_rows = false;
    bool reachable = false;
    for (size_t column = first; column < last; ++column) {
      const int n = grid_.column_set->length(grid_.columns[column]);
      if (n != pairs_[0].n) reachable = set_length(n);
      if (!reachable || !set_floors(rows, column)) continue;
      if (!std::exchange(has_rows, true)) matrices_.set_rows(pairs_);
      const auto& scores = matrices_.score(pairs_, grid_.column_set->symbols(grid_.columns[column]));
      for (size_t lane = 0; lane < rows.size(); ++lane) {
        if (scores[lane] == Matrices::kSaturated) {
          too_high.push_back({static_cast<uint32_t>(column), rows[lane]});
        } else if (scores[lane] >= pairs_[lane].floor) {
          collector_.offer(rows[lane], column, pairs_[lane], scores[lane], found_);
        }
      }
      if (found_.size() >= kHitsPerDelivery) collector_.take(found_);
    }
    if (!found_.empty()) collector_.take(found_);
  }

 private:
  /// Returns whether the lengths leave any lane a chance. Neighbouring lanes are often of one length.
  bool set_length(int n) {
    bool reachable = false;
    int floor = kUnknown;
    for (size_t lane = 0; lane < kLanes; ++lane) {
      const int m = pairs_[lane].m;
      if (lane == 0 || m != pairs_[lane - 1].m) {
        floor = if_reachable(m, n, collector_.floor(m, n));
        reachable = reachable || floor != kUnknown;
      }
      pairs_[lane].n = n;
      floors_[lane] = floor;
    }
    return reachable;
  }

  /// Returns whether any lane is left with work.
  bool set_floors(std::span<const uint32_t> rows, size_t column) {
    bool wanted = false;
    std::pair<int, float> ranked = {0, 0};
    int ranked_floor = kUnknown;
    for (size_t lane = 0; lane < rows.size(); ++lane) {
      Pair& pair = pairs_[lane];
      pair.floor = collector_.wants(rows[lane], column) ? floors_[lane] : kUnknown;
      if (const float rank = collector_.rank_to_reach(rows[lane], column); rank > -INFINITY) {
        if (std::exchange(ranked, {pair.m, rank}) != std::pair(pair.m, rank)) {
          ranked_floor = if_reachable(pair.m, pair.n, collector_.floor_for_rank(pair, rank));
        }
        pair.floor = greater(pair.floor, ranked_floor);
      }
      wanted |= pair.floor != kUnknown;
    }
    return wanted;
  }

  [[nodiscard]] int if_reachable(int m, int n, int floor) const {
    return can_reach(grid_.scheme, m, n, floor) ? floor : kUnknown;
  }

  const Grid& grid_;
  Collector& collector_;
  Matrices matrices_;
  typename Matrices::Pairs pairs_ = {};
  std::array<int, kLanes> floors_ = {};
  Hits found_;
};

/// Scores some of the task's rows against its columns.
template <class Matrices>
std::vector<Place> score_rows(const GridTask& task, std::span<const uint32_t> rows) {
  constexpr size_t kLanes = Matrices::kLanes;
  GridScorer<Matrices> scorer(task.grid, task.collector);
  std::vector<Place> too_high;
  for (size_t first = 0; first < rows.size() && !task.collector.overflowed(); first += kLanes) {
    scorer.score(rows.subspan(first, lesser(kLanes, rows.size() - first)), task.first_column, task.last_column,
                 too_high);
  }
  return too_high;
}

bool can_slice(const Scheme& scheme) { return scheme.bit_parallel() && scheme.end_to_end(); }

template <template <class, int> class Recurrence>
Kernel score_bits(const GridTask& task, std::span<const uint32_t> rows) {
  using Sliced = Recurrence<SlicedOps, kRegisters * kSlicedStatePercent / 100 / Recurrence<SlicedOps, 1>::kEdgeParts>;
  using Short = Recurrence<BitOps<uint64_t>, 1>;
  using Long = Recurrence<BitOps<uint64_t>, kBitWords>;
  const auto length = [&](uint32_t row) { return task.grid.row_set->length(task.grid.rows[row]); };
  double letters = 0;
  for (const uint32_t row : rows) letters += length(row);
  const bool countable = task.grid.column_set->length(task.grid.columns[task.first_column]) <=
                         SlicedCounter::kMaxWords / Sliced::kEdgeParts;
  if (can_slice(task.grid.scheme) && countable && letters >= kMinSlicedShare * length(rows[0]) * SlicedOps::kLanes) {
    score_rows<SlicedMatrices<Sliced>>(task, rows);
    return kBitLanes;
  }
  (length(rows[0]) <= 2 * Short::kRows ? score_rows<ProfiledMatrices<Short>>
                                       : score_rows<ProfiledMatrices<Long>>)(task, rows);
  return kSharedLanes;
}

/// Most local scores fit in 8 bits. Those that saturate are redone in 16.
void score_local(const GridTask& task, std::span<const uint32_t> rows) {
  using Narrow = ProfiledMatrices<Gotoh<CellOps<int8_t>, kGridCellRows, true>>;
  using Wide = ProfiledMatrices<Gotoh<CellOps<int16_t>, kGridCellRows, true>>;
  const Scheme& scheme = task.grid.scheme;
  if (std::max({scheme.best_score, -scheme.worst_score, scheme.gap_open + scheme.gap_extend}) > INT8_MAX / 2) {
    score_rows<Wide>(task, rows);
    return;
  }
  std::vector<Place> too_high = score_rows<Narrow>(task, rows);
  std::ranges::sort(too_high);

  // Neighbouring columns that saturate with the same rows share a profile.
  std::vector<uint32_t> redo;
  std::vector<uint32_t> next;
  GridTask part = task;
  for (auto place = too_high.begin(); place != too_high.end();) {
    const uint32_t column = place->column;
    next.clear();
    for (; place != too_high.end() && place->column == column; ++place) next.push_back(place->row);
    if (column != part.last_column || next != redo) {
      score_rows<Wide>(part, redo);
      redo.swap(next);
      part.first_column = column;
    }
    part.last_column = column + 1;
  }
  score_rows<Wide>(part, redo);
}

}  // namespace

size_t rows_per_task(const Scheme& scheme) { return can_slice(scheme) ? SlicedOps::kLanes : kRowsPerTask; }

unsigned run_grid(const GridTask& task) {
  std::vector<uint32_t> rows(task.last_row - task.first_row);
  std::iota(rows.begin(), rows.end(), task.first_row);
  switch (task.grid.scheme.mode) {
    case Mode::lcs: return score_bits<Lcs>(task, rows);
    case Mode::edit: return score_bits<Myers>(task, rows);
    case Mode::global: score_rows<ProfiledMatrices<Gotoh<CellOps<int16_t>, kGridCellRows, false>>>(task, rows); break;
    case Mode::local: score_local(task, rows); break;
  }
  return kSharedLanes;
}

}  // namespace pairwave::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pairwave::cpu {

HWY_EXPORT(rows_per_task);
HWY_EXPORT(run_grid);

size_t rows_per_grid_task(const Scheme& scheme) { return HWY_DYNAMIC_DISPATCH(rows_per_task)(scheme); }
unsigned run_grid_task(const GridTask& task) { return HWY_DYNAMIC_DISPATCH(run_grid)(task); }

}  // namespace pairwave::cpu
#endif
