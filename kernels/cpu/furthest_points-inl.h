// Aligns nearly equal pairs by diagonal transition (Ukkonen; Myers; the wavefront algorithm, WFA). The work grows with
// the square of the difference between the sequences, and not with the size of the matrix.
//
// Scores are first turned into penalties: what an alignment loses against one made only of matches. For each penalty s
// in turn, a wave holds the furthest row that each diagonal can reach with s. With affine gaps a wave has three layers,
// for Gotoh's H (kBest), F (kDown) and E (kAcross).
//
// The penalty never falls along a diagonal, so one look-up tells whether a cell has penalty s or less. That is enough
// to give a cell's Moves. The usual Walk can therefore do the traceback, and ties resolve as in every other kernel.

class FurthestPoints {
 public:
  static bool suits(const Scheme& scheme) {
    return scheme.end_to_end() && scheme.uniform && scheme.literal && !scheme.tokens &&
           scheme.worst_score < scheme.best_score && scheme.best_score + scheme.gap_extend > 0 &&
           margin_for(scheme) <= kMaxMargin;
  }

  /// Unless it `traces`, it keeps only the few waves that the next one needs, which stay in the cache.
  FurthestPoints(const Scheme& scheme, const Pair& pair, bool traces, Workspace& workspace)
      : scheme_(scheme),
        pair_(pair),
        traces_(traces),
        mismatch_(2 * (scheme.best_score - scheme.worst_score)),
        open_(2 * scheme.gap_open),
        extend_(2 * scheme.gap_extend + scheme.best_score),
        unit_(std::gcd(std::gcd(mismatch_, open_), extend_)),
        margin_(margin_for(scheme)),
        workspace_(workspace) {
    mismatch_ /= unit_;
    open_ /= unit_;
    extend_ /= unit_;
  }

  /// Moves on to another pair, and keeps the memory.
  void set_pair(const Pair& pair) { pair_ = pair; }

  /// The highest penalty up to which this method is faster than a band with strips of `strip_rows`, and also fits in
  /// `bytes` of memory.
  [[nodiscard]] int affordable_penalty(int strip_rows, size_t bytes) const {
    // A penalty s takes s * s / extend points, and rows * (s / extend + strip_rows) cells.
    const double rows =
        static_cast<double>(pair_.m) / (scheme_.bit_parallel() ? kBitCellsPerPoint : kAffineCellsPerPoint);
    const double break_even = (rows + std::sqrt(rows * rows + 4 * rows * strip_rows * extend_)) / 2;
    const double room = std::min<double>(kMaxPoints, static_cast<double>(bytes) / (2.0 * sizeof(int) * layers()));
    return static_cast<int>(std::min({break_even, std::sqrt(room * extend_), room / (2 * kMaxMargin)}));
  }

  [[nodiscard]] int64_t penalty(int row, int column, int score) const {
    return (scheme_.best_score * (int64_t{row} + column) - 2 * int64_t{score}) / unit_;
  }
  [[nodiscard]] int unpaired_letters(int penalty) const {
    return greater(0, (penalty / extend_ - std::abs(pair_.m - pair_.n)) / 2);
  }

  /// The penalty of the plainest alignment: along the main diagonal, and then one gap. No optimal one has more.
  [[nodiscard]] int gapless_penalty() const {
    const hn::CappedTag<uint8_t, 32> tag;
    const auto lanes = static_cast<int>(hn::Lanes(tag));
    const int length = lesser(pair_.m, pair_.n);
    const auto unequal = [&](int at) { return hn::LoadU(tag, pair_.rows + at) != hn::LoadU(tag, pair_.columns + at); };
    size_t mismatches = 0;
    int at = 0;
    for (; at + lanes <= length; at += lanes) mismatches += hn::CountTrue(tag, unequal(at));
    if (at > 0) {
      // The last vector overlaps the one before it.
      mismatches += hn::CountTrue(tag, hn::AndNot(hn::FirstN(tag, at + lanes - length), unequal(length - lanes)));
    } else {
      for (; at < length; ++at) mismatches += pair_.rows[at] != pair_.columns[at] ? 1 : 0;
    }
    const int gap = std::abs(pair_.m - pair_.n);
    return static_cast<int>(mismatches) * lesser(mismatch_, 2 * (open_ + extend_)) + (gap > 0 ? open_ : 0) +
           gap * extend_;
  }
  [[nodiscard]] int score_for(int penalty) const {
    return static_cast<int>((scheme_.best_score * (int64_t{pair_.m} + pair_.n) - int64_t{penalty} * unit_) / 2);
  }

  /// The pair's score, if its penalty is at most `limit`.
  std::optional<int> score(int limit) {
    if (std::abs(pair_.n - pair_.m) > limit / extend_) return std::nullopt;
    // The most that one wave takes, with the margin before it and the part of a vector that is stored past its end.
    const size_t wave_size = layers() * (size_t{2} + limit / extend_ + margin_) + margin_ + Points::kLanes;
    const size_t kept = 1 + (traces_ ? limit : lesser(limit, greater(mismatch_, open_ + extend_) + 2));
    nowhere_ = std::fill_n(workspace_.points.get<int>(kept * wave_size + 2 * margin_ + 1), margin_, kNone);
    int* const first = free_ = std::fill_n(nowhere_, margin_ + 1, kNone);
    waves_.clear();
    for (int s = 0; s <= limit; ++s) {
      throw_if_cancelled(workspace_.stop);
      if (free_ > first + (kept - 1) * wave_size) free_ = first;
      add_wave(s, limit);
      if (reaches(kBest, s, pair_.m, pair_.n)) return score_for(s);
    }
    return std::nullopt;
  }

