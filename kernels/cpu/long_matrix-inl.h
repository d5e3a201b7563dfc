// Fills one long matrix with whole vectors (intra-sequence vectorisation). Each lane holds a few rows, below those of
// the lane before it, so a strip is as tall as all lanes together. A lane needs the edge of the lane above, so it runs
// one column behind it, and the vector lies along an anti-diagonal.
//
// Several threads can share the matrix. They take strips in order, and each follows the thread above it at a distance,
// reading the edges that that thread has finished.

/// Moves each lane's value to the next lane, and puts `first` in lane 0.
template <class Ops>
PAIRWAVE_STEP typename Ops::Word shift_in(typename Ops::Word word, typename Ops::Word first) {
  const typename Ops::Tag tag;
  const auto previous = (hn::Iota(tag, 0) + Ops::all(Ops::kLanes - 1)) & Ops::all(Ops::kLanes - 1);
  return hn::IfThenElse(hn::FirstN(tag, 1), first, hn::TableLookupLanes(word, hn::IndicesFromVec(tag, previous)));
}

template <class Strip, class Substitution>
class LongMatrix {
  using Ops = typename Strip::Ops;
  using Word = typename Strip::Word;
  using Stored = std::conditional_t<Strip::kBitParallel, uint8_t, int32_t>;
  static constexpr int kLanes = Ops::kLanes;
  static constexpr int kParts = Strip::kEdgeParts;

 public:
  static constexpr int kStripRows = kLanes * Strip::kRows;

  struct Checkpoint {
    std::vector<Stored> edges;
    Tiling tiling;
    Narrowing<Strip> narrowing;
  };

  /// The pair's symbols are below `symbols`.
  LongMatrix(const Scheme& scheme, const Pair& pair, int symbols, const Threads* helpers, Workspace& workspace)
      : scheme_(scheme),
        pair_(pair),
        symbols_(symbols),
        team_(helpers),
        workspace_(workspace),
        edges_(workspace.edges.get<Stored>(size_t{kParts} * pair.n)) {}

  /// Returns the score, which is exact if it reaches the pair's floor. At least `slack` letters are known to stay
  /// unpaired, so bands too narrow for that are not tried.
  int score(int slack) {
    return search_bands(slack, [&](bool /*sure*/) { return fill(0, tiling_.strips); });
  }

  /// Returns the score as score() does. The band that settles it leaves records or checkpoints behind, if that is
  /// likely to pay, and then the pair is walked too. The alignment must end in the corner.
  std::pair<int, std::optional<Walk>> score_and_trace(int slack, Run* runs, size_t budget) {
    bool recorded = false;
    std::optional<Pieces<LongMatrix>> pieces;
    const int score = search_bands(slack, [&](bool sure) {
      pieces.reset();
      const bool fits = record_bytes() * tiling_.strips <= budget;
      recorded = fits && sure;
      if (recorded) sweep_strips<true>(0, tiling_.strips);
      if (fits) return recorded ? tiling_.strips : fill(0, tiling_.strips);
      int reached = 0;
      pieces.emplace(*this, 0, tiling_.strips, budget).save([&](int first, int last) {
        reached = fill(first, last);
        return !given_up_;
      });
      return reached;
    });
    if (score < pair_.floor || score == kRejected || (!recorded && !pieces)) return {score, std::nullopt};
    budget_ = budget;
    walk_ = Walk({score, score, Outcome::cell(pair_.m, pair_.n)}, runs);
    if (recorded) walk_records(0);
    if (pieces) pieces->walk();
    return {score, walk_};
  }

  /// Walks the pair, whose floor is its score.
  Walk trace(Run* runs, size_t budget) {
    start(steps_to_reach(scheme_, pair_.m, pair_.n, pair_.floor), pair_.floor);
    goal_ = {pair_.m, pair_.n, pair_.floor};
    budget_ = budget;
    if (record_bytes() * tiling_.strips <= budget) {
      sweep_strips<true>(0, tiling_.strips);
      offer_ends();
      walk_ = Walk(outcome_, runs);
      walk_records(0);
      return walk_;
    }
    if (!scheme_.ends_in_corner()) fill(0, tiling_.strips);
    offer_ends();
    walk_ = Walk(outcome_, runs);
    walk_in_pieces(*this, 0, tiling_.strips, budget);
    return walk_;
  }

