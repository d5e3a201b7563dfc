// Hamming distance on vectors, with a letter in each byte. The lanes hold one of three things: short column sequences
// of a grid, neighbouring places of one pair, or neighbouring letters of one pair.
#include "kernels/cpu/hamming_kernels.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "kernels/cpu/tuning.hpp"
#include "kernels/recurrence/hamming.hpp"
#include "kernels/support/words.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/hamming_kernels.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pairwave::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using hamming::Equality;
using hamming::most_unequal;
using hamming::WordRule;

using Tag = hn::CappedTag<uint8_t, 64>;
using Bytes = hn::Vec<Tag>;
constexpr Tag kTag;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(kTag));
/// The entries of a table that one instruction can look up in.
constexpr int kTableSize = 16;
/// The most letters that a lane can count.
constexpr int kMaxCount = UINT8_MAX;
/// A long pair is tested against its floor after this many letters.
constexpr int kLettersPerTest = 32 * kLanes;
/// Vectors of column sequences that share each letter of the row sequence.
constexpr int kVectorsPerBlock = 4;
constexpr int kBlockLanes = kVectorsPerBlock * kLanes;

// A rule says which lanes hold equal letters, with all bits set in those. Adding that to a count subtracts one.

struct LiteralRule : WordRule<Equality::literal> {
  static constexpr bool kHasVectors = true;

  explicit LiteralRule(const Scheme& scheme) : WordRule(scheme.equal) {}

  static Bytes equal(Bytes rows, Bytes columns) { return hn::VecFromMask(kTag, rows == columns); }
  /// For one row letter in all lanes.
  static Bytes prepare(uint8_t row) { return hn::Set(kTag, row); }
  static Bytes equal_to_prepared(Bytes row, Bytes columns) { return equal(row, columns); }
};

/// For up to kTableSize symbols.
class TableRule : public WordRule<Equality::table> {
 public:
  static constexpr bool kHasVectors = true;

  explicit TableRule(const Scheme& scheme) : WordRule(scheme.equal) {
    for (int a = 0; a < kTableSize; ++a) {
      for (int b = 0; b < kTableSize; ++b) equal_[a][b] = (scheme.equal[a] >> b & 1) != 0 ? UINT8_MAX : 0;
      for (int half = 0; half < 2; ++half) {
        sets_[half][a] = static_cast<uint8_t>(scheme.equal[a] >> 8 * half);
        bits_[half][a] = static_cast<uint8_t>(1U << a >> 8 * half);
      }
    }
  }

  /// Tests the column letter's bit in the row letter's set of equals. A set takes two bytes.
  [[nodiscard]] Bytes equal(Bytes rows, Bytes columns) const {
    const Bytes low = hn::TableLookupBytes(load(sets_[0]), rows) & hn::TableLookupBytes(load(bits_[0]), columns);
    const Bytes high = hn::TableLookupBytes(load(sets_[1]), rows) & hn::TableLookupBytes(load(bits_[1]), columns);
    return hn::VecFromMask(kTag, hn::Not((low | high) == hn::Zero(kTag)));
  }
  [[nodiscard]] Bytes prepare(uint8_t row) const { return load(equal_[row]); }
  static Bytes equal_to_prepared(Bytes row, Bytes columns) { return hn::TableLookupBytes(row, columns); }

 private:
  static Bytes load(const uint8_t* table) { return hn::LoadDup128(kTag, table); }

  alignas(kTableSize) uint8_t equal_[kTableSize][kTableSize];
  alignas(kTableSize) uint8_t sets_[2][kTableSize];
  alignas(kTableSize) uint8_t bits_[2][kTableSize];
};

/// For what does not fit byte lanes: tokens, large tables, and processors without vectors.
template <Equality Kind>
struct WordsOnly : WordRule<Kind> {
  static constexpr bool kHasVectors = false;

  explicit WordsOnly(const Scheme& scheme) : WordRule<Kind>(scheme.equal) {}
};

template <class Run>
unsigned with_rule(const Scheme& scheme, Run run) {
  if (scheme.tokens) return run(WordsOnly<Equality::tokens>(scheme));
#if HWY_TARGET == HWY_SCALAR
  if (scheme.literal) return run(WordsOnly<Equality::literal>(scheme));
#else
  if (scheme.literal) return run(LiteralRule(scheme));
  if (scheme.symbols <= kTableSize) return run(TableRule(scheme));
#endif
  return run(WordsOnly<Equality::table>(scheme));
}

