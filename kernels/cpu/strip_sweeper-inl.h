// Sweeps the strips of one long matrix with whole vectors (intra-sequence vectorisation). Each lane holds a few rows,
// below those of the lane before it, so a strip is as tall as all lanes together. A lane needs the edge of the lane
// above, so it runs one column behind it, and the vector lies along an anti-diagonal.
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
class StripSweeper {
  using Ops = typename Strip::Ops;
  using Word = typename Strip::Word;
  static constexpr int kLanes = Ops::kLanes;
  static constexpr int kParts = Strip::kEdgeParts;

 public:
  using Stored = std::conditional_t<Strip::kBitParallel, uint8_t, int32_t>;
  static constexpr int kStripRows = kLanes * Strip::kRows;

  /// The pair's symbols are below `symbols`. The caller may change the tiling between two sweeps.
  StripSweeper(const Scheme& scheme, const Pair& pair, int symbols, const Tiling& tiling, const Threads* helpers,
               Workspace& workspace)
      : scheme_(scheme),
        pair_(pair),
        symbols_(symbols),
        tiling_(tiling),
        team_(helpers),
        workspace_(workspace),
        edges_(workspace.edges.get<Stored>(size_t{kParts} * pair.n)) {}

  /// The edge below the last strip that was swept, which the next one starts from.
  [[nodiscard]] Stored* edges() const { return edges_; }
  [[nodiscard]] size_t record_bytes() const { return record_words() * sizeof(Word); }
  [[nodiscard]] bool has_helpers() const { return team_.has_helpers(); }
  [[nodiscard]] int threads() const { return clamped(tiling_.width() / (3 * kColumnsPerReport), 1, team_.size()); }

  /// Sweeps the strips [first, last), and offers their ends to the outcome. With Trace, it keeps their records.
  template <bool Trace>
  void sweep(int first, int last, Outcome& outcome) {
    if (Trace) records_ = workspace_.records.get<Word>(record_words() * (last - first));
    const int threads = lesser(this->threads(), last - first);
    std::vector<Progress> progress(threads > 1 ? last - first : 0);
    std::atomic<int> next = first;
    std::mutex mutex;
    // Strips are claimed in order, so the one that a thread waits for is always running.
    const auto work = [&](size_t thread) {
      Scratch helper_profile;
      Substitution substitution(thread == 0 ? workspace_.profile : helper_profile, symbols_);
      Outcome own_outcome{.wanted = outcome.wanted};
      while (!workspace_.stop.stop_requested()) {
        const int s = next++;
        if (s >= last) break;
        Progress* own = threads > 1 ? &progress[s - first] : nullptr;
        Word* records = Trace ? records_ + record_words() * (s - first) : nullptr;
        sweep_strip<Trace>(s, substitution, own != nullptr && s > first ? own - 1 : nullptr, own, records, own_outcome);
      }
      const std::scoped_lock lock(mutex);
      outcome.merge(own_outcome);
    };
    team_.run(threads, work);
    throw_if_cancelled(workspace_.stop);
  }

  /// Reads the records of the last sweep, which began at strip `first`.
  [[nodiscard]] RecordedMoves<Strip> moves(int first) const {
    RecordedMoves<Strip> moves{reinterpret_cast<const typename Ops::Lane*>(records_),
                               tiling_,
                               first,
                               std::countr_zero(unsigned{kLanes}),
                               Strip::kRecordWords * kLanes,
                               1,
                               kLanes};
    moves.skipped = skipped_;
    return moves;
  }

  /// Makes the next sweep leave a snapshot before each stretch of columns. A stretch's records take about `bytes`.
  void take_snapshots(size_t bytes) {
    const size_t affordable = bytes / (sizeof(Word) * Strip::kRecordWords) / kColumnsPerReport;
    stretch_ = static_cast<int>(clamped<size_t>(affordable, 1, INT32_MAX / kColumnsPerReport)) * kColumnsPerReport;
    snapshots_ = workspace_.borders.get<Snapshot>((tiling_.columns + kLanes) / stretch_ + 1);
  }
  /// Makes the next sweep of strip s start at the last snapshot before `column`. `top` is the edge above the strip.
  void resume_before(int s, int column, std::span<const Stored> top) {
    skipped_ = greater(0, column - 1 - tiling_.first(s)) / stretch_ * stretch_;
    const auto edge_of = [&](int offset) { return top.data() + lesser(top.size(), size_t{kParts} * offset); };
    std::copy(edge_of(skipped_), edge_of(tiling_.last(s) - tiling_.first(s)),
              edges_ + size_t{kParts} * (tiling_.first(s) + skipped_));
  }
  /// The column at which a sweep of strip s resumes, or zero if it starts afresh.
  [[nodiscard]] int resumed_at(int s) const { return skipped_ > 0 ? tiling_.first(s) + skipped_ : 0; }
  void drop_snapshots() { skipped_ = stretch_ = 0; }

 private:
  /// All that a sweep carries from one step to the next.
  struct Snapshot {
    Strip strip;
    typename Strip::Edge edge;
    Word codes;
  };

  [[nodiscard]] size_t record_words() const { return (tiling_.steps(kLanes) - skipped_) * Strip::kRecordWords; }

  /// Gives an edge to the columns that no earlier strip has reached.
  void open_columns(int s, int last) {
    for (int column = greater(s == 0 ? 0 : tiling_.last(s - 1), resumed_at(s)); column < last; ++column) {
      for (int part = 0; part < kParts; ++part) {
        edges_[size_t{kParts} * column + part] =
            static_cast<Stored>(s == 0 ? Strip::top_edge(scheme_, column, part) : Strip::outside_edge(scheme_, part));
      }
    }
  }

  template <bool Trace>
  HWY_NOINLINE void sweep_strip(int s, Substitution& loader, const Progress* above, Progress* own, Word* records,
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
  const Tiling& tiling_;
  Team team_;
  Workspace& workspace_;
  Stored* edges_;
  Word* records_ = nullptr;
  int skipped_ = 0;  ///< The columns at the start of a strip that a sweep leaves out.
  int stretch_ = 0;  ///< The columns from one snapshot to the next, or zero.
  Snapshot* snapshots_ = nullptr;
};