  // What walk_in_pieces() needs.
  [[nodiscard]] const Tiling& tiling() const { return tiling_; }
  [[nodiscard]] const Walk& walk() const { return walk_; }
  [[nodiscard]] size_t record_bytes() const { return record_words() * sizeof(Word); }
  [[nodiscard]] size_t checkpoint_bytes() const { return sizeof(Stored) * kParts * tiling_.width(); }
  [[nodiscard]] Checkpoint save(int s) {
    if constexpr (Strip::kBitParallel) narrowing_.pass(edges_, tiling_, s);
    return {edges_above(s), tiling_, narrowing_};
  }
  void restore(int s, const Checkpoint& checkpoint) {
    const int columns = tiling_.columns;
    tiling_ = checkpoint.tiling;
    narrowing_ = checkpoint.narrowing;
    std::ranges::copy(checkpoint.edges, edges_ + size_t{kParts} * tiling_.first(s));
    tiling_.columns = columns;
    goal_ = {walk_.row(), walk_.column(), walk_.score()};
    narrow(s);
  }
  /// Returns `last`, or the strip at which it turned out that no path reaches the goal.
  int fill(int first, int last) {
    while (first < last) {
      const int next = can_narrow() || team_.has_helpers() ? end_of_stage(first, last) : last;
      sweep_strips<false>(std::exchange(first, next), next);
      given_up_ = next < tiling_.strips && !narrow(next);
      if (given_up_) return next;
    }
    return last;
  }
  void fill_and_walk(int first, int last) {
    if (record_bytes() <= budget_ / 2 || last - first > 1) {
      sweep_strips<true>(first, last);
      return walk_records(first);
    }
    // Not even one strip's records fit. One sweep leaves a snapshot before each stretch of columns, from which the
    // stretches that the walk crosses are swept again.
    const size_t affordable = budget_ / 2 / (sizeof(Word) * Strip::kRecordWords) / kColumnsPerReport;
    stretch_ = static_cast<int>(clamped<size_t>(affordable, 1, INT32_MAX / kColumnsPerReport)) * kColumnsPerReport;
    const std::vector<Stored> top = edges_above(first);
    tiling_.columns = walk_.column();
    snapshots_ = workspace_.borders.get<Snapshot>((tiling_.columns + kLanes) / stretch_ + 1);
    sweep_strips<false>(first, last);
    while (!walk_.arrived() && walk_.row() > tiling_.first_row(first)) {
      tiling_.columns = walk_.column();
      skipped_ = greater(0, walk_.column() - 1 - tiling_.first(first)) / stretch_ * stretch_;
      const auto edge_of = [&](int column) { return top.data() + lesser(top.size(), size_t{kParts} * column); };
      std::copy(edge_of(skipped_), edge_of(tiling_.last(first) - tiling_.first(first)),
                edges_ + size_t{kParts} * (tiling_.first(first) + skipped_));
      sweep_strips<true>(first, last);
      walk_records(first);
    }
    skipped_ = stretch_ = 0;
  }

 private:
  /// All that a sweep carries from one step to the next.
  struct Snapshot {
    Strip strip;
    typename Strip::Edge edge;
    Word codes;
  };

  [[nodiscard]] size_t record_words() const { return (tiling_.steps(kLanes) - skipped_) * Strip::kRecordWords; }

