// Listed pairs that have their row sequence in common, as the windows of a long target do. Their matrices are
// transposed, so that the lanes share a column sequence as they do in a grid. Nothing else uses the lanes' profile, so
// it is made a strip at a time, and stays in the cache.

template <class Strip>
class SharedQuery {
  using Matrices = LaneMatrices<Strip>;

 public:
  static constexpr size_t kLanes = Matrices::kLanes;
  static constexpr int kSaturated = Matrices::kSaturated;

  SharedQuery(const Scheme& scheme, Workspace& workspace)
      : scheme_(scheme.transposed()), workspace_(workspace), matrices_(scheme_, workspace) {}

  /// Gives the scores of up to kLanes pairs.
  std::array<int, kLanes> score(std::span<const Pair> all, std::span<const uint32_t> indices) {
    typename Matrices::Pairs pairs;
    for (size_t lane = 0; lane < kLanes; ++lane) {
      const Pair& pair = all[indices[lane < indices.size() ? lane : 0]];
      pairs[lane] = {pair.columns, pair.rows, pair.n, pair.m, lane < indices.size() ? pair.floor : kUnknown};
    }
    query_ = pairs[0].columns;
    matrices_.set_rows(pairs);
    return matrices_.score(pairs, *this);
  }

  /// This makes the class a Source for LaneMatrices.
  auto strip(int s) {
    auto* profile = workspace_.profile.get<typename Strip::Word>(size_t{Strip::kWords} * scheme_.symbols);
    profiler_.fill([&](int lane) { return matrices_.rows(s, lane); }, profile);
    return [profile, symbols = query_](ptrdiff_t column) {
      return [words = profile + size_t{symbols[column]} * Strip::kWords](int k) { return words[k]; };
    };
  }

 private:
  Scheme scheme_;
  Workspace& workspace_;
  Matrices matrices_;
  Profiler<Strip> profiler_{scheme_};
  const uint8_t* query_ = nullptr;
};

/// Scores local pairs in cells of this type. It leaves in `indices` those that do not fit, or of which too few share a
/// query to use one in so many lanes.
template <class Cell>
unsigned run_sharing_queries(const PairTask& task, std::vector<uint32_t>& indices, size_t lanes_per_pair) {
  using Lanes = SharedQuery<Gotoh<CellOps<Cell>, kGridCellRows, true>>;
  const Scheme& scheme = *task.scheme;
  const size_t fewest = greater<size_t>(2, Lanes::kLanes / lanes_per_pair);
  if (indices.size() < fewest) return 0;
  const auto query_of = [&](uint32_t index) { return task.pairs[index].rows; };
  std::vector<uint32_t> hopeful;
  std::ranges::copy_if(indices, std::back_inserter(hopeful), [&](uint32_t index) {
    const Pair& pair = task.pairs[index];
    return sizeof(Cell) == 1 ? pair.floor < Lanes::kSaturated : scheme.fits_16_bits(pair.m, pair.n);
  });
  std::ranges::stable_sort(hopeful, {}, query_of);

  std::optional<Lanes> lanes;
  for (std::span<const uint32_t> rest = hopeful; !rest.empty();) {
    const size_t sharing = std::ranges::upper_bound(rest, query_of(rest[0]), {}, query_of) - rest.begin();
    const std::span<const uint32_t> group = rest.first(lesser(sharing, Lanes::kLanes));
    rest = rest.subspan(group.size());
    if (group.size() < fewest) continue;
    if (!lanes) lanes.emplace(scheme, *task.workspace);
    const auto scores = lanes->score(task.pairs, group);
    for (size_t lane = 0; lane < group.size(); ++lane) {
      if (scores[lane] < Lanes::kSaturated) task.scores[group[lane]] = greater(scores[lane], 0);
    }
  }
  if (!lanes) return 0;
  std::erase_if(indices, [&](uint32_t index) { return task.scores[index] != kRejected; });
  return kSharedLanes;
}
