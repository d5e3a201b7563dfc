// Runs a vector full of row sequences against one column sequence after another. For each it works out the pairs'
// floors, has the Matrices score them, and hands the pairs that pass to the collector.

/// A matrix in each of so many lanes, all with the same column sequence. A call does whole matrices, so it can be
/// virtual, and all recurrences with equally many lanes share the code of one GridScorer.
template <int Lanes>
class GridMatrices {
 public:
  static constexpr int kLanes = Lanes;
  using PerLane = std::array<int, Lanes>;
  using Symbols = std::array<const uint8_t*, Lanes>;

  GridMatrices() = default;
  GridMatrices(const GridMatrices&) = delete;
  GridMatrices& operator=(const GridMatrices&) = delete;
  virtual ~GridMatrices() = default;

  /// The score of a pair that needs wider cells.
  [[nodiscard]] virtual int saturated() const { return kUnknown; }
  /// Takes a row sequence for each lane, longest first.
  virtual void set_rows(const Symbols& symbols, const PerLane& lengths) = 0;
  /// Returns each lane's score, which is exact if it reaches the floor. A lane whose floor is kUnknown is idle. Every
  /// other lane must be long enough to reach its floor.
  virtual const PerLane& score(const uint8_t* columns, int n, const PerLane& floors) = 0;
};

template <int Lanes>
class GridScorer {
 public:
  static constexpr size_t kLanes = Lanes;

  GridScorer(const GridTask& task, GridMatrices<Lanes>& matrices, const std::stop_token& stop)
      : grid_(task.grid),
        collector_(task.collector),
        stop_(stop),
        matrices_(matrices),
        saturated_(matrices.saturated()) {}

  /// Scores up to kLanes row sequences against the column sequences [first, last). Pairs that saturate their cells go
  /// to `too_high`.
  void score(std::span<const uint32_t> rows, size_t first, size_t last, std::vector<Place>& too_high) {
    take_rows(rows);
    bool has_rows = false;
    bool reachable = false;
    for (size_t column = first; column < last; ++column) {
      const uint32_t index = grid_.columns[column];
      const int n = grid_.column_set->length(index);
      if (std::exchange(n_, n) != n || column == first) reachable = bound_by_length();
      if (!reachable) continue;
      throw_if_cancelled(stop_);
      if (!set_floors(column)) continue;
      if (!std::exchange(has_rows, true)) matrices_.set_rows(symbols_, lengths_);
      deliver(column, matrices_.score(grid_.column_set->symbols(index), n_, floors_), too_high);
    }
    if (!found_.empty()) collector_.take(found_);
  }

 private:
  using PerLane = std::array<int, kLanes>;

  void take_rows(std::span<const uint32_t> rows) {
    rows_ = rows;
    for (size_t lane = 0; lane < kLanes; ++lane) {
      indices_[lane] = grid_.rows[rows[lesser(lane, rows.size() - 1)]];
      symbols_[lane] = grid_.row_set->symbols(indices_[lane]);
      lengths_[lane] = grid_.row_set->length(indices_[lane]);
    }
    length_floors_.fill(kUnknown);
  }

  /// Sets the floors that follow from the lengths alone, and returns whether any lane can reach its own. Neighbouring
  /// lanes often have the same length, and then share the calculation.
  bool bound_by_length() {
    bool reachable = false;
    int floor = kUnknown;
    for (size_t lane = 0; lane < rows_.size(); ++lane) {
      const int m = lengths_[lane];
      if (lane == 0 || m != lengths_[lane - 1]) {
        floor = if_reachable(m, collector_.floor(m, n_));
        reachable = reachable || floor != kUnknown;
      }
      length_floors_[lane] = floor;
    }
    return reachable;
  }

