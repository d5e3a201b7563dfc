// Fills one matrix in each lane of a vector (inter-sequence vectorisation), in the band that LaneBands gives.
//
// Substitution scores come from a Source. Its strip(s) prepares strip s, and returns a function that takes a column's
// index and gives the `column` argument of Strip::advance().

template <class Strip>
class LaneMatrices {
  using Ops = typename Strip::Ops;
  using Word = typename Strip::Word;
  using Edge = typename Strip::Edge;

 public:
  static constexpr int kLanes = Ops::kLanes;
  /// A score that reaches this did not fit the cells.
  static constexpr int kSaturated = sizeof(typename Ops::Lane) == 1 ? UINT8_MAX : kUnknown;
  using Pairs = std::array<Pair, kLanes>;

  LaneMatrices(const Scheme& scheme, Workspace& workspace)
      : scheme_(scheme), workspace_(workspace), bands_(scheme, Strip::kRows) {}

  /// Takes the pairs' row sequences, which can then be run against any number of column sequences.
  void set_rows(const Pairs& pairs) {
    bands_.set_rows(pairs);
    borders_ = workspace_.borders.get<Strip>(strips());
    borders_made_ = 0;
  }

  [[nodiscard]] int strips() const { return bands_.strips(); }
  /// Those that a strip of the current band crosses.
  [[nodiscard]] Span columns_of(int strip) const { return {tiling().first(strip), tiling().last(strip)}; }
  [[nodiscard]] LaneRows rows(int strip, int lane) const { return bands_.rows(strip, lane); }

  /// Returns each lane's score, which is exact if it reaches the floor.
  template <class Source>
  std::array<int, kLanes> score(const Pairs& pairs, Source& source) {
    std::array<int, kLanes> scores;
    scores.fill(kRejected);
    for (bool open = bands_.guess(pairs); open && fill<false>(pairs, source);) open = bands_.settle(pairs, scores);
    return scores;
  }

  [[nodiscard]] size_t record_bytes(const Pairs& pairs) const {
    int columns = 0;
    for (const Pair& pair : pairs) columns = greater(columns, pair.n);
    return size_t{sizeof(Word)} * Strip::kRecordWords * strips() * columns;
  }

  /// Fills the matrices of the first `count` pairs, whose floors are their scores, and keeps records for walk().
  template <class Source>
  void record(const Pairs& pairs, int count, Source& source) {
    bands_.follow_scores(pairs, count);
    fill<true>(pairs, source);
  }

  [[nodiscard]] HWY_FLATTEN Walk walk(const Pair& pair, int lane, Run* runs) const {
    RecordedMoves<Strip> moves{reinterpret_cast<const typename Ops::Lane*>(records_) + lane,
                               tiling(),
                               0,
                               0,
                               Strip::kRecordWords * kLanes,
                               0,
                               kLanes};
    moves.tiling.pad = -rows(0, lane).first;
    Walk walk(bands_.outcome(lane), runs);
    walk.advance(scheme_, pair, 0, moves);
    return walk;
  }

 private:
  [[nodiscard]] const Tiling& tiling() const { return bands_.tiling(); }

  /// Returns false if it stopped because no lane can reach its floor.
  template <bool Trace, class Source>
  bool fill(const Pairs& pairs, Source& source) {
    edges_ = workspace_.edges.get<Edge>(tiling().columns);
    if (Trace) records_ = workspace_.records.get<Word>(size_t{Strip::kRecordWords} * strips() * tiling().width());
    Word best = Ops::all(std::numeric_limits<typename Ops::Lane>::min());
    for (int s = 0; s < strips(); ++s) {
      throw_if_cancelled(workspace_.stop);
      const Strip strip = sweep<Trace>(pairs, s, source.strip(s));
      if constexpr (Strip::kLocal) {
        best = hn::Max(best, strip.best);
        if (Ops::kSaturates && hn::AllTrue(typename Ops::Tag(), best == Ops::all(INT8_MAX))) break;
      } else if constexpr (!Strip::kBitParallel) {
        // With free query ends, an alignment may end anywhere in the last column. Such schemes are only run with one
        // column sequence for all lanes, so that column is the same for all.
        if (scheme_.free_query.end && tiling().last(s) == tiling().columns)
          offer_columns(column_of(strip), s, tiling().columns);
      } else if (!Trace && std::has_single_bit(s + 1U) && s + 1 < strips() && hopeless(pairs, s)) {
        return false;
      }
    }
    collect<Trace>(pairs, best);
    return true;
  }

  template <bool Trace, class Columns>
  HWY_NOINLINE Strip sweep(const Pairs& pairs, int s, const Columns columns) {
    const int first = tiling().first(s);
    const int last = tiling().last(s);
    Edge* const edges = edges_;
    open_columns(s, last);
    if (first == 0 && borders_made_ <= s) make_borders(s);

    Strip strip;
    if (first == 0) {
      strip = borders_[s];
    } else {
      strip.outside(scheme_);
    }
    const typename Strip::Costs costs(scheme_);
    [[maybe_unused]] Word* records = nullptr;
    [[maybe_unused]] Word nearly_wanted = Ops::all(0);
    if constexpr (Trace) records = records_ + size_t{Strip::kRecordWords} * s * tiling().width();
    if constexpr (Trace && Strip::kLocal) {
      nearly_wanted =
          Ops::per_lane([&](int lane) { return bands_.active(lane) ? Ops::kZero + pairs[lane].floor - 1 : INT16_MAX; });
    }
    for (ptrdiff_t column = first; column < last; ++column) {
      Edge edge = edges[column];
      if constexpr (Trace) {
        strip.advance(costs, columns(column), edge, [&](int k, Word word) { records[k] = word; });
        records += Strip::kRecordWords;
      } else {
        strip.advance(costs, columns(column), edge, NoRecord());
      }
      edges[column] = edge;
      if constexpr (Trace && Strip::kLocal) {
        if (HWY_LIKELY(hn::AllFalse(typename Ops::Tag(), strip.best > nearly_wanted))) continue;
        offer_columns(column_of(strip), s, static_cast<int>(column) + 1);
        strip.best = Ops::all(Ops::kZero);
      }
    }
    return Strip(strip);
  }