  /// Tries ever wider bands. fill_band(sure) fills one, and returns what fill() does. It is `sure` if the pair is known
  /// to reach its floor, and the band to settle it.
  template <class FillBand>
  int search_bands(int slack, FillBand fill_band) {
    BandSearch search(scheme_, pair_, greater<int64_t>(kFirstSlack, int64_t{slack} * 2));
    search.skip_wide_guess(pair_);
    for (int known = pair_.floor;; known = greater(known, outcome_.score)) {
      start(search.steps(), kUnknown);
      // A lower score would not settle the pair, so the paths to one may be left out.
      const int64_t settling = score_ceiling(scheme_, pair_.m, pair_.n, search.steps() - 1) + 1;
      goal_ = {pair_.m, pair_.n, static_cast<int>(greater<int64_t>(settling, known))};
      const int diagonals = tiling_.high - tiling_.low;
      const int strips = fill_band(!search.guessing() && known > pair_.floor);
      const bool given_up = strips < tiling_.strips;
      if (given_up && !search.guessing()) return kRejected;
      if (given_up) follow_best_cells(strips, diagonals / kDiagonalsPerFollowed);
      offer_ends();
      if (search.settled_by(scheme_, pair_, outcome_.score, band_growth(strips, tiling_.strips), kStripRows))
        return outcome_.score;
    }
  }

  void start(int steps, int wanted) {
    given_up_ = false;
    tiling_ = Tiling(pair_.m, pair_.n, steps, kStripRows);
    outcome_ = {.wanted = wanted};
    narrowing_ = {};
  }

  [[nodiscard]] std::vector<Stored> edges_above(int s) const {
    if (s == 0) return {};
    return {edges_ + size_t{kParts} * tiling_.first(s), edges_ + size_t{kParts} * tiling_.last(s - 1)};
  }

  /// A band that is hardly wider than its strips are tall would gain little. It is filled to the end instead, and its
  /// score bounds the later bands.
  [[nodiscard]] bool can_narrow() const {
    return Strip::kBitParallel && scheme_.end_to_end() && tiling_.high - tiling_.low > kStripRows;
  }
  bool narrow(int s) {
    if constexpr (Strip::kBitParallel) return !can_narrow() || narrowing_.narrow(scheme_, edges_, goal_, s, tiling_);
    return true;
  }

  /// Fills the strips from `first` on, in a band of about so many diagonals.
  void follow_best_cells(int first, int diagonals) {
    if constexpr (Strip::kBitParallel) {
      for (int next = first; first < tiling_.strips; first = next) {
        narrowing_.follow(scheme_, edges_, greater(diagonals, kStripRows) / 2, first, tiling_);
        narrowing_.pass(edges_, tiling_, first);
        next = end_of_stage(first, tiling_.strips);
        sweep_strips<false>(first, next);
      }
      narrowing_.extend(edges_, tiling_.last(tiling_.strips - 1), pair_.n);
    }
  }

  /// Between two stages, the band is narrowed and the team's size is decided.
  [[nodiscard]] int end_of_stage(int first, int last) const {
    return lesser(last, first + kStripsPerStage * threads());
  }
  [[nodiscard]] int threads() const { return clamped(tiling_.width() / (3 * kColumnsPerReport), 1, team_.size()); }

  void offer_ends() {
    if (outcome_.wanted != kUnknown && scheme_.ends_in_corner())
      return outcome_.offer(outcome_.wanted, pair_.m, pair_.n);
    const auto edge = [&](int column, int part) { return int{edges_[size_t{kParts} * column + part]}; };
    outcome_.offer_borders(scheme_, pair_.m, pair_.n);
    offer_last_row<Strip>(scheme_, pair_.m, pair_.n, tiling_.first(tiling_.strips - 1), edge, outcome_);
  }

  HWY_FLATTEN void walk_records(int first) {
    RecordedMoves<Strip> moves{reinterpret_cast<const typename Ops::Lane*>(records_),
                               tiling_,
                               first,
                               std::countr_zero(unsigned{kLanes}),
                               Strip::kRecordWords * kLanes,
                               1,
                               kLanes};
    moves.skipped = skipped_;
    walk_.advance(scheme_, pair_, tiling_.first_row(first), moves, skipped_ > 0 ? tiling_.first(first) + skipped_ : 0);
  }

