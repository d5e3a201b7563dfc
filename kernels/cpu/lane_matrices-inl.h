// Fills one matrix in each lane of a vector (inter-sequence vectorisation). Shorter row sequences are padded on top, so
// that all matrices end in the same row. The lanes move together, so they share one band, which covers the band that
// each of them needs.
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
  /// A lane whose pair cannot reach its floor is idle.
  using Pairs = std::array<Pair, kLanes>;

  LaneMatrices(const Scheme& scheme, Workspace& workspace) : scheme_(scheme), workspace_(workspace) {}

  /// Takes the pairs' row sequences, which can then be run against any number of column sequences.
  void set_rows(const Pairs& pairs) {
    int longest = 0;
    for (const Pair& pair : pairs) longest = greater(longest, pair.m);
    strips_ = divide_up(longest, Strip::kRows);
    for (int lane = 0; lane < kLanes; ++lane) {
      rows_[lane] = {pairs[lane].rows, pairs[lane].m - strips_ * Strip::kRows};
    }
    borders_ = workspace_.borders.get<Strip>(strips_);
    borders_made_ = 0;
  }

  [[nodiscard]] int strips() const { return strips_; }
  /// Those that a strip of the current band crosses.
  [[nodiscard]] Span columns_of(int strip) const { return {tiling_.first(strip), tiling_.last(strip)}; }
  [[nodiscard]] LaneRows rows(int strip, int lane) const {
    return {rows_[lane].symbols, rows_[lane].first + strip * Strip::kRows};
  }

  /// Returns each lane's score, which is exact if it reaches the floor. The first band is guessed from what earlier
  /// pairs needed. Lanes that it does not settle are run again in a wider one.
  template <class Source>
  std::array<int, kLanes> score(const Pairs& pairs, Source& source) {
    std::array<int, kLanes> scores;
    scores.fill(kRejected);
    for (int lane = 0; lane < kLanes; ++lane) {
      const Pair& pair = pairs[lane];
      active_[lane] = can_reach(scheme_, pair.m, pair.n, pair.floor);
      if (active_[lane]) searches_[lane] = BandSearch(scheme_, pair, slack_);
    }
    int needed_slack = 0;
    while (std::ranges::any_of(active_, std::identity())) {
      if (!fill<false>(pairs, source)) break;
      for (int lane = 0; lane < kLanes; ++lane) {
        if (!active_[lane]) continue;
        const Pair& pair = pairs[lane];
        scores[lane] = outcomes_[lane].score;
        if (Strip::kLocal || searches_[lane].settled_by(scheme_, pair, scores[lane], INT32_MAX)) {
          active_[lane] = false;
          needed_slack = greater(needed_slack, lesser(pair.m, pair.n) - searches_[lane].enough());
        }
      }
    }
    if (!Strip::kLocal) slack_ = next_slack(slack_, needed_slack);
    return scores;
  }

  [[nodiscard]] size_t record_bytes(const Pairs& pairs) const {
    int columns = 0;
    for (const Pair& pair : pairs) columns = greater(columns, pair.n);
    return size_t{sizeof(Word)} * Strip::kRecordWords * strips_ * columns;
  }

  /// Fills the matrices of the first `count` pairs, whose floors are their scores, and keeps records for walk().
  template <class Source>
  void record(const Pairs& pairs, int count, Source& source) {
    for (int lane = 0; lane < kLanes; ++lane) {
      active_[lane] = lane < count;
      if (active_[lane]) searches_[lane] = BandSearch(scheme_, pairs[lane], kNoGuess);
    }
    fill<true>(pairs, source);
  }

  [[nodiscard]] HWY_FLATTEN Walk walk(const Pair& pair, int lane, Run* runs) const {
    RecordedMoves<Strip> moves{reinterpret_cast<const typename Ops::Lane*>(records_) + lane,
                               tiling_,
                               0,
                               0,
                               Strip::kRecordWords * kLanes,
                               0,
                               kLanes};
    moves.tiling.pad = -rows_[lane].first;
    Walk walk(outcomes_[lane], runs);
    walk.advance(scheme_, pair, 0, moves);
    return walk;
  }

 private:
  /// Returns false if it stopped because no lane can reach its floor.
  template <bool Trace, class Source>
  bool fill(const Pairs& pairs, Source& source) {
    plan<Trace>(pairs);
    Word best = Ops::all(std::numeric_limits<typename Ops::Lane>::min());
    for (int s = 0; s < strips_; ++s) {
      throw_if_cancelled(workspace_.stop);
      const Strip strip = sweep<Trace>(pairs, s, source.strip(s));
      if constexpr (Strip::kLocal) {
        best = hn::Max(best, strip.best);
        if (Ops::kSaturates && hn::AllTrue(typename Ops::Tag(), best == Ops::all(INT8_MAX))) break;
      } else if constexpr (!Strip::kBitParallel) {
        // With free query ends, an alignment may end anywhere in the last column. Such schemes are only run with one
        // column sequence for all lanes, so that column is the same for all.
        if (scheme_.free_query.end && tiling_.last(s) == tiling_.columns)
          offer_columns(column_of(strip), s, tiling_.columns);
      } else if (!Trace && std::has_single_bit(s + 1U) && s + 1 < strips_ && hopeless(pairs, s)) {
        return false;
      }
    }
    collect<Trace>(pairs, best);
    return true;
  }

  template <bool Trace>
  void plan(const Pairs& pairs) {
    tiling_ = Tiling(strips_ * Strip::kRows, 0, 0, Strip::kRows);
    tiling_.low = INT32_MAX;
    tiling_.high = INT32_MIN;
    shortest_ = INT32_MAX;
    for (int lane = 0; lane < kLanes; ++lane) {
      if (!active_[lane]) continue;
      const Pair& pair = pairs[lane];
      const int steps = searches_[lane].steps();
      tiling_.columns = greater(tiling_.columns, pair.n);
      tiling_.low = lesser(tiling_.low, steps - strips_ * Strip::kRows);
      tiling_.high = greater(tiling_.high, pair.n - steps + rows_[lane].first);
      shortest_ = lesser(shortest_, pair.n);
      outcomes_[lane] = {.wanted = Trace ? pair.floor : kUnknown};
    }
    edges_ = workspace_.edges.get<Edge>(tiling_.columns);
    if (Trace) records_ = workspace_.records.get<Word>(size_t{Strip::kRecordWords} * strips_ * tiling_.width());
  }

  template <bool Trace, class Columns>
  HWY_NOINLINE Strip sweep(const Pairs& pairs, int s, const Columns columns) {
    const int first = tiling_.first(s);
    const int last = tiling_.last(s);
    Edge* const edges = edges_;
    open_columns(s, last);
    for (; first == 0 && borders_made_ <= s; ++borders_made_) {
      borders_[borders_made_].left_border(scheme_, [&](int lane) { return rows(borders_made_, lane).first; });
    }

    Strip strip;
    if (first == 0) {
      strip = borders_[s];
    } else {
      strip.outside(scheme_);
    }
    const typename Strip::Costs costs(scheme_);
    [[maybe_unused]] Word* records = nullptr;
    [[maybe_unused]] Word nearly_wanted = Ops::all(0);
    if constexpr (Trace) records = records_ + size_t{Strip::kRecordWords} * s * tiling_.width();
    if constexpr (Trace && Strip::kLocal) {
      nearly_wanted =
          Ops::per_lane([&](int lane) { return active_[lane] ? Ops::kZero + pairs[lane].floor - 1 : INT16_MAX; });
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

  /// Gives an edge to the columns that no earlier strip has reached.
  PAIRWAVE_STEP void open_columns(int s, int last) {
    Edge* const edges = edges_;
    const bool sloped = s == 0 && !Strip::kBitParallel && (scheme_.free_target.start || scheme_.two_gap_costs());
    const auto edge_at = [&](int column) {
      Edge edge;
      for (int part = 0; part < Strip::kEdgeParts; ++part) {
        edge.part[part] =
            Ops::all(fresh_edge<Strip>(scheme_, s == 0, column, part));
      }
      return edge;
    };
    const Edge level = edge_at(0);
    const int first = s == 0 ? 0 : tiling_.last(s - 1);
    for (int column = first; column < last; ++column) edges[column] = level;
    for (int column = first; sloped && column < last; ++column) edges[column] = edge_at(column);
  }

  template <class Scores>
  void offer_columns(const Scores& scores, int s, int column) {
#pragma GCC unroll 1
    for (int lane = 0; lane < kLanes; ++lane) {
      if (active_[lane]) offer_column<Strip>(scheme_, scores, lane, rows(s, lane).first, column, outcomes_[lane]);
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
    const int steps_left = (strips_ - s - 1) * Strip::kRows;
    const int column = tiling_.columns - steps_left;
    if (scheme_.free_target.any() || shortest_ != tiling_.columns || column < 0) return false;
    for (int lane = 0; lane < kLanes; ++lane) {
      // A band that is only a guess may have missed the best path so far.
      if (active_[lane] && (pairs[lane].floor == kRejected || pairs[lane].m < steps_left || searches_[lane].guessing()))
        return false;
    }
    const auto bits = Ops::lanes(edge_bits(column));
    for (int lane = 0; lane < kLanes; ++lane) {
      const int score =
          scheme_.left_score(pairs[lane].m - steps_left) + static_cast<int>(bits[lane]) - column * Strip::kGapCost;
      if (active_[lane] && score + steps_left * scheme_.best_score >= pairs[lane].floor) return false;
    }
    return true;
  }

  template <bool Trace>
  void collect(const Pairs& pairs, Word best) {
    const bool summed = Strip::kBitParallel && !scheme_.free_target.end;
    const auto totals = Ops::lanes(summed && !Trace ? edge_bits(shortest_) : best);
    for (int lane = 0; lane < kLanes; ++lane) {
      if (!active_[lane]) continue;
      const Pair& pair = pairs[lane];
      Outcome& outcome = outcomes_[lane];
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
        offer_last_row<Strip>(scheme_, pair.m, pair.n, tiling_.first(strips_ - 1), edge, outcome);
      } else if constexpr (Strip::kBitParallel) {
        outcome.score = scheme_.left_score(pair.m) + static_cast<int>(totals[lane]) - pair.n * Strip::kGapCost;
        for (int column = shortest_; column < pair.n; ++column) {
          for (int part = 0; part < Strip::kEdgeParts; ++part) outcome.score += edge(column, part);
        }
      }
    }
  }

  const Scheme& scheme_;
  Workspace& workspace_;
  int strips_ = 0;
  std::array<LaneRows, kLanes> rows_ = {};
  Strip* borders_ = nullptr;
  int borders_made_ = 0;
  int slack_ = kNoGuess;

  std::array<bool, kLanes> active_ = {};
  std::array<BandSearch, kLanes> searches_;
  std::array<Outcome, kLanes> outcomes_;
  Tiling tiling_;
  int shortest_ = 0;  ///< The fewest columns of any active lane.
  Edge* edges_ = nullptr;
  Word* records_ = nullptr;
};
