// Aligns nearly equal pairs by diagonal transition (Ukkonen; Myers; the wavefront algorithm, WFA). The work grows with
// the square of the difference between the sequences, and not with the size of the matrix.
//
// Scores are first turned into penalties: what an alignment loses against one made only of matches. For each penalty s
// in turn, a wave holds the furthest row that each diagonal can reach with s. With affine gaps a wave has a layer for
// Gotoh's H (kBest), and for the F (down) and E (across) of each gap cost. A letter in a free overhang loses its half
// of a match, so a free start adds a point on the border to later waves, and a free end adds to the final penalty.
//
// The penalty never falls along a diagonal, so one look-up tells whether a cell has penalty s or less. That is enough
// to give a cell's Moves. The usual Walk can therefore do the traceback, and ties resolve as in every other kernel.

class FurthestPoints {
 public:
  /// The band that would fill the matrix otherwise.
  enum class Rival : uint8_t { lone_pair, pairs_in_lanes };

  static bool suits(const Scheme& scheme) {
    if (scheme.local() || !scheme.uniform || scheme.worst_score >= scheme.best_score) return false;
    // Without a reward for matches, overhangs on both sides would put every diagonal in the first wave.
    if (scheme.best_score == 0 && (scheme.gap_extend == 0 || scheme.free_query.any())) return false;
    return Penalties(scheme).margin <= kMaxMargin;
  }

  FurthestPoints(const Scheme& scheme, const Pair& pair, Workspace& workspace)
      : scheme_(scheme), pair_(pair), costs_(scheme), workspace_(workspace) {}

  /// Moves on to another pair, and keeps the memory.
  void set_pair(const Pair& pair) { pair_ = pair; }

  /// The highest penalty up to which this method is faster than a band with strips of `strip_rows`, and also fits in
  /// `bytes` of memory, with all its waves if it `traces`.
  [[nodiscard]] int affordable_penalty(Rival rival, int strip_rows, size_t bytes, bool traces = false) const {
    // A penalty s takes s waves with s * s / slope points in all, or rows * (s / slope + strip_rows) cells.
    const int bit_cells = rival == Rival::lone_pair ? kLoneBitCellsPerPoint : kBitCellsPerPoint;
    const double rows = static_cast<double>(pair_.m) / (scheme_.unit_costs() ? bit_cells : kAffineCellsPerPoint);
    const double linear = rows - kPointsPerWave * costs_.slope;
    const double break_even = (linear + std::sqrt(linear * linear + 4 * rows * strip_rows * costs_.slope)) / 2;
    const auto room = static_cast<double>(points_in(bytes));
    const double padding = 2 * kMaxMargin + free_diagonals();
    if (traces) return static_cast<int>(std::min({break_even, std::sqrt(room * costs_.slope), room / padding}));
    if (padding * costs_.memory >= room) return 0;
    return static_cast<int>(
        std::min({break_even, std::sqrt(kScoredPointsPerKept * room * costs_.slope), room / costs_.memory}));
  }

  [[nodiscard]] int64_t penalty(int row, int column, int score) const {
    return (scheme_.best_score * (int64_t{row} + column) - 2 * int64_t{score}) / costs_.unit;
  }
  [[nodiscard]] int unpaired_letters(int penalty) const {
    return greater(0, (penalty / costs_.slope - std::abs(pair_.m - pair_.n)) / 2);
  }