/// A bit for each lane whose count is at most its bound.
template <class V>
uint64_t lanes_within(V counts, V bounds) {
  uint64_t bits = 0;
  hn::StoreMaskBits(kTag, hn::Min(counts, bounds) == counts, reinterpret_cast<uint8_t*>(&bits));
  return bits;
}

template <class V>
int sum_of_lanes(V counts) {
  const auto sums = hn::SumsOf8(counts);
  return static_cast<int>(hn::GetLane(hn::SumOfLanes(hn::DFromV<decltype(sums)>(), sums)));
}

/// Places pairs one at a time.
template <class Rule>
class Placer {
 public:
  Placer(const Rule& rule, const std::stop_token& stop) : rule_(rule), stop_(stop) {}

  [[nodiscard]] unsigned kernels() const { return kernels_; }

  Placement place(const Pair& pair) {
    const int places = pair.n - pair.m + 1;
    int most = most_unequal(pair.m, pair.floor);
    if constexpr (Rule::kHasVectors) {
      if (places >= kLanes && pair.m <= kMaxCount) return place_in_lanes(pair, places, most);
    }
    kernels_ |= kHammingVectors;
    Placement best;
    for (int place = 0; place < places && most >= 0; ++place) {
      if (place % kPlacesPerStopCheck == kPlacesPerStopCheck - 1) throw_if_cancelled(stop_);
      const int unequal = count(pair.rows, pair.columns + size_t{Rule::kSymbolBytes} * place, pair.m, most);
      if (unequal > most) continue;
      best = {-unequal, place};
      most = unequal - 1;  // A later place must be strictly better.
    }
    return best;
  }

 private:
  static constexpr int kPlacesPerStopCheck = 16;

  Placement place_in_lanes(const Pair& pair, int places, int most) {
    kernels_ |= kHammingPlaces;
    Placement best;
    for (int64_t next = 0; next < places && most >= 0; next += kLanes) {
      // The last vector overlaps the one before it, so that it reads nothing beyond the sequence.
      const auto first = static_cast<int>(lesser<int64_t>(next, places - kLanes));
      Bytes counts = hn::Set(kTag, static_cast<uint8_t>(pair.m));
      for (int k = 0; k < pair.m; ++k) {
        counts += Rule::equal_to_prepared(rule_.prepare(pair.rows[k]), hn::LoadU(kTag, pair.columns + first + k));
      }
      if (lanes_within(counts, hn::Set(kTag, static_cast<uint8_t>(most))) == 0) continue;
      std::array<uint8_t, kLanes> each;
      hn::StoreU(counts, kTag, each.data());
      const auto fewest = std::ranges::min_element(each);
      best = {-*fewest, first + static_cast<int>(fewest - each.begin())};
      most = *fewest - 1;
    }
    return best;
  }

  /// The unequal letters. Once there are more than `most`, it may stop counting.
  int count(const uint8_t* rows, const uint8_t* columns, int length, int most) const {
    int unequal = 0;
    int done = 0;
    if constexpr (Rule::kHasVectors) {
      while (length - done >= kLanes) {
        const int letters = lesser(length - done, kLettersPerTest) / kLanes * kLanes;
        Bytes equal = hn::Zero(kTag);
#pragma GCC unroll 4
        for (int k = 0; k < letters; k += kLanes) {
          equal -= rule_.equal(hn::LoadU(kTag, rows + done + k), hn::LoadU(kTag, columns + done + k));
        }
        unequal += letters - sum_of_lanes(equal);
        done += letters;
        if (unequal > most) return unequal;
      }
    }
    // A SequenceSet has spare bytes after its last sequence, so a whole word can be read from any letter on.
    const int64_t bytes = int64_t{length} * Rule::kSymbolBytes;
    int64_t at = done;
    for (; at + kLettersPerWord <= bytes; at += kLettersPerWord) {
      unequal += Rule::count(rule_.unequal(word_at(rows + at), word_at(columns + at)));
      if (length > kMaxCount && unequal > most) return unequal;
    }
    if (at == bytes) return unequal;
    return unequal +
           Rule::count(rule_.unequal(word_at(rows + at), word_at(columns + at), static_cast<int>(bytes - at)));
  }

  const Rule& rule_;
  const std::stop_token& stop_;
  unsigned kernels_ = 0;
};

/// Scores one task of a grid. Here `row` and `column` are places in the grid's lists.
template <class Rule>
class GridScorer {
 public:
  GridScorer(const Rule& rule, const Grid& grid, const HammingTask& task, Collector& collector,
             const std::stop_token& stop)
      : rule_(rule),
        grid_(grid),
        task_(task),
        collector_(collector),
        stop_(stop),
        columns_(task.last_column - task.first_column),
        n_(grid.column_set->length(grid.columns[task.first_column])) {}

