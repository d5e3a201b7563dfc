// The GridMatrices of a grid of tokens, which are compared from end to end. Tokens are too many for a profile of them
// all, so the profile has only those of the row sequences, and a hash table finds them. It is laid out as
// [entry][strip][vector], and entry 0 stands for every other token. The sequences are short, so there is no band.

// Several vectors share each look-up.
template <class Strip>
class TokenMatrices final : public GridMatrices<lesser<int>(kRowsPerTask, 4 * Vectors<uint16_t>::kLanes)> {
  using Ops = typename Strip::Ops;
  using Word = typename Strip::Word;
  using Edge = typename Strip::Edge;

 public:
  TokenMatrices(const Scheme& scheme, Workspace& workspace) : scheme_(scheme), workspace_(workspace) {}

  void set_rows(const Symbols& symbols, const PerLane& lengths) override {
    strips_ = divide_up(lengths[0], Strip::kRows);
    const size_t words = size_t{1} * number_tokens(symbols, lengths) * strips_ * kVectors;
    profile_ = workspace_.profile.get<Word>(words);
    std::fill_n(profile_, words, Ops::all(0));
    auto* bits = reinterpret_cast<typename Ops::Lane*>(profile_);
    const auto pads = [&](int lane) { return strips_ * Strip::kRows - lengths[lane]; };
    for (int lane = 0; lane < kLanes; ++lane) {
      left_scores_[lane] = scheme_.left_score(lengths[lane]);
      for (int k = 0; k < lengths[lane]; ++k) {
        const int row = pads(lane) + k;
        const size_t entry = slot_of(Pair::token(symbols[lane], k)).entry;
        bits[(entry * strips_ + row / Strip::kRows) * kLanes + lane] |= typename Ops::Lane{1} << row % Strip::kRows;
      }
    }
    borders_ = workspace_.borders.get<Strip>(strips_ * kVectors);
    for (int k = 0; k < strips_ * kVectors; ++k) {
      borders_[k].left_border(
          scheme_, [&](int lane) { return k / kVectors * Strip::kRows - pads(k % kVectors * Ops::kLanes + lane); });
    }
  }

  const PerLane& score(const uint8_t* columns, int n, const PerLane& /*floors*/) override {
    auto* starts = workspace_.codes.get<size_t>(n);  // Of each column's entry in the profile.
    for (int column = 0; column < n; ++column) {
      starts[column] = size_t{slot_of(Pair::token(columns, column)).entry} * strips_ * kVectors;
    }
    Edges* edges = workspace_.edges.get<Edges>(n);
    if (strips_ == 1) {
      sweep<true, true>(0, starts, n, edges, scores_);
    } else {
      sweep<true, false>(0, starts, n, edges, scores_);
      for (int s = 1; s + 1 < strips_; ++s) sweep<false, false>(s, starts, n, edges, scores_);
      sweep<false, true>(strips_ - 1, starts, n, edges, scores_);
    }
    for (int lane = 0; lane < kLanes; ++lane) scores_[lane] += left_scores_[lane] - n * Strip::kGapCost;
    return scores_;
  }

 private:
  static constexpr int kVectors = kLanes / Ops::kLanes;
  static_assert(Strip::kWords == 1);

  struct Edges {
    Edge of_vector[kVectors];
  };
  struct Slot {
    uint32_t token = 0;
    uint32_t entry = 0;
  };

  /// Returns the number of entries.
  uint32_t number_tokens(const Symbols& symbols, const PerLane& lengths) {
    slots_.assign(std::bit_ceil(size_t{4} * kLanes * lengths[0]), {});
    shift_ = 32 - std::countr_zero(slots_.size());
    uint32_t entries = 1;
    for (int lane = 0; lane < kLanes; ++lane) {
      for (int k = 0; k < lengths[lane]; ++k) {
        const uint32_t token = Pair::token(symbols[lane], k);
        if (Slot& slot = slot_of(token); slot.entry == 0) slot = {token, entries++};
      }
    }
    return entries;
  }

  /// The token's slot, or the empty one where it belongs.
  PAIRWAVE_STEP Slot& slot_of(uint32_t token) {
    constexpr uint32_t kGoldenRatio = 0x9e3779b1;
    size_t at = token * kGoldenRatio >> shift_;
    // One branch for both tests is easy to predict, whether the token is there or not.
    while (lesser(slots_[at].token ^ token, slots_[at].entry) != 0) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }

  /// Runs one strip of all vectors, side by side, so that none waits for its own last step. The bottom strip gives each
  /// lane the sum of the bits of its edges.
  template <bool Top, bool Bottom>
  PAIRWAVE_STEP void sweep(int s, const size_t* starts, int n, Edges* edges, PerLane& sums) const {
    const typename Strip::Costs costs(scheme_);
    Strip strips[kVectors];
    Word bits[kVectors];
    PAIRWAVE_UNROLL
    for (int v = 0; v < kVectors; ++v) {
      strips[v] = borders_[s * kVectors + v];
      bits[v] = Ops::all(0);
    }
    for (int column = 0; column < n; ++column) {
      const Word* words = profile_ + starts[column] + s * kVectors;
      PAIRWAVE_UNROLL
      for (int v = 0; v < kVectors; ++v) {
        Edge edge;
        for (int k = 0; k < Strip::kEdgeParts; ++k)
          edge.part[k] = Top ? Ops::all(0) : edges[column].of_vector[v].part[k];
        strips[v].advance(
            costs, [&](int /*k*/) { return words[v]; }, edge, NoRecord());
        if constexpr (!Bottom) edges[column].of_vector[v] = edge;
        for (int k = 0; Bottom && k < Strip::kEdgeParts; ++k) bits[v] += edge.part[k];
      }
    }
    for (int v = 0; Bottom && v < kVectors; ++v) std::ranges::copy(Ops::lanes(bits[v]), sums.begin() + v * Ops::kLanes);
  }

  const Scheme& scheme_;
  Workspace& workspace_;
  int strips_ = 0;
  std::vector<Slot> slots_;
  int shift_ = 0;
  Word* profile_ = nullptr;
  Strip* borders_ = nullptr;
  PerLane left_scores_ = {};
  PerLane scores_ = {};
};
