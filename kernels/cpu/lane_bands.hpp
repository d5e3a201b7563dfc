#pragma once

#include <array>
#include <span>

#include "kernels/model/band.hpp"

namespace pairwave::cpu {

/// Where the rows of one lane's strip are. `first` is negative if the strip starts with pad rows.
struct LaneRows {
  const uint8_t* symbols;
  int first;

  [[nodiscard]] int operator[](int offset) const { return first + offset < 0 ? kPadSymbol : symbols[first + offset]; }
};

/// The bands of the matrices in a vector's lanes. Shorter row sequences are padded on top, so that all matrices end in
/// the same row. The lanes move together, so they share one band, which covers the band that each of them needs.
class LaneBands {
 public:
  /// One for each lane.
  using Pairs = std::span<const Pair>;

  LaneBands(const Scheme& scheme, int strip_rows) : scheme_(scheme), strip_rows_(strip_rows) {}

  void set_rows(Pairs pairs);
  /// Starts a search for scores, in bands that are guessed from what earlier pairs needed. A lane whose pair cannot
  /// reach its floor is idle. Returns whether any is active.
  bool guess(Pairs pairs);
  /// Takes the outcomes' scores, and widens the bands that do not settle them. Returns whether any lane is still
  /// active.
  bool settle(Pairs pairs, std::span<int> scores);
  /// Takes the bands of the first `count` pairs, whose floors are their scores, for a traceback.
  void follow_scores(Pairs pairs, int count);

  [[nodiscard]] int strips() const { return strips_; }
  [[nodiscard]] LaneRows rows(int strip, int lane) const {
    return {lanes_[lane].rows.symbols, lanes_[lane].rows.first + strip * strip_rows_};
  }
  [[nodiscard]] const Tiling& tiling() const { return tiling_; }
  /// The fewest columns of any active lane.
  [[nodiscard]] int shortest() const { return shortest_; }
  [[nodiscard]] bool active(int lane) const { return lanes_[lane].active; }
  [[nodiscard]] bool guessing(int lane) const { return lanes_[lane].search.guessing(); }
  [[nodiscard]] Outcome& outcome(int lane) { return lanes_[lane].outcome; }
  [[nodiscard]] const Outcome& outcome(int lane) const { return lanes_[lane].outcome; }

 private:
  static constexpr int kMostLanes = 64;

  struct Lane {
    LaneRows rows = {};
    bool active = false;
    BandSearch search;
    Outcome outcome;
  };

  bool cover_active_lanes(Pairs pairs, bool tracing);

  const Scheme& scheme_;
  int strip_rows_;
  int strips_ = 0;
  int slack_ = kNoGuess;
  int needed_slack_ = -1;  ///< By the last pairs, if there were any.
  Tiling tiling_;
  int shortest_ = 0;
  std::array<Lane, kMostLanes> lanes_;
};

}  // namespace pairwave::cpu