  unsigned score() {
    if constexpr (Rule::kHasVectors) {
      if (n_ <= kMaxCount && columns_ >= kFewestHammingLanes) {
        transpose();
        for_each_row([&](size_t row) { score_in_lanes(row); });
        return kHammingLanes;
      }
    }
    Placer<Rule> placer(rule_, stop_);
    for_each_row([&](size_t row) { score_one_by_one(row, placer); });
    return placer.kernels();
  }

 private:
  /// kBlockLanes column sequences: the range of their indices, and how many unequal letters each can afford.
  struct Block {
    uint32_t lowest = UINT32_MAX;
    uint32_t highest = 0;
    std::array<uint8_t, kBlockLanes> most = {};
  };

  template <class ScoreRow>
  void for_each_row(ScoreRow score_row) {
    for (size_t row = task_.first_row; row < task_.last_row && !collector_.overflowed(); ++row) {
      throw_if_cancelled(stop_);
      if (const int m = grid_.row_set->length(grid_.rows[row]); m != m_) set_row_length(m, row);
      if (floor_ <= 0) score_row(row);
      if (found_.size() >= kHitsPerDelivery) collector_.take(found_);
    }
    collector_.take(found_);
  }

  void set_row_length(int m, size_t row) {
    m_ = m;
    floor_ = collector_.floor(m_, n_);
    last_rank_ = -INFINITY;
    rank_floor_ = floor_;
    if (blocks_.empty()) return;
    for (size_t column = task_.first_column; column < task_.last_column; ++column) {
      set_bound(column, grid_.scheme.swapped ? floor(row, column) : floor_);
    }
  }

  /// The pair's floor, from the thresholds and from its query's best hits so far.
  int floor(size_t row, size_t column) {
    if (!collector_.ranks()) return floor_;
    if (const float rank = collector_.rank_to_reach(row, column); rank != last_rank_) {
      last_rank_ = rank;
      rank_floor_ = greater(floor_, collector_.floor_for_rank(m_, n_, rank));
    }
    return rank_floor_;
  }

  [[nodiscard]] uint8_t bound_of(int floor) const { return static_cast<uint8_t>(greater(0, most_unequal(m_, floor))); }

  void set_bound(size_t column, int floor) {
    const size_t lane = column - task_.first_column;
    blocks_[lane / kBlockLanes].most[lane % kBlockLanes] = bound_of(floor);
  }

  [[nodiscard]] Hit hit_of(uint32_t row_index, uint32_t column_index, int score) const {
    return grid_.scheme.swapped ? Hit{column_index, row_index, score} : Hit{row_index, column_index, score};
  }

  [[nodiscard]] bool wanted(uint32_t row_index, uint32_t column_index) const {
    const Hit hit = hit_of(row_index, column_index, 0);
    return in_shape(grid_.shape, hit.query, hit.target);
  }

  void offer(size_t row, size_t column, int score) {
    if (!collector_.admit(row, column, m_, n_, score)) return;
    found_.push_back(hit_of(grid_.rows[row], grid_.columns[column], score));
  }

  void score_one_by_one(size_t row, Placer<Rule>& placer) {
    const uint8_t* letters = grid_.row_set->symbols(grid_.rows[row]);
    for (size_t column = task_.first_column; column < task_.last_column; ++column) {
      if (!wanted(grid_.rows[row], grid_.columns[column])) continue;
      const Pair pair = {letters, grid_.column_set->symbols(grid_.columns[column]), m_, n_, floor(row, column)};
      offer(row, column, placer.place(pair).score);
    }
  }

  /// Lays out each block's first letters, then its second letters, and so on.
  void transpose() {
    blocks_.resize(divide_up<size_t>(columns_, kBlockLanes));
    letters_.assign(blocks_.size() * kBlockLanes * n_, 0);
    const int length = n_;
    for (size_t lane = 0; lane < columns_; ++lane) {
      const uint32_t index = grid_.columns[task_.first_column + lane];
      Block& block = blocks_[lane / kBlockLanes];
      block.lowest = lesser(block.lowest, index);
      block.highest = greater(block.highest, index);
      const uint8_t* from = grid_.column_set->symbols(index);
      uint8_t* to = letters_.data() + lane / kBlockLanes * kBlockLanes * length + lane % kBlockLanes;
      for (ptrdiff_t k = 0; k < length; ++k) to[k * kBlockLanes] = from[k];
    }
  }

