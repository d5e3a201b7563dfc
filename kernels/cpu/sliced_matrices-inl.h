// Fills one matrix in each bit of a vector (bit slicing), for LCS and edit distance. A word of the
// recurrence is then a single row of up to 512 matrices, and two AVX-512 instructions compute an LCS cell of each.
//
// All matrices have the same column sequence, and share one band. Shorter row sequences are padded on top, so that all
// matrices end in the same row. "Lane" here means one bit.

template <class Strip>
class SlicedMatrices final : public GridMatrices<SlicedOps::kLanes> {
  using Word = typename Strip::Word;
  using Edge = typename Strip::Edge;
  static constexpr int kRows = Strip::kRows;

 public:
  SlicedMatrices(const Scheme& scheme, Workspace& workspace) : scheme_(scheme), workspace_(workspace) {}

  void set_rows(const Symbols& symbols, const PerLane& lengths) override {
    symbols_ = symbols;
    lengths_ = lengths;
    strips_ = divide_up(lengths[0], kRows);
    profile_ = workspace_.profile.get<Word>(strips_ * strip_words());
    borders_ = workspace_.borders.get<Strip>(strips_);
    strips_prepared_ = 0;
  }

  /// The first band is guessed from what earlier pairs needed. Lanes that it does not settle are run again, in a band
  /// that is sure to be enough.
  const PerLane& score(const uint8_t* columns, int n, const PerLane& floors) override {
    n_ = n;
    if (scheme_.free_target.both()) return search(columns);
    floors_ = floors;
    for (int lane = 0; lane < kLanes; ++lane)
      enough_[lane] = floors_[lane] == kUnknown ? kIdle : steps_for(lane, floors_[lane]);
    scores_.fill(kRejected);
    int needed_slack = 0;
    for (int slack = slack_; plan(slack) && fill(columns); slack = kNoGuess) needed_slack = settle(needed_slack);
    slack_ = next_slack(slack_, needed_slack);
    return scores_;
  }

 private:
  static constexpr int kIdle = -1;
  /// The row at which hopeless() is first asked. Related sequences often share about this many first letters, so an
  /// earlier look at their scores would rule out few.
  static constexpr int kFirstLookRows = 48;

  [[nodiscard]] size_t strip_words() const { return size_t{kRows} * scheme_.symbols; }

  /// steps_to_reach() for these two modes, in a form that vectorises.
  [[nodiscard]] int steps_for(int lane, int score) const {
    const int total = lengths_[lane] + n_;
    return Strip::kGapCost == 0 ? greater(score, 0) : (total + greater(score, -total) + 1) >> 1;
  }

  /// For rows that are sought inside the columns, where no band helps. Along the last row the distance starts at the
  /// length, and each new low takes one off. So the lows are counted.
  const PerLane& search(const uint8_t* columns) {
    tiling_ = Tiling(strips_ * kRows, n_, 0, kRows);
    edges_ = workspace_.edges.get<Edge>(n_);
    opened_ = 0;
    for (int s = 0; s < strips_; ++s) {
      throw_if_cancelled(workspace_.stop);
      if (strips_prepared_ == s) prepare(strips_prepared_++);
      sweep(s, borders_[s], profile_ + s * strip_words(), columns);
    }
    Word* lows = edges_[0].part;
    SlicedLows walk(lengths_[0]);
    for (int column = 0; column < n_; ++column) {
      const Word a = edges_[column].part[0];
      const Word b = edges_[column].part[Strip::kEdgeParts - 1];
      lows[column] = walk.step(SlicedOps::and_not(a | b, SlicedOps::all(1)), a & b);
    }
    SlicedCounter::count(lows, n_, counts_);
    for (int lane = 0; lane < kLanes; ++lane) scores_[lane] = counts_[lane] - lengths_[lane];
    return scores_;
  }

