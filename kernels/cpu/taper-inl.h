// Narrows a band on the way down the matrix. The more a path has lost already, the less room it has for detours, so the
// lower part of a band can usually be narrower than the top.
//
// At a few rows, each side of the band is cut back to a diagonal that is guessed from earlier pairs. The cell of that
// diagonal in that row gives a ceiling: no path through it, or further out, can end with a higher score. If the final
// score reaches the ceiling of every cut, it is the one that the whole band would have given. If not, the pair is run
// again without cuts.

template <int Lanes>
class Taper {
 public:
  using PerLane = std::array<int, Lanes>;

  void begin() {
    for (Cut& cut : cuts_) cut.made = 0;
    ceilings_.fill(kRejected);
  }

  /// Cuts a side that is `width` diagonals wide, and returns its new width. ceilings_at(offset, ceilings) gives each
  /// lane's ceiling for paths that go that many diagonals out.
  template <class CeilingsAt>
  int cut(int stage, int side, int width, CeilingsAt ceilings_at) {
    if (width < 1) return width;
    Cut& cut = cuts_[2 * stage + side];
    cut.made = clamped(cut.guess, 1, width);
    ceilings_at(cut.made, cut.ceilings);
    for (int lane = 0; lane < Lanes; ++lane) ceilings_[lane] = greater(ceilings_[lane], cut.ceilings[lane]);
    return cut.made - 1;
  }

  /// The highest score that a path which was cut off could have in this lane.
  [[nodiscard]] int ceiling(int lane) const { return ceilings_[lane]; }

  /// Adjusts the guesses for the next pass. `bearable` is the highest ceiling with which each lane would still have
  /// been settled. Moving a cut out by one diagonal lowers its ceiling by at most `slope`.
  void learn(const PerLane& bearable, int slope) {
    for (Cut& cut : cuts_) {
      if (cut.made == 0) continue;
      int spare = INT32_MAX;
      for (int lane = 0; lane < Lanes; ++lane) spare = lesser(spare, bearable[lane] - cut.ceilings[lane]);
      cut.guess = next_cut(cut.guess, greater(0, cut.made - spare / slope));
    }
  }

 private:
  struct Cut {
    int guess = kNoGuess;
    int made = 0;  ///< How many diagonals out it was in this pass; zero if it was left out.
    PerLane ceilings;
  };

  std::array<Cut, 2 * kTaperStages> cuts_;
  PerLane ceilings_;
};