  template <bool Trace>
  void sweep_strips(int first, int last) {
    if (Trace) records_ = workspace_.records.get<Word>(record_words() * (last - first));
    const int threads = lesser(this->threads(), last - first);
    std::vector<Progress> progress(threads > 1 ? last - first : 0);
    std::atomic<int> next = first;
    std::mutex mutex;
    // Strips are claimed in order, so the one that a thread waits for is always running.
    const auto work = [&](size_t thread) {
      Scratch helper_profile;
      Substitution substitution(thread == 0 ? workspace_.profile : helper_profile, symbols_);
      Outcome outcome{.wanted = outcome_.wanted};
      while (!workspace_.stop.stop_requested()) {
        const int s = next++;
        if (s >= last) break;
        Progress* own = threads > 1 ? &progress[s - first] : nullptr;
        Word* records = Trace ? records_ + record_words() * (s - first) : nullptr;
        sweep<Trace>(s, substitution, own != nullptr && s > first ? own - 1 : nullptr, own, records, outcome);
      }
      const std::scoped_lock lock(mutex);
      outcome_.merge(outcome);
    };
    team_.run(threads, work);
    throw_if_cancelled(workspace_.stop);
  }

  /// Gives an edge to the columns that no earlier strip has reached.
  void open_columns(int s, int last) {
    for (int column = greater(s == 0 ? 0 : tiling_.last(s - 1), skipped_ > 0 ? tiling_.first(s) + skipped_ : 0);
         column < last; ++column) {
      for (int part = 0; part < kParts; ++part) {
        edges_[size_t{kParts} * column + part] =
            static_cast<Stored>(s == 0 ? Strip::top_edge(scheme_, column, part) : Strip::outside_edge(scheme_, part));
      }
    }
  }

  template <bool Trace>
  HWY_NOINLINE void sweep(int s, Substitution& loader, const Progress* above, Progress* own, Word* records,
                          Outcome& outcome) {
    const int first = tiling_.first(s);
    const int last = tiling_.last(s);
    const auto first_row = [&](int lane) { return tiling_.first_row(s) + lane * Strip::kRows; };
    open_columns(s, last);
    loader.load(scheme_, [&](int lane) { return LaneRows{pair_.rows, first_row(lane)}; });

    const Substitution substitution = loader;
    const typename Strip::Costs costs(scheme_);
    const uint8_t* const columns = pair_.columns;
    const bool tokens = Strip::kBitParallel && scheme_.tokens;
    Stored* const edges = edges_;
    Strip strip;
    if (first == 0) {
      strip.left_border(scheme_, first_row);
    } else {
      strip.outside(scheme_);
    }
    typename Strip::Edge edge = {};
    Word codes = Ops::all(Substitution::code(0));
    if (skipped_ > 0) {
      const Snapshot& snapshot = snapshots_[skipped_ / stretch_];
      strip = snapshot.strip;
      edge = snapshot.edge;
      codes = snapshot.codes;
    }

    // In a step, lane 0 is at `column`, and lane k is k columns behind. Near either end of the strip (AtEnd) some lanes
    // have not started yet or have finished, and must keep their state.
    const auto step = [&]<bool AtEnd>(int column) __attribute__((always_inline)) {
      const size_t in = AtEnd ? lesser(column, last - 1) : column;
      codes = shift_in<Ops>(codes, Ops::all(Substitution::code(tokens ? Pair::token(columns, in) : columns[in])));
      PAIRWAVE_UNROLL
      for (int part = 0; part < kParts; ++part) {
        edge.part[part] = shift_in<Ops>(edge.part[part], Ops::all(edges[kParts * in + part]));
      }
      const Strip before = strip;
      strip.advance(
          costs, [&](int k) { return substitution(codes, k); }, edge,
          [&](int k, Word word) {
            if constexpr (Trace) records[k] = word;
          });
      if constexpr (Trace) records += Strip::kRecordWords;
      if constexpr (AtEnd) strip = hold_lanes(strip, before, column - first, column - last);
      if (const int out = column - (kLanes - 1); !AtEnd || out >= first) {
        PAIRWAVE_UNROLL
        for (int part = 0; part < kParts; ++part) {
          edges[size_t{kParts} * out + part] = static_cast<Stored>(Ops::lanes(edge.part[part])[kLanes - 1]);
        }
      }
      if constexpr (Strip::kLocal) {
        if (HWY_LIKELY(hn::AllFalse(typename Ops::Tag(), strip.best > Ops::all(outcome.wanted - 1)))) return;
        const auto scores = column_of(strip);
        const int started = lesser(kLanes, column - first + 1);
#pragma GCC unroll 1
        for (int lane = greater(0, column - last + 1); lane < started; ++lane) {
          offer_column<Strip>(scheme_, scores, lane, first_row(lane), column - lane + 1, outcome);
        }
        strip.best = Ops::all(0);
      }
    };

    const int end = first == last ? first : last + kLanes - 1;
    for (int column = first + skipped_; column < end;) {
      if (!Trace && stretch_ > 0 && (column - first) % stretch_ == 0) {
        snapshots_[(column - first) / stretch_] = {strip, edge, codes};
      }
      const int stop = lesser(column + kColumnsPerReport, end);
      if (above != nullptr) above->wait_for(stop);
      // A strip that gives up still reports itself finished below, which releases the thread that follows it.
      if (workspace_.stop.stop_requested()) break;
      while (column < stop) {
        if (column < first + kLanes - 1 || column >= last) {
          step.template operator()<true>(column++);
        } else {
          for (const int until = lesser(stop, last); column < until; ++column) step.template operator()<false>(column);
        }
      }
      if (own != nullptr) own->report(column - (kLanes - 1));
    }
    if (own != nullptr) own->report(INT32_MAX);
    offer_swept(strip, s, last, outcome);
  }