  void score_in_lanes(size_t row) {
    const uint32_t index = grid_.rows[row];
    const uint8_t* letters = grid_.row_set->symbols(index);
    for (size_t b = 0; b < blocks_.size(); ++b) {
      const Block& block = blocks_[b];
      if (!wanted(index, block.lowest) && !wanted(index, block.highest)) continue;
      // The best hits so far bound a row if it is the query, and otherwise each lane.
      const Bytes row_bound = hn::Set(kTag, bound_of(grid_.scheme.swapped ? floor_ : floor(row, task_.first_column)));
      const std::array<Bytes, kVectorsPerBlock> counts = count_block(letters, letters_.data() + b * kBlockLanes * n_);
      PAIRWAVE_UNROLL
      for (size_t v = 0; v < kVectorsPerBlock; ++v) {
        const uint64_t lanes = lanes_within(counts[v], hn::Min(row_bound, hn::LoadU(kTag, &block.most[v * kLanes])));
        if (lanes != 0) offer_lanes(row, task_.first_column + b * kBlockLanes + v * kLanes, lanes, counts[v]);
      }
    }
  }

  /// For each lane of a block, the unequal letters in the row sequence's best place.
  HWY_INLINE std::array<Bytes, kVectorsPerBlock> count_block(const uint8_t* rows, const uint8_t* block) const {
    std::array<Bytes, kVectorsPerBlock> fewest;
    fewest.fill(hn::Set(kTag, kMaxCount));
    for (int place = 0; place <= n_ - m_; ++place, block += kBlockLanes) {
      std::array<Bytes, kVectorsPerBlock> counts;
      counts.fill(hn::Set(kTag, static_cast<uint8_t>(m_)));
      for (ptrdiff_t k = 0; k < m_; ++k) {
        const Bytes row = rule_.prepare(rows[k]);
        PAIRWAVE_UNROLL
        for (ptrdiff_t v = 0; v < kVectorsPerBlock; ++v) {
          counts[v] += Rule::equal_to_prepared(row, hn::LoadU(kTag, block + k * kBlockLanes + v * kLanes));
        }
      }
      PAIRWAVE_UNROLL
      for (int v = 0; v < kVectorsPerBlock; ++v) fewest[v] = hn::Min(fewest[v], counts[v]);
    }
    return fewest;
  }

  void offer_lanes(size_t row, size_t first_column, uint64_t lanes, Bytes counts) {
    std::array<uint8_t, kLanes> each;
    hn::StoreU(counts, kTag, each.data());
    for (; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      const size_t column = first_column + lane;
      if (column >= task_.last_column) return;
      if (!wanted(grid_.rows[row], grid_.columns[column])) continue;
      if (-each[lane] >= floor(row, column)) offer(row, column, -each[lane]);
      if (grid_.scheme.swapped && collector_.ranks()) set_bound(column, floor(row, column));
    }
  }

  const Rule& rule_;
  const Grid& grid_;
  const HammingTask& task_;
  Collector& collector_;
  const std::stop_token& stop_;
  size_t columns_;
  int n_;
  int m_ = 0;
  int floor_ = kRejected;  ///< What the thresholds ask of a pair of m_ and n_ letters.
  float last_rank_ = -INFINITY;
  int rank_floor_ = kRejected;  ///< The floor for last_rank_, which is slow to compute.
  std::vector<Block> blocks_;
  Buffer<uint8_t> letters_;
  Hits found_;
};

}  // namespace

unsigned score_grid(const Grid& grid, const HammingTask& task, Collector& collector, const std::stop_token& stop) {
  return with_rule(grid.scheme,
                   [&](const auto& rule) { return GridScorer(rule, grid, task, collector, stop).score(); });
}

unsigned place_pairs(const Scheme& scheme, std::span<const Pair> pairs, std::span<Placement> placements,
                     const std::stop_token& stop) {
  return with_rule(scheme, [&](const auto& rule) {
    Placer placer(rule, stop);
    for (size_t k = 0; k < pairs.size(); ++k) placements[k] = placer.place(pairs[k]);
    return placer.kernels();
  });
}

}  // namespace pairwave::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pairwave::cpu {

HWY_EXPORT(score_grid);
HWY_EXPORT(place_pairs);

unsigned score_hamming_grid(const Grid& grid, const HammingTask& task, Collector& collector,
                            const std::stop_token& stop) {
  return HWY_DYNAMIC_DISPATCH(score_grid)(grid, task, collector, stop);
}

unsigned place_hamming_pairs(const Scheme& scheme, std::span<const Pair> pairs, std::span<Placement> placements,
                             const std::stop_token& stop) {
  return HWY_DYNAMIC_DISPATCH(place_pairs)(scheme, pairs, placements, stop);
}

}  // namespace pairwave::cpu
#endif
