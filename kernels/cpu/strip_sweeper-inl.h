// Sweeps the strips of one long matrix with whole vectors (intra-sequence vectorisation). Each lane holds a few rows,
// below those of the lane before it, so a strip is as tall as all lanes together. A lane needs the edge of the lane
// above, so it runs one column behind it, and the vector lies along an anti-diagonal.

/// Moves each lane's value to the next lane, and puts `first` in lane 0.
template <class Ops>
PAIRWAVE_STEP typename Ops::Word shift_in(typename Ops::Word word, typename Ops::Word first) {
  const typename Ops::Tag tag;
  const auto previous = (hn::Iota(tag, 0) + Ops::all(Ops::kLanes - 1)) & Ops::all(Ops::kLanes - 1);
  return hn::IfThenElse(hn::FirstN(tag, 1), first, hn::TableLookupLanes(word, hn::IndicesFromVec(tag, previous)));
}

template <class Strip>
HWY_NOINLINE HWY_FLATTEN void walk_through(const Sweeper& sweeper, const std::byte* records, int first, int skipped,
                                           int left_column, Walk& walk) {
  constexpr int kLanes = Strip::Ops::kLanes;
  const RecordedMoves<Strip> moves{reinterpret_cast<const typename Strip::Ops::Lane*>(records),
                                   sweeper.tiling(),
                                   first,
                                   std::countr_zero(unsigned{kLanes}),
                                   Strip::kRecordWords * kLanes,
                                   1,
                                   kLanes,
                                   skipped};
  walk.advance(sweeper.scheme(), sweeper.pair(), sweeper.tiling().first_row(first), moves, left_column);
}

template <class Strip, class Substitution>
class StripSweeper final : public Sweeper {
  using Ops = typename Strip::Ops;
  using Word = typename Strip::Word;
  using Stored = std::conditional_t<Strip::kBitParallel, uint8_t, int32_t>;
  static constexpr int kLanes = Ops::kLanes;
  static constexpr int kParts = Strip::kEdgeParts;

 public:
  static constexpr int kStripRows = kLanes * Strip::kRows;

  /// The pair's symbols are below `symbols`.
  StripSweeper(const PairTask& task, const Pair& pair, int symbols)
      : Sweeper(
            {kLanes, kStripRows, kParts, sizeof(Stored) * kParts, sizeof(Word) * Strip::kRecordWords, sizeof(Snapshot)},
            *task.scheme, pair, task.helpers, *task.workspace),
        symbols_(symbols) {}

  void walk_records(int first, Walk& walk) const override {
    walk_through<Strip>(*this, records(), first, skipped(), resumed_at(first), walk);
  }

  void offer_last_row(Outcome& outcome) const override {
    const auto edge = [this](int column, int part) { return int{stored(column)[part]}; };
    HWY_NAMESPACE::offer_last_row<Strip>(scheme(), pair().m, pair().n, tiling().first(tiling().strips - 1), edge,
                                         outcome);
  }

 private:
  /// All that a sweep carries from one step to the next.
  struct Snapshot {
    Strip strip;
    typename Strip::Edge edge;
    Word codes;
  };

  [[nodiscard]] Stored* stored(int column) const { return reinterpret_cast<Stored*>(edges(column)); }
  [[nodiscard]] int first_row(int s, int lane) const { return tiling().first_row(s) + lane * Strip::kRows; }

  void sweep_strip(const Turn& turn) override {
    const int s = turn.strip;
    open_columns(s);
    Substitution substitution(turn.profile, symbols_);
    substitution.load(scheme(), [&](int lane) { return LaneRows{pair().rows, first_row(s, lane)}; });
    Snapshot state = {.edge = {}, .codes = Ops::all(Substitution::code(0))};
    if (skipped() > 0) {
      state = *reinterpret_cast<const Snapshot*>(snapshot_after(skipped()));
    } else {
      start_at(tiling().first(s), scheme(), state.strip, [&](int lane) { return first_row(s, lane); });
    }
    turn.records != nullptr ? cross<true>(turn, substitution, state) : cross<false>(turn, substitution, state);
    if (turn.own != nullptr) turn.own->report(INT32_MAX);
    offer_swept(state.strip, s, turn.outcome);
  }

  /// Gives an edge to the columns that no earlier strip has reached.
  void open_columns(int s) {
    const int last = tiling().last(s);
    Stored* const edges = stored(0);
    for (int column = greater(s == 0 ? 0 : tiling().last(s - 1), resumed_at(s)); column < last; ++column) {
      for (int part = 0; part < kParts; ++part)
        edges[size_t{kParts} * column + part] = static_cast<Stored>(fresh_edge<Strip>(scheme(), s == 0, column, part));
    }
  }