  /// Offers the ends that strip s holds after its last column.
  PAIRWAVE_STEP void offer_swept(const Strip& strip, int s, int last, Outcome& outcome) const {
    if constexpr (Strip::kLocal) {
      for (const int best : Ops::lanes(strip.best)) outcome.score = greater(outcome.score, best);
    } else if constexpr (!Strip::kBitParallel) {
      if (!scheme_.free_query.end || last < pair_.n) return;
      const auto scores = column_of(strip);
#pragma GCC unroll 1
      for (int lane = 0; lane < kLanes; ++lane)
        offer_column<Strip>(scheme_, scores, lane, tiling_.first_row(s) + lane * Strip::kRows, last, outcome);
    }
  }

  /// Returns a strip whose lanes in (finished, started] are those of `moved`, and whose other lanes are those of
  /// `before`.
  PAIRWAVE_STEP static Strip hold_lanes(const Strip& moved, const Strip& before, int started, int finished) {
    constexpr size_t kCount = sizeof(Strip) / sizeof(Word);
    struct Words {
      Word word[kCount];
    };
    const typename Ops::Tag tag;
    const auto moving =
        hn::AndNot(hn::FirstN(tag, clamped(finished + 1, 0, kLanes)), hn::FirstN(tag, lesser(started + 1, kLanes)));
    Words next = __builtin_bit_cast(Words, moved);
    const Words old = __builtin_bit_cast(Words, before);
    PAIRWAVE_UNROLL
    for (size_t k = 0; k < kCount; ++k) next.word[k] = hn::IfThenElse(moving, next.word[k], old.word[k]);
    return __builtin_bit_cast(Strip, next);
  }

  const Scheme& scheme_;
  Pair pair_;
  int symbols_;
  Team team_;
  Workspace& workspace_;
  Stored* edges_;
  Word* records_ = nullptr;
  size_t budget_ = 0;
  int skipped_ = 0;  ///< The columns at the start of a strip that a sweep leaves out.
  int stretch_ = 0;  ///< The columns from one snapshot to the next, or zero.
  Snapshot* snapshots_ = nullptr;
  Tiling tiling_;
  Goal goal_;
  bool given_up_ = false;  ///< No path in the band reaches the goal.
  Narrowing<Strip> narrowing_;
  Outcome outcome_;
  Walk walk_;
};