  /// The penalty of the plainest alignment: along the main diagonal, and then one gap. No optimal one has more. It is
  /// only for letters that equal themselves alone.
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
    const int letters = std::abs(pair_.m - pair_.n);
    const Gap gap = costs_.gap;
    return static_cast<int>(mismatches) * lesser(costs_.mismatch, 2 * (gap.open + gap.extend)) +
           (letters > 0 ? gap.open : 0) + letters * gap.extend;
  }
  /// Whether an alignment might have a lower penalty than the gapless one.
  [[nodiscard]] bool may_beat(int gapless) const {
    if (pair_.m != pair_.n) return true;
    // Equally long sequences need a gap in each, or none.
    const auto one_letter = [](Gap gap) { return gap.open + gap.extend; };
    if (gapless <= 2 * lesser(one_letter(costs_.gap), one_letter(costs_.steep))) return false;
    return scheme_.mode != Mode::edit || has_shifted_piece((gapless - 1) / 2);
  }
  [[nodiscard]] int score_for(int penalty) const {
    return static_cast<int>((scheme_.best_score * (int64_t{pair_.m} + pair_.n) - int64_t{penalty} * costs_.unit) / 2);
  }

  /// The pair's score, if its penalty is at most `limit`. It keeps all waves for as long as they fit in `trace_bytes`.
  /// After that it keeps only the few that the next one needs, which stay in the cache.
  std::optional<int> score(int limit, size_t trace_bytes = 0) {
    const bool overhangs = (pair_.n > pair_.m ? scheme_.free_target : scheme_.free_query).any();
    if (std::abs(pair_.n - pair_.m) > letters_for(limit, overhangs)) return std::nullopt;
    // The most that one wave takes, with the margin before it and the part of a vector that is stored past its end.
    const int margin = costs_.margin;
    const size_t width =
        size_t{2} + free_diagonals() + (scheme_.end_to_end() ? 1 : 2) * (size_t{1} + limit / costs_.slope);
    const size_t wave_size = layers() * (width + margin) + margin + Points::kLanes;
    const size_t ring = wave_size * lesser(limit, costs_.memory + 2);
    size_t room = clamped(2 * layers() * points_in(trace_bytes), ring, wave_size * limit);
    const size_t blank = margin + 1 + (costs_.overhang == 0 && !scheme_.end_to_end() ? width : 0);
    nowhere_ = std::fill_n(workspace_.points.get<int>(room + wave_size + margin + blank), margin, kNone);
    int* const first = free_ = std::fill_n(nowhere_, blank, kNone);
    can_trace_ = true;
    waves_.clear();
    limit_ = limit;
    end_ = UINT64_MAX;
    for (int s = 0; s <= limit_; ++s) {
      throw_if_cancelled(workspace_.stop);
      if (free_ > first + room) {
        free_ = first;
        room = ring;
        can_trace_ = false;
      }
      add_wave(s);
    }
    return end_ != UINT64_MAX ? std::optional(score_for(limit_)) : std::nullopt;
  }
  /// Where the alignment with that score ends, as an Outcome has it.
  [[nodiscard]] uint64_t end() const { return end_; }
  /// Whether all waves are still there, as the Moves below need.
  [[nodiscard]] bool can_trace() const { return can_trace_; }

  Moves operator()(int row, int column, bool equal, int score) const {
    const auto s = static_cast<int>(penalty(row, column, score));
    const bool stay = !reaches(kBest, s, row, column);
    const bool diagonal = equal || reaches(kBest, s - costs_.mismatch, row - 1, column - 1);
    if (layers() == 1) {
      // Where the query is in the columns, the tie rule prefers a step to the left.
      const int before = s - costs_.gap.extend;
      const bool up =
          scheme_.swapped ? !reaches(kBest, before, row, column - 1) : reaches(kBest, before, row - 1, column);
      return {diagonal, up, stay, stay};
    }
    const auto is_steep = [&](Layer layer) { return scheme_.two_gap_costs() && reaches(layer, s, row, column); };
    const bool up = reaches(kDown, s, row, column) || is_steep(kSteepDown);
    return {diagonal, up, stay, stay, is_steep(up ? kSteepDown : kSteepAcross), stay, stay};
  }

 private:
  using Points = Vectors<int32_t>;
  using Mask = hn::Mask<Points::Tag>;
  enum Layer : uint8_t { kBest, kDown, kAcross, kSteepDown, kSteepAcross, kLayers };

  /// Stands for no point. Waves are padded with it as far as later ones look, so that no look-up needs a test.
  static constexpr int kNone = INT32_MIN / 2;
  static constexpr int kMaxMargin = 64;
  /// Only the first four symbols always equal themselves, and not each other. Any other has one of these bits.
  static constexpr uint64_t kUnsure = 0xfcfcfcfcfcfcfcfc;

  struct Gap {
    int open;
    int extend;
  };

  /// In the largest unit that keeps them whole.
  struct Penalties {
    explicit Penalties(const Scheme& scheme)
        : mismatch(2 * (scheme.best_score - scheme.worst_score)),
          gap{2 * scheme.gap_open, 2 * scheme.gap_extend + scheme.best_score},
          steep(scheme.two_gap_costs() ? Gap{2 * scheme.steep_open, 2 * scheme.steep_extend + scheme.best_score} : gap),
          overhang(scheme.end_to_end() ? gap.extend : scheme.best_score) {
      const std::array all = {&mismatch, &gap.open, &gap.extend, &steep.open, &steep.extend, &overhang};
      for (const int* value : all) unit = std::gcd(unit, *value);
      for (int* value : all) *value /= unit;
      slope = overhang > 0 ? overhang : gap.extend;
      memory = std::max({mismatch, gap.open + gap.extend, steep.open + steep.extend});
      margin = memory / slope + 3;
    }

    int mismatch;
    Gap gap;
    Gap steep;
    int overhang;  ///< For each letter.
    int unit = 0;
    int slope = 0;   ///< The least that it costs to move a wave's edge by one diagonal.
    int memory = 0;  ///< A wave looks back so far.
    int margin = 0;
  };

  /// For each layer, the furthest row on the diagonals [low, high], indexed by diagonal.
  struct Wave {
    std::array<int*, kLayers> rows;
    int low;
    int high;
  };

  [[nodiscard]] int layers() const { return scheme_.two_gap_costs() ? kLayers : (costs_.gap.open == 0 ? 1 : 3); }
  /// The padding of the waves may take as much memory again as their points.
  [[nodiscard]] size_t points_in(size_t bytes) const {
    return lesser(kMaxPoints, bytes / (2 * sizeof(int) * layers()));
  }
  /// Where overhangs lose nothing, so many diagonals are in every wave.
  [[nodiscard]] int free_diagonals() const { return costs_.overhang == 0 ? greater(0, pair_.n - pair_.m) : 0; }
  [[nodiscard]] const int* rows(Layer layer, int s) const { return s < 0 ? nowhere_ : waves_[s].rows[layer]; }

  [[nodiscard]] bool reaches(Layer layer, int s, int row, int column) const {
    const int diagonal = column - row;
    return s >= 0 && diagonal >= waves_[s].low && diagonal <= waves_[s].high && rows(layer, s)[diagonal] >= row;
  }

  /// The most letters that a penalty pays for, in an overhang, or else in a gap that is open already.
  [[nodiscard]] int letters_for(int penalty, bool overhang) const {
    const int each = overhang ? costs_.overhang : costs_.gap.extend;
    return each > 0 ? penalty / each : greater(pair_.m, pair_.n);
  }

  /// A wave covers only the diagonals that can be reached from a start with penalty s, and from which an end can be
  /// reached within the limit.
  [[nodiscard]] Wave empty_wave(int s) const {
    const int by_gap = letters_for(greater(0, s - costs_.steep.open), false);
    const int left = lesser(scheme_.free_query.start ? letters_for(s, true) : by_gap, pair_.m);
    const int right = lesser(scheme_.free_target.start ? letters_for(s, true) : by_gap, pair_.n);
    const int64_t last = pair_.n - pair_.m;
    const auto reachable = [&](int64_t diagonal) { return static_cast<int>(clamped<int64_t>(diagonal, -left, right)); };
    return {{},
            reachable(last - letters_for(limit_ - s, scheme_.free_target.end)),
            reachable(last + letters_for(limit_ - s, scheme_.free_query.end))};
  }

  template <class RowAt>
  PAIRWAVE_STEP void add_layer(Wave& wave, Layer layer, RowAt row_at) {
    int* out = wave.rows[layer] = free_ - wave.low;
    const int high = wave.high;
    const int margin = costs_.margin;
    for (int d = wave.low; d <= high; d += Points::kLanes) hn::StoreU(row_at(d), Points::Tag(), out + d);
    for (int k = 1; k <= margin; k += Points::kLanes) hn::StoreU(Points::all(kNone), Points::Tag(), out + high + k);
    free_ = out + high + 1 + margin;
  }

  PAIRWAVE_STEP static Points::Word at(const int* points) { return hn::LoadU(Points::Tag(), points); }

  PAIRWAVE_STEP void add_gap_layers(Wave& wave, int s, Gap gap, Layer down_layer, Layer across_layer) {
    const int* opened = rows(kBest, s - gap.open - gap.extend);
    const int* down = rows(down_layer, s - gap.extend);
    const int* across = rows(across_layer, s - gap.extend);
    add_layer(wave, down_layer, [=](int d) { return hn::Max(at(opened + d + 1), at(down + d + 1)) + Points::all(1); });
    add_layer(wave, across_layer, [=](int d) { return hn::Max(at(opened + d - 1), at(across + d - 1)); });
  }

  void add_wave(int s) {
    Wave& wave = waves_.emplace_back(empty_wave(s));
    const int count = layers();
    if (count > 1) add_gap_layers(wave, s, costs_.gap, kDown, kAcross);
    if (count == kLayers) add_gap_layers(wave, s, costs_.steep, kSteepDown, kSteepAcross);
    const int* opened = rows(kBest, s - costs_.gap.extend);
    const int* mismatched = rows(kBest, s - costs_.mismatch);
    const int* cheaper = rows(kBest, s - 1);
    const auto one = Points::all(1);
    add_layer(wave, kBest, [=, gaps = wave.rows](int d) {
      auto gap = count > 1 ? hn::Max(at(gaps[kDown] + d), at(gaps[kAcross] + d))
                           : hn::Max(at(opened + d + 1) + one, at(opened + d - 1));
      if (count == kLayers) gap = hn::Max(gap, hn::Max(at(gaps[kSteepDown] + d), at(gaps[kSteepAcross] + d)));
      return hn::Max(hn::Max(at(mismatched + d) + one, at(cheaper + d)), gap);
    });
    if (s == 0 || !scheme_.end_to_end()) add_starts(wave, s);
    if (scheme_.literal && !scheme_.tokens) {
      slide_all<true>(wave, s, cheaper);
    } else {
      slide_all<false>(wave, s, cheaper);
    }
  }

  /// Adds the cells on the border at which an alignment can start with penalty s.
  void add_starts(const Wave& wave, int s) const {
    const auto start = [&](int diagonal) {
      if (diagonal < wave.low || diagonal > wave.high) return;
      int& row = wave.rows[kBest][diagonal];
      row = std::max({row, 0, -diagonal});
    };
    if (s == 0) start(0);
    if (costs_.overhang == 0) {
      for (int d = greater(0, wave.low); s == 0 && scheme_.free_target.start && d <= wave.high; ++d) start(d);
    } else if (s % costs_.overhang == 0) {
      if (scheme_.free_target.start) start(s / costs_.overhang);
      if (scheme_.free_query.start) start(-s / costs_.overhang);
    }
  }

  /// Moves each point that is further than in the wave before along its equal letters.
  template <bool Literal>
  PAIRWAVE_STEP void slide_all(const Wave& wave, int s, const int* cheaper) {
    const Points::Tag tag;
    int* best = wave.rows[kBest];
    const Pair pair = pair_;
    const bool in_lanes = wave.high - wave.low >= kFewestGatheredPoints && (Literal || !scheme_.tokens);
    for (int d = wave.low, high = wave.high; d <= high; d += Points::kLanes) {
      auto unfinished =
          hn::And(at(best + d) > hn::Max(at(cheaper + d), Points::all(-1)), hn::FirstN(tag, high + 1 - d));
      if (in_lanes && !hn::AllFalse(tag, unfinished)) unfinished = slide_lanes<Literal>(pair, d, best + d, unfinished);
      uint64_t lanes = 0;
      hn::StoreMaskBits(tag, unfinished, reinterpret_cast<uint8_t*>(&lanes));
      for (; lanes != 0; lanes &= lanes - 1) {
        const int diagonal = d + std::countr_zero(lanes);
        const int edge = lesser(pair.m, pair.n - diagonal);
        const int row = best[diagonal] = slide<Literal>(pair, diagonal, best[diagonal], edge);
        if (HWY_UNLIKELY(row == edge)) offer_end(s, row, row + diagonal);
      }
    }
  }

  /// Most points meet a mismatch within four letters. This finishes those among the `moving` ones, which start at
  /// `diagonal`, and returns the others.
  template <bool Literal>
  PAIRWAVE_STEP static Mask slide_lanes(const Pair& pair, int diagonal, int* points, Mask moving) {
    const Points::Tag tag;
    const auto diagonals = hn::Iota(tag, 0) + Points::all(diagonal);
    const auto before = at(points);
    const Mask inside =
        hn::And(moving, before + Points::all(3) < hn::Min(Points::all(pair.m), Points::all(pair.n) - diagonals));
    const auto letters = [&](const uint8_t* symbols, Points::Word places) {
      return hn::GatherOffset(tag, reinterpret_cast<const int*>(symbols), hn::IfThenElseZero(inside, places));
    };
    const auto a = letters(pair.rows, before);
    const auto b = letters(pair.columns, before + diagonals);
    const auto none_in = [&](Points::Word bits, uint64_t bytes) {
      return (bits & Points::all(bytes)) == hn::Zero(tag);
    };
    Mask finished = hn::AndNot(a == b, inside);
    if (!Literal) finished = hn::And(finished, none_in(a | b, kUnsure));
    auto after = before;
    for (const uint64_t bytes : {0xffU, 0xffffU, 0xffffffU}) {
      after = hn::IfThenElse(hn::And(finished, none_in(a ^ b, bytes)), after + Points::all(1), after);
    }
    hn::StoreU(after, tag, points);
    return hn::AndNot(finished, moving);
  }

  /// Follows equal letters, eight at a time, up to the matrix's edge. A set has spare bytes after every sequence.
  template <bool Literal>
  [[nodiscard]] PAIRWAVE_STEP int slide(const Pair& pair, int diagonal, int row, int edge) const {
    while (row < edge) {
      if (Literal || !scheme_.tokens) {
        const uint64_t unsure = Literal ? 0 : word_at(pair.rows + row) & kUnsure;
        const uint64_t doubtful = unequal_bits(pair.rows + row, pair.columns + row + diagonal) | unsure;
        if (doubtful == 0) {
          row = Literal ? skip_vectors(pair, diagonal, row + 8, edge) : row + 8;
          continue;
        }
        row += std::countr_zero(doubtful) / 8;
      }
      if (Literal || row >= edge || !pair.equal(scheme_, row + 1, row + diagonal + 1)) break;
      ++row;
    }
    return lesser(row, edge);
  }

  /// Eight equal letters are rarely chance, so many more are likely to follow. Returns a row up to which they do.
  [[nodiscard]] PAIRWAVE_STEP static int skip_vectors(const Pair& pair, int diagonal, int row, int edge) {
    const hn::CappedTag<uint8_t, 64> tag;
    const auto lanes = static_cast<int>(hn::Lanes(tag));
    while (row < edge) {
      // The last vector overlaps the one before it, if the diagonal is long enough.
      const int start = lesser(row, edge - lanes);
      if (start < greater(0, -diagonal)) break;
      uint64_t unequal = 0;
      hn::StoreMaskBits(tag, hn::LoadU(tag, pair.rows + start) != hn::LoadU(tag, pair.columns + start + diagonal),
                        reinterpret_cast<uint8_t*>(&unequal));
      unequal >>= row - start;
      if (unequal != 0) return row + std::countr_zero(unequal);
      row = start + lanes;
    }
    return row;
  }

  /// Each mismatch on the main diagonal starts a piece of up to eight letters. An alignment with fewer edits than there
  /// are pieces leaves one of them whole, on another diagonal within `reach`. Tells whether some piece matches there.
  [[nodiscard]] bool has_shifted_piece(int reach) const {
    const Pair pair = pair_;
    bool found = false;
    for (int row = slide<true>(pair, 0, 0, pair.m), next = 0; row < pair.m; row = next) {
      next = slide<true>(pair, 0, row + 1, pair.m);
      const uint64_t piece = UINT64_MAX >> 8 * greater(0, 8 - (next - row));
      for (int column = greater(0, row - reach); column <= lesser(row + reach, pair.n - 1); ++column) {
        found |= (unequal_bits(pair.rows + row, pair.columns + column) & piece) == 0;
      }
    }
    return found;
  }

  /// A cell in the last row or column has penalty s. If an alignment may end there, that lowers the limit.
  void offer_end(int s, int row, int column) {
    if ((row < pair_.m && !scheme_.free_query.end) || (column < pair_.n && !scheme_.free_target.end)) return;
    const int64_t total = s + int64_t{costs_.overhang} * (pair_.m - row + pair_.n - column);
    if (total > limit_) return;
    end_ = lesser(total < limit_ ? UINT64_MAX : end_, Outcome::cell(row, column));
    limit_ = static_cast<int>(total);
  }

  const Scheme& scheme_;
  Pair pair_;
  Penalties costs_;
  Workspace& workspace_;
  int limit_ = 0;  ///< Once an end has been found, this is its penalty.
  uint64_t end_ = UINT64_MAX;
  bool can_trace_ = false;
  int* nowhere_ = nullptr;  ///< The wave of every negative penalty.
  int* free_ = nullptr;
  std::vector<Wave> waves_;
};