  HWY_NOINLINE void make_borders(int last_strip) {
    for (; borders_made_ <= last_strip; ++borders_made_)
      borders_[borders_made_].left_border(scheme_, [&](int lane) { return rows(borders_made_, lane).first; });
  }

  /// Gives an edge to the columns that no earlier strip has reached.
  PAIRWAVE_STEP void open_columns(int s, int last) {
    Edge* const edges = edges_;
    const bool sloped = s == 0 && !Strip::kBitParallel && (scheme_.free_target.start || scheme_.two_gap_costs());
    const auto edge_at = [&](int column) {
      Edge edge;
      for (int part = 0; part < Strip::kEdgeParts; ++part) {
        edge.part[part] = Ops::all(fresh_edge<Strip>(scheme_, s == 0, column, part));
      }
      return edge;
    };
    const Edge level = edge_at(0);
    const int first = s == 0 ? 0 : tiling().last(s - 1);
    for (int column = first; column < last; ++column) edges[column] = level;
    for (int column = first; sloped && column < last; ++column) edges[column] = edge_at(column);
  }

  template <class Scores>
  void offer_columns(const Scores& scores, int s, int column) {
#pragma GCC unroll 1
    for (int lane = 0; lane < kLanes; ++lane) {
      if (bands_.active(lane))
        offer_column<Strip>(scheme_, scores, lane, rows(s, lane).first, column, bands_.outcome(lane));
    }
  }

  /// The sum of the edges' bits in the columns [0, last).
  [[nodiscard]] PAIRWAVE_STEP Word edge_bits(int last) const {
    Word sums[2] = {Ops::all(0), Ops::all(0)};
    const Word* bits = edges_[0].part;
    const int count = last * Strip::kEdgeParts;
    for (int k = 0; k + 1 < count; k += 2) {
      sums[0] += bits[k];
      sums[1] += bits[k + 1];
    }
    return count % 2 == 0 ? sums[0] + sums[1] : sums[0] + sums[1] + bits[count - 1];
  }

  /// Whether no lane can reach its floor any more, after strip s. On the diagonal that ends in the last cell, the score
  /// gains at most a match in each step, so that diagonal's cell below the strip bounds the final score.
  [[nodiscard]] bool hopeless(const Pairs& pairs, int s) const {
    const int steps_left = (strips() - s - 1) * Strip::kRows;
    const int column = tiling().columns - steps_left;
    if (scheme_.free_target.any() || bands_.shortest() != tiling().columns || column < 0) return false;
    for (int lane = 0; lane < kLanes; ++lane) {
      // A band that is only a guess may have missed the best path so far.
      if (bands_.active(lane) &&
          (pairs[lane].floor == kRejected || pairs[lane].m < steps_left || bands_.guessing(lane)))
        return false;
    }
    const auto bits = Ops::lanes(edge_bits(column));
    for (int lane = 0; lane < kLanes; ++lane) {
      const int score =
          scheme_.left_score(pairs[lane].m - steps_left) + static_cast<int>(bits[lane]) - column * Strip::kGapCost;
      if (bands_.active(lane) && score + steps_left * scheme_.best_score >= pairs[lane].floor) return false;
    }
    return true;
  }

  template <bool Trace>
  void collect(const Pairs& pairs, Word best) {
    const bool summed = Strip::kBitParallel && !scheme_.free_target.end;
    const auto totals = Ops::lanes(summed && !Trace ? edge_bits(bands_.shortest()) : best);
    for (int lane = 0; lane < kLanes; ++lane) {
      if (!bands_.active(lane)) continue;
      const Pair& pair = pairs[lane];
      Outcome& outcome = bands_.outcome(lane);
      const auto edge = [&](int column, int part) {
        return static_cast<int>(reinterpret_cast<const typename Ops::Lane*>(&edges_[column].part[part])[lane]);
      };
      if (Trace && scheme_.ends_in_corner()) {
        outcome.offer(pair.floor, pair.m, pair.n);
        continue;
      }
      if constexpr (Strip::kLocal) {
        outcome.score = totals[lane] - Ops::kZero;
      } else if (!summed) {
        outcome.offer_borders(scheme_, pair.m, pair.n);
        offer_last_row<Strip>(scheme_, pair.m, pair.n, tiling().first(strips() - 1), edge, outcome);
      } else if constexpr (Strip::kBitParallel) {
        outcome.score = scheme_.left_score(pair.m) + static_cast<int>(totals[lane]) - pair.n * Strip::kGapCost;
        for (int column = bands_.shortest(); column < pair.n; ++column) {
          for (int part = 0; part < Strip::kEdgeParts; ++part) outcome.score += edge(column, part);
        }
      }
    }
  }

  const Scheme& scheme_;
  Workspace& workspace_;
  LaneBands bands_;
  Strip* borders_ = nullptr;
  int borders_made_ = 0;
  Edge* edges_ = nullptr;
  Word* records_ = nullptr;
};