  /// Sets the floors for one column sequence, making idle the lanes that need not meet it. Returns whether any lane is
  /// left with work.
  bool set_floors(size_t column) {
    const auto [first, count] = collector_.unwanted_rows(column);
    for (size_t lane = 0; lane < kLanes; ++lane) {
      const int floor = length_floors_[lane];
      floors_[lane] = indices_[lane] - first < count ? kUnknown : floor;
    }
    if (collector_.ranks()) raise_floors_to_ranks(column);
    int lowest = kUnknown;
    for (const int floor : floors_) lowest = lesser(lowest, floor);
    return lowest != kUnknown;
  }

  void raise_floors_to_ranks(size_t column) {
    std::pair<int, float> last = {0, 0};
    int floor = kUnknown;
    for (size_t lane = 0; lane < rows_.size(); ++lane) {
      const int m = lengths_[lane];
      const float rank = collector_.rank_to_reach(rows_[lane], column);
      if (rank == -INFINITY) continue;
      if (last != std::pair(m, rank)) floor = if_reachable(m, collector_.floor_for_rank(m, n_, rank));
      last = {m, rank};
      floors_[lane] = greater(floors_[lane], floor);
    }
  }

  [[nodiscard]] int if_reachable(int m, int floor) const {
    return can_reach(grid_.scheme, m, n_, floor) ? floor : kUnknown;
  }

  void deliver(size_t column, const PerLane& scores, std::vector<Place>& too_high) {
    const size_t lanes = rows_.size();
    const uint32_t index = grid_.columns[column];
    const bool swapped = grid_.scheme.swapped;
    const bool keeps_all = collector_.keeps_all();
    found_.resize(found_.size() + lanes);
    Hit* next = found_.data() + found_.size() - lanes;
    // Short pairs that all pass take less time to score than to test one by one.
    const bool all_pass = keeps_all && saturated_ == kUnknown && all_reach_floors(scores);
    if (all_pass) {
      write_all(index, scores, next);
      next += lanes;
    }
    for (size_t lane = 0; lane < lanes && !all_pass; ++lane) {
      const int score = scores[lane];
      if (score == saturated_) {
        too_high.push_back({static_cast<uint32_t>(column), rows_[lane]});
      } else if (score >= floors_[lane] &&
                 (keeps_all || collector_.admit(rows_[lane], column, lengths_[lane], n_, score))) {
        *next++ = swapped ? Hit{index, indices_[lane], score} : Hit{indices_[lane], index, score};
      }
    }
    found_.resize(next - found_.data());
    if (found_.size() >= kHitsPerDelivery) collector_.take(found_);
  }

  [[nodiscard]] bool all_reach_floors(const PerLane& scores) const {
    unsigned below = 0;
    for (size_t lane = 0; lane < kLanes; ++lane) below += scores[lane] < floors_[lane] ? 1 : 0;
    return below == 0;
  }

  void write_all(uint32_t column_index, const PerLane& scores, Hit* hits) const {
    static_assert(sizeof(Hit) == 3 * sizeof(uint32_t));
    const hn::CappedTag<uint32_t, kLanes> tag;
    const auto column = hn::Set(tag, column_index);
    for (size_t lane = 0; lane < kLanes; lane += hn::Lanes(tag)) {
      const auto rows = hn::LoadU(tag, indices_.data() + lane);
      hn::StoreInterleaved3(grid_.scheme.swapped ? column : rows, grid_.scheme.swapped ? rows : column,
                            hn::LoadU(tag, reinterpret_cast<const uint32_t*>(scores.data()) + lane), tag,
                            reinterpret_cast<uint32_t*>(hits + lane));
    }
  }

  const Grid& grid_;
  Collector& collector_;
  const std::stop_token& stop_;
  GridMatrices<Lanes>& matrices_;
  int saturated_;
  std::span<const uint32_t> rows_;
  int n_ = 0;
  std::array<uint32_t, kLanes> indices_ = {};  ///< Spare lanes repeat the last row sequence.
  std::array<const uint8_t*, kLanes> symbols_ = {};
  PerLane lengths_ = {};
  PerLane length_floors_ = {};
  PerLane floors_ = {};
  Hits found_;
};