  /// Moves a strip past its columns. It works on copies, which stay in registers.
  template <bool Trace>
  HWY_NOINLINE void cross(const Turn& turn, const Substitution& loaded, Snapshot& state) {
    const int first = tiling().first(turn.strip);
    const int last = tiling().last(turn.strip);
    const Substitution substitution = loaded;
    const typename Strip::Costs costs(scheme());
    const uint8_t* const columns = pair().columns;
    const bool tokens = Strip::kBitParallel && scheme().tokens;
    const int wanted = turn.outcome.wanted;
    Stored* const edges = stored(0);
    Word* records = reinterpret_cast<Word*>(turn.records);
    Strip strip = state.strip;
    typename Strip::Edge edge = state.edge;
    Word codes = state.codes;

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
      if constexpr (AtEnd) hold_lanes(strip, before, column - first, column - last);
      if (const int out = column - (kLanes - 1); !AtEnd || out >= first) {
        PAIRWAVE_UNROLL
        for (int part = 0; part < kParts; ++part) {
          edges[size_t{kParts} * out + part] = static_cast<Stored>(Ops::lanes(edge.part[part])[kLanes - 1]);
        }
      }
      if constexpr (Strip::kLocal) {
        if (HWY_LIKELY(hn::AllFalse(typename Ops::Tag(), strip.best > Ops::all(wanted - 1)))) return;
        offer_step(column_of(strip), turn, column);
        strip.best = Ops::all(0);
      }
    };

    const int end = first == last ? first : last + kLanes - 1;
    for (int column = first + skipped(); column < end;) {
      if (std::byte* place = Trace ? nullptr : snapshot_after(column - first))
        *reinterpret_cast<Snapshot*>(place) = {strip, edge, codes};
      const int stop = lesser(column + kColumnsPerReport, end);
      if (turn.above != nullptr) turn.above->wait_for(stop);
      // A strip that gives up still reports itself finished, which releases the thread that follows it.
      if (stopped()) break;
      while (column < stop) {
        if (column < first + kLanes - 1 || column >= last) {
          step.template operator()<true>(column++);
        } else {
          for (const int until = lesser(stop, last); column < until; ++column) step.template operator()<false>(column);
        }
      }
      if (turn.own != nullptr) turn.own->report(column - (kLanes - 1));
    }
    state.strip = strip;
  }

  /// Offers the cells of the step in which lane 0 was at `column`.
  template <class Scores>
  HWY_NOINLINE void offer_step(const Scores& scores, const Turn& turn, int column) const {
    const int started = lesser(kLanes, column - tiling().first(turn.strip) + 1);
    for (int lane = greater(0, column - tiling().last(turn.strip) + 1); lane < started; ++lane)
      offer_column<Strip>(scheme(), scores, lane, first_row(turn.strip, lane), column - lane + 1, turn.outcome);
  }

  /// Offers the ends that strip s holds after its last column.
  PAIRWAVE_STEP void offer_swept(const Strip& strip, int s, Outcome& outcome) const {
    if constexpr (Strip::kLocal) {
      for (const int best : Ops::lanes(strip.best)) outcome.score = greater(outcome.score, best);
    } else if constexpr (!Strip::kBitParallel) {
      if (!scheme().free_query.end || tiling().last(s) < pair().n) return;
      const auto scores = column_of(strip);
      for (int lane = 0; lane < kLanes; ++lane)
        offer_column<Strip>(scheme(), scores, lane, first_row(s, lane), pair().n, outcome);
    }
  }

  /// Gives the lanes outside (finished, started] the state that they had `before`. It goes word by word, because a copy
  /// of a whole strip would go through memory.
  PAIRWAVE_STEP static void hold_lanes(Strip& strip, const Strip& before, int started, int finished) {
    const typename Ops::Tag tag;
    const auto moving =
        hn::AndNot(hn::FirstN(tag, clamped(finished + 1, 0, kLanes)), hn::FirstN(tag, lesser(started + 1, kLanes)));
    auto* const words = reinterpret_cast<Word*>(&strip);
    const auto* const old = reinterpret_cast<const Word*>(&before);
    PAIRWAVE_UNROLL
    for (size_t k = 0; k < sizeof(Strip) / sizeof(Word); ++k) words[k] = hn::IfThenElse(moving, words[k], old[k]);
  }

  int symbols_;
};