  /// Chooses the band that covers every active lane. Returns false if all lanes are idle.
  bool plan(int slack) {
    int fewest_steps = INT32_MAX;
    int widest = -1;
    int longest = 0;
    int guesses = 0;
    for (int lane = 0; lane < kLanes; ++lane) {
      const int m = lengths_[lane];
      const int idle = enough_[lane] >> 31;
      // A guess that saves less than a strip's width is not worth a second pass.
      const int guess = lesser(m, n_) - slack;
      steps_[lane] = guess > enough_[lane] + kRows ? guess : enough_[lane];
      fewest_steps = lesser(fewest_steps, (steps_[lane] | idle) & INT32_MAX);
      widest = greater(widest, (n_ + m - steps_[lane]) | idle);
      longest = greater(longest, m | idle);
      guesses |= (steps_[lane] - enough_[lane]) & ~idle;
    }
    if (widest < 0) return false;
    tiling_ = Tiling(round_up(longest, kRows), n_, fewest_steps, kRows);
    tiling_.high = widest - tiling_.strips * kRows;
    guessed_ = guesses != 0;
    proven_ = guesses == 0 && fewest_steps > 0;
    return true;
  }

  /// Returns false if it stopped because no lane can reach its floor.
  bool fill(const uint8_t* columns) {
    edges_ = workspace_.edges.get<Edge>(n_);
    int next_look = divide_up(kFirstLookRows, kRows);
    int stage = 0;
    opened_ = 0;
    taper_.begin();
    for (int s = 0; s < tiling_.strips; ++s) {
      throw_if_cancelled(workspace_.stop);
      // Above the band's strips lie those in which only idle lanes have rows.
      const int strip = s + strips_ - tiling_.strips;
      while (strips_prepared_ <= strip) prepare(strips_prepared_++);
      sweep(s, borders_[strip], profile_ + strip * strip_words(), columns);
      if (guessed_ && stage < kTaperStages && s == (stage + 1) * tiling_.strips / (kTaperStages + 1)) {
        narrow(stage++, (tiling_.strips - s - 1) * kRows);
      }
      if (!proven_ || s + 1 != next_look || s + 1 == tiling_.strips) continue;
      if (hopeless((tiling_.strips - s - 1) * kRows)) return false;
      next_look *= 2;
    }
    return true;
  }

  HWY_NOINLINE void sweep(int s, const Strip& border, const Word* profile, const uint8_t* columns) {
    const int first = tiling_.first(s);
    const int last = tiling_.last(s);
    Edge* const edges = edges_;
    for (int column = std::exchange(opened_, last); column < last; ++column) {
      for (int part = 0; part < Strip::kEdgeParts; ++part)
        edges[column].part[part] = SlicedOps::all(fresh_edge<Strip>(scheme_, s == 0, column, part));
    }
    Strip strip = border;
    if (first > 0) strip.outside(scheme_);
    const typename Strip::Costs costs(scheme_);
    for (ptrdiff_t column = first; column < last; ++column) {
      const Word* matches = profile + size_t{columns[column]} * kRows;
      Edge edge = edges[column];
      strip.advance(
          costs, [&](int k) { return matches[k]; }, edge, NoRecord());
      edges[column] = edge;
    }
  }

  /// Makes a strip's left border, and its table of matches: [column symbol][row].
  HWY_NOINLINE void prepare(int strip) {
    const auto first_row = [&](int lane) { return lengths_[lane] - (strips_ - strip) * kRows; };
    if (first_row(kLanes - 1) < 0) {
      borders_[strip].left_border(scheme_, first_row);
    } else {
      borders_[strip].outside(scheme_);
    }
    HWY_ALIGN uint16_t letters[kRows][kLanes];
    for (int lane = 0; lane < kLanes; ++lane) {
      const LaneRows rows = {symbols_[lane], first_row(lane)};
      if (rows.first < 0) {
        for (int k = 0; k < kRows; ++k) letters[k][lane] = rows[k];
      } else {
        PAIRWAVE_UNROLL
        for (int k = 0; k < kRows; ++k) letters[k][lane] = rows.symbols[rows.first + k];
      }
    }
    Word* table = profile_ + strip * strip_words();
    for (size_t k = 0; k < strip_words(); ++k) table[k] = SlicedOps::all(0);
    for (int k = 0; k < kRows; ++k) {
      const SlicedSymbols row(letters[k]);
      for (int symbol = 0; symbol < scheme_.symbols; ++symbol) {
        if (scheme_.free_target.start) table[symbol * kRows + k] |= row.lanes_with(kPadSymbol);
        const Word lanes = row.lanes_with(symbol);
        for (uint32_t equals = scheme_.equal[symbol]; equals != 0; equals &= equals - 1) {
          table[std::countr_zero(equals) * kRows + k] |= lanes;
        }
      }
    }
  }

