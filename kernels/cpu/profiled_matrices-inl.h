// LaneMatrices in which all lanes have the same column sequence. The scores of the row sequences against each symbol
// can then be tabulated once, as a profile, and the inner loop just loads them. The profile is laid out as
// [strip][column symbol][word].

template <class Strip>
class ProfiledMatrices final : public GridMatrices<Strip::Ops::kLanes> {
  using Matrices = LaneMatrices<Strip>;

 public:
  static constexpr int kLanes = Matrices::kLanes;
  using PerLane = std::array<int, kLanes>;

  ProfiledMatrices(const Scheme& scheme, Workspace& workspace)
      : scheme_(scheme), workspace_(workspace), matrices_(scheme, workspace) {}

  [[nodiscard]] int saturated() const override { return Matrices::kSaturated; }

  void set_rows(const std::array<const uint8_t*, kLanes>& symbols, const PerLane& lengths) override {
    for (int lane = 0; lane < kLanes; ++lane) pairs_[lane] = {.rows = symbols[lane], .m = lengths[lane]};
    matrices_.set_rows(pairs_);
    profile_ = workspace_.profile.get<typename Strip::Word>(matrices_.strips() * strip_words());
    for (int s = 0; s < matrices_.strips(); ++s) {
      const auto rows_of = [&](int lane) { return matrices_.rows(s, lane); };
      profiler_.fill(rows_of, profile_ + s * strip_words());
    }
  }

  const PerLane& score(const uint8_t* columns, int n, const PerLane& floors) override {
    columns_ = columns;
    for (int lane = 0; lane < kLanes; ++lane) {
      pairs_[lane].n = n;
      pairs_[lane].floor = floors[lane];
    }
    return scores_ = matrices_.score(pairs_, *this);
  }

  /// This makes the class a Source for LaneMatrices.
  [[nodiscard]] auto strip(int s) const {
    // The columns would ask for the next strip's words in no order that the processor can foresee.
    constexpr size_t kWordsPerLine = greater<size_t>(1, 64 / sizeof(typename Strip::Word));
    if (matrices_.strips() * strip_words() * sizeof *profile_ > kCachedProfileBytes && s + 1 < matrices_.strips()) {
      for (size_t k = 0; k < strip_words(); k += kWordsPerLine) touch(profile_ + (s + 1) * strip_words() + k);
    }
    return [profile = profile_ + s * strip_words(), symbols = columns_](ptrdiff_t column) {
      return [words = profile + size_t{symbols[column]} * Strip::kWords](int k) { return words[k]; };
    };
  }

 private:
  [[nodiscard]] size_t strip_words() const { return size_t{Strip::kWords} * scheme_.symbols; }

  const Scheme& scheme_;
  Workspace& workspace_;
  Matrices matrices_;
  Profiler<Strip> profiler_{scheme_};
  typename Matrices::Pairs pairs_ = {};
  PerLane scores_ = {};
  typename Strip::Word* profile_ = nullptr;
  const uint8_t* columns_ = nullptr;
};
