// For nearly equal pairs: how far each diagonal gets for each penalty (Ukkonen; Myers; the wavefront algorithm).
//
// A penalty is what an alignment loses against one made only of matches. It never falls along a diagonal, so "cell
// (row, column) has penalty s or less" is one look-up, and the same walk as everywhere else can apply the tie rule.

class FurthestPoints {
 public:
  static bool suits(const Scheme& scheme) {
    return scheme.end_to_end() && scheme.uniform && scheme.literal && !scheme.tokens &&
           scheme.worst_score < scheme.best_score && scheme.best_score + scheme.gap_extend > 0;
  }

  FurthestPoints(const Scheme& scheme, const Pair& pair, Buffer<int>& points)
      : scheme_(scheme),
        pair_(pair),
        mismatch_(2 * (scheme.best_score - scheme.worst_score)),
        open_(2 * scheme.gap_open),
        extend_(2 * scheme.gap_extend + scheme.best_score),
        unit_(std::gcd(std::gcd(mismatch_, open_), extend_)),
        points_(points) {
    mismatch_ /= unit_;
    open_ /= unit_;
    extend_ /= unit_;
  }

  /// The highest penalty at which this beats a band with strips of `strip_rows`, within `bytes` of memory.
  [[nodiscard]] int affordable_penalty(int strip_rows, size_t bytes) const {
    // A penalty s takes s * s / extend points, and rows * (s / extend + strip_rows) cells.
    const double rows =
        static_cast<double>(pair_.m) / (scheme_.bit_parallel() ? kBitCellsPerPoint : kAffineCellsPerPoint);
    const double break_even = (rows + std::sqrt(rows * rows + 4 * rows * strip_rows * extend_)) / 2;
    const double room = std::min<double>(kMaxPoints, static_cast<double>(bytes / (2 * sizeof(int) * layers())));
    return static_cast<int>(std::min({break_even, std::sqrt(room * extend_), room / 8}));
  }

  [[nodiscard]] int64_t penalty(int row, int column, int score) const {
    return (scheme_.best_score * (int64_t{row} + column) - 2 * int64_t{score}) / unit_;
  }
  [[nodiscard]] int unpaired_letters(int penalty) const {
    return greater(0, (penalty / extend_ - std::abs(pair_.m - pair_.n)) / 2);
  }

  /// The pair's score, if its penalty is at most `limit`.
  std::optional<int> score(int limit) {
    points_.clear();
    waves_.clear();
    if (std::abs(pair_.n - pair_.m) > limit / extend_) return std::nullopt;
    for (int s = 0; s <= limit; ++s) {
      add_wave(s);
      if (reaches(kBest, s, pair_.m, pair_.n)) {
        return static_cast<int>((scheme_.best_score * (int64_t{pair_.m} + pair_.n) - int64_t{s} * unit_) / 2);
      }
    }
    return std::nullopt;
  }

  Moves operator()(int row, int column, bool equal, int score) const {
    if (equal && open_ == 0) return {.diagonal = true};
    const auto s = static_cast<int>(penalty(row, column, score));
    const bool stay = !reaches(kBest, s, row, column);
    return {equal || reaches(kBest, s - mismatch_, row - 1, column - 1),
            open_ == 0 ? reaches(kBest, s - extend_, row - 1, column) : reaches(kDown, s, row, column), stay, stay};
  }

 private:
  enum Layer : uint8_t { kBest, kDown, kAcross };
  static constexpr int kNone = INT32_MIN / 2;

  /// The furthest row on the diagonals [low, high], for each layer.
  struct Wave {
    size_t start;
    int low;
    int high;
  };

  [[nodiscard]] int layers() const { return open_ == 0 ? 1 : 3; }

  /// Indexed by diagonal - low.
  [[nodiscard]] int* rows(const Wave& wave, Layer layer) const {
    return points_.data() + wave.start + static_cast<size_t>(layer) * (wave.high - wave.low + 1);
  }

  [[nodiscard]] bool reaches(Layer layer, int s, int row, int column) const {
    if (s < 0) return false;
    const Wave& wave = waves_[s];
    const int diagonal = column - row;
    return diagonal >= wave.low && diagonal <= wave.high && rows(wave, layer)[diagonal - wave.low] >= row;
  }

  /// Lets each diagonal d of the newest wave reach `down` rows past diagonal d + `from` of wave s.
  void relax(Layer layer, int s, Layer source_layer, int from, int down) {
    if (s < 0) return;
    const Wave& wave = waves_.back();
    const Wave& source = waves_[s];
    const int low = greater(wave.low, source.low - from);
    const int count = lesser(wave.high, source.high - from) - low + 1;
    int* HWY_RESTRICT out = rows(wave, layer) + (low - wave.low);
    const int* HWY_RESTRICT in = rows(source, source_layer) + (low + from - source.low);
    for (int k = 0; k < count; ++k) out[k] = greater(out[k], in[k] + down);
  }

  void add_wave(int s) {
    const int spread = greater(0, s - open_) / extend_;
    const Wave wave = {points_.size(), -lesser(spread, pair_.m), lesser(spread, pair_.n)};
    const size_t count = static_cast<size_t>(layers()) * (wave.high - wave.low + 1);
    waves_.push_back(wave);
    points_.resize(wave.start + count);
    std::fill_n(rows(wave, kBest), count, kNone);

    const Layer down = open_ == 0 ? kBest : kDown;
    const Layer across = open_ == 0 ? kBest : kAcross;
    relax(down, s - open_ - extend_, kBest, 1, 1);
    relax(across, s - open_ - extend_, kBest, -1, 0);
    if (open_ > 0) {
      relax(kDown, s - extend_, kDown, 1, 1);
      relax(kAcross, s - extend_, kAcross, -1, 0);
      relax(kBest, s, kDown, 0, 0);
      relax(kBest, s, kAcross, 0, 0);
    }
    relax(kBest, s - mismatch_, kBest, 0, 1);
    if (mismatch_ > 1) relax(kBest, s - 1, kBest, 0, 0);
    if (s == 0) *rows(wave, kBest) = 0;

    int* best = rows(wave, kBest);
    const Pair pair = pair_;
    for (int diagonal = wave.low; diagonal <= wave.high; ++diagonal, ++best) {
      if (*best >= 0) *best = slide(pair, diagonal, *best);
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
  int mismatch_;
  int open_;
  int extend_;
  int unit_;
  Buffer<int>& points_;
  std::vector<Wave> waves_;
};