  void count_edges(int columns) { SlicedCounter::count(edges_[0].part, columns * Strip::kEdgeParts, counts_); }
  /// The score of a cell below the last strip that was swept. The edges up to its column must have been counted.
  [[nodiscard]] int score_at(int lane, int rows_left, int column) const {
    return counts_[lane] - (lengths_[lane] - rows_left + column) * Strip::kGapCost;
  }

  /// Lets the taper cut back both sides of the band, `rows_left` rows above the last.
  void narrow(int stage, int rows_left) {
    const int last_diagonal = n_ - tiling_.strips * kRows;
    const int left = last_diagonal - tiling_.low;
    // Pad rows cost nothing, so the ceilings hold only below them.
    if (lengths_.back() < rows_left || n_ - rows_left < left) return;
    const auto towards = [&](int direction) {
      return [=, this](int offset, PerLane& ceilings) {
        const int column = n_ - rows_left + direction * offset;
        const int to_come = Strip::kGapCost == 0 ? lesser(rows_left, n_ - column) : -offset;
        count_edges(column);
        for (int lane = 0; lane < kLanes; ++lane) ceilings[lane] = score_at(lane, rows_left, column) + to_come;
      };
    };
    tiling_.low = last_diagonal - taper_.cut(stage, 0, left, towards(-1));
    tiling_.high = last_diagonal + taper_.cut(stage, 1, lesser(tiling_.high - last_diagonal, rows_left), towards(1));
  }

  /// Whether no lane can reach its floor any more. On the diagonal that ends in the last cell, the score gains at most
  /// a match in each of the steps that are left.
  bool hopeless(int steps_left) {
    if (steps_left > n_) return false;
    count_edges(n_ - steps_left);
    int hopes = 0;
    for (int lane = 0; lane < kLanes; ++lane) {
      const int best_end = score_at(lane, steps_left, n_ - steps_left) + steps_left * (1 - Strip::kGapCost);
      const int hope = lengths_[lane] < steps_left ? 1 : static_cast<int>(best_end >= floors_[lane]);
      hopes |= hope & static_cast<int>(enough_[lane] != kIdle);
    }
    return hopes == 0;
  }

  /// Takes the scores, and makes idle the lanes that they settle. Returns the slack that any lane has needed.
  int settle(int needed_slack) {
    count_edges(n_);
    PerLane bearable;
    for (int lane = 0; lane < kLanes; ++lane) {
      const bool active = enough_[lane] != kIdle;
      const int score = score_at(lane, 0, n_);
      const int enough = greater(enough_[lane], steps_for(lane, score));
      bearable[lane] = active ? greater(score + 1, floors_[lane]) - 1 : INT32_MAX / 2;
      const int ceiling = taper_.ceiling(lane);
      const bool settled = (enough >= steps_[lane]) & (bearable[lane] >= ceiling);
      scores_[lane] = active ? score : scores_[lane];
      needed_slack = greater(needed_slack, (active & settled) * (lesser(lengths_[lane], n_) - enough));
      enough_[lane] = (active & !settled) ? enough : kIdle;
    }
    taper_.learn(bearable, 1 + Strip::kGapCost);
    return needed_slack;
  }

  const Scheme& scheme_;
  Workspace& workspace_;
  int strips_ = 0;
  int strips_prepared_ = 0;
  Word* profile_ = nullptr;
  Strip* borders_ = nullptr;
  int slack_ = kNoGuess;

  int n_ = 0;
  Tiling tiling_;
  bool proven_ = false;  ///< The band holds every path that reaches a floor, and each lane has one.
  bool guessed_ = false;
  Taper<kLanes> taper_;
  Edge* edges_ = nullptr;
  int opened_ = 0;  ///< The columns that have an edge for the next strip.
  Symbols symbols_ = {};
  PerLane lengths_ = {};
  PerLane floors_ = {};
  PerLane enough_ = {};  ///< As in BandSearch.
  PerLane steps_ = {};
  PerLane scores_ = {};
  SlicedCounter::Counts counts_ = {};
};