  Moves operator()(int row, int column, bool equal, int score) const {
    const auto s = static_cast<int>(penalty(row, column, score));
    const bool stay = !reaches(kBest, s, row, column);
    return {equal || reaches(kBest, s - mismatch_, row - 1, column - 1),
            open_ == 0 ? reaches(kBest, s - extend_, row - 1, column) : reaches(kDown, s, row, column), stay, stay};
  }

 private:
  using Points = Vectors<int32_t>;
  enum Layer : uint8_t { kBest, kDown, kAcross };

  /// Stands for no point. Waves are padded with it as far as later ones look, so that no look-up needs a test.
  static constexpr int kNone = INT32_MIN / 2;
  static constexpr int kMaxMargin = 64;

  /// For each layer, the furthest row on the diagonals [low, high], indexed by diagonal.
  struct Wave {
    std::array<int*, 3> rows;
    int low;
    int high;
  };

  static int margin_for(const Scheme& scheme) {
    const int extend = 2 * scheme.gap_extend + scheme.best_score;
    return greater(2 * (scheme.best_score - scheme.worst_score), 2 * scheme.gap_open + extend) / extend + 3;
  }

  [[nodiscard]] int layers() const { return open_ == 0 ? 1 : 3; }
  [[nodiscard]] const int* rows(Layer layer, int s) const { return s < 0 ? nowhere_ : waves_[s].rows[layer]; }

  [[nodiscard]] bool reaches(Layer layer, int s, int row, int column) const {
    const int diagonal = column - row;
    return s >= 0 && diagonal >= waves_[s].low && diagonal <= waves_[s].high && rows(layer, s)[diagonal] >= row;
  }

  void add_wave(int s, int limit) {
    // A wave covers only the diagonals that a gap from the origin can reach with penalty s, and from which a gap to the
    // last cell stays within the limit.
    const int spread = greater(0, s - open_) / extend_;
    const auto reachable = [&](int diagonal) {
      return clamped(diagonal, -lesser(spread, pair_.m), lesser(spread, pair_.n));
    };
    const int spare = (limit - s) / extend_;
    Wave& wave =
        waves_.emplace_back(Wave{{}, reachable(pair_.n - pair_.m - spare), reachable(pair_.n - pair_.m + spare)});
    const auto add_layer = [&](Layer layer, auto row_at) __attribute__((always_inline)) {
      int* out = wave.rows[layer] = free_ - wave.low;
      for (int d = wave.low; d <= wave.high; d += Points::kLanes) hn::StoreU(row_at(d), Points::Tag(), out + d);
      for (int k = 1; k <= margin_; k += Points::kLanes)
        hn::StoreU(Points::all(kNone), Points::Tag(), out + wave.high + k);
      free_ = out + wave.high + 1 + margin_;
    };
    const auto at = [](const int* points) __attribute__((always_inline)) { return hn::LoadU(Points::Tag(), points); };
    const auto one = Points::all(1);

    const int* opened = rows(kBest, s - open_ - extend_);
    if (open_ > 0) {
      const int* down = rows(kDown, s - extend_);
      const int* across = rows(kAcross, s - extend_);
      add_layer(kDown, [&](int d) { return hn::Max(at(opened + d + 1), at(down + d + 1)) + one; });
      add_layer(kAcross, [&](int d) { return hn::Max(at(opened + d - 1), at(across + d - 1)); });
    }
    const int* mismatched = rows(kBest, s - mismatch_);
    const int* cheaper = rows(kBest, s - 1);
    add_layer(kBest, [&](int d) {
      const auto gap = open_ > 0 ? hn::Max(at(wave.rows[kDown] + d), at(wave.rows[kAcross] + d))
                                 : hn::Max(at(opened + d + 1) + one, at(opened + d - 1));
      return hn::Max(hn::Max(at(mismatched + d) + one, at(cheaper + d)), gap);
    });
    int* best = wave.rows[kBest];
    if (s == 0) best[0] = 0;
    const Pair pair = pair_;
    for (int d = wave.low, high = wave.high; d <= high; d += Points::kLanes) {
      const auto gained =
          hn::And(at(best + d) > hn::Max(at(cheaper + d), Points::all(-1)), hn::FirstN(Points::Tag(), high + 1 - d));
      uint64_t lanes = 0;
      hn::StoreMaskBits(Points::Tag(), gained, reinterpret_cast<uint8_t*>(&lanes));
      for (; lanes != 0; lanes &= lanes - 1) {
        const int diagonal = d + std::countr_zero(lanes);
        best[diagonal] = slide(pair, diagonal, best[diagonal]);
      }
    }
  }

  /// Follows equal letters, eight at a time, up to the matrix's edge. A set has spare bytes after every sequence.
  PAIRWAVE_STEP static int slide(const Pair& pair, int diagonal, int row) {
    const int end = lesser(pair.m, pair.n - diagonal);
    for (; row < end; row += 8) {
      uint64_t a = 0;
      uint64_t b = 0;
      std::memcpy(&a, pair.rows + row, 8);
      std::memcpy(&b, pair.columns + row + diagonal, 8);
      if (a != b) return lesser(end, row + std::countr_zero(a ^ b) / 8);
    }
    return end;
  }

  const Scheme& scheme_;
  Pair pair_;
  bool traces_;
  int mismatch_;
  int open_;
  int extend_;
  int unit_;
  int margin_;
  Workspace& workspace_;
  int* nowhere_ = nullptr;  ///< The wave of every negative penalty.
  int* free_ = nullptr;
  std::vector<Wave> waves_;
};
