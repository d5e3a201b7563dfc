// Looks for a band that holds an optimal path, narrows that band on its way down the matrix, and walks back through the
// records.
#include "kernels/cpu/long_matrix.hpp"

#include <optional>

#include "kernels/cpu/tuning.hpp"
#include "kernels/recurrence/checkpoints.hpp"
#include "kernels/recurrence/narrowing.hpp"

namespace pairwave::cpu {
namespace {

class LongMatrix {
 public:
  /// The strip at which it turned out that no path in the band reaches the goal, if there is one.
  using DeadEnd = std::optional<int>;

  struct Checkpoint {
    std::vector<uint8_t> edges;
    Tiling tiling;
    Narrowing narrowing;
  };

  explicit LongMatrix(Sweeper& sweeper)
      : sweeper_(sweeper), scheme_(sweeper.scheme()), pair_(sweeper.pair()), tiling_(sweeper.tiling()) {}

  /// Returns the score, which is exact if it reaches the pair's floor.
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
      DeadEnd dead_end;
      if (recorded) {
        record(0, tiling_.strips);
      } else if (fits) {
        dead_end = fill(0, tiling_.strips);
      } else {
        pieces.emplace(*this, 0, tiling_.strips, budget).save([&](int first, int last) {
          dead_end = fill(first, last);
          return !dead_end;
        });
      }
      return dead_end;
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
    start(letters_.steps_to_reach(scheme_, pair_, pair_.floor), pair_.floor);
    goal_ = {pair_.m, pair_.n, pair_.floor};
    budget_ = budget;
    if (record_bytes() * tiling_.strips <= budget) {
      record(0, tiling_.strips);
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
  [[nodiscard]] size_t record_bytes() const { return sweeper_.record_bytes(); }
  [[nodiscard]] size_t checkpoint_bytes() const { return sweeper_.sizes().edge_bytes * tiling_.width(); }
  [[nodiscard]] Checkpoint save(int s) {
    if (scheme_.unit_costs()) narrowing_.pass(sweeper_.edges(), tiling_, s);
    return {edges_above(s), tiling_, narrowing_};
  }
  void restore(int s, const Checkpoint& checkpoint) {
    const int columns = tiling_.columns;
    tiling_ = checkpoint.tiling;
    narrowing_ = checkpoint.narrowing;
    std::ranges::copy(checkpoint.edges, sweeper_.edges(tiling_.first(s)));
    tiling_.columns = columns;
    goal_ = {walk_.row(), walk_.column(), walk_.score()};
    narrow(s);
  }
  DeadEnd fill(int first, int last) {
    while (first < last) {
      const int next = can_narrow() || sweeper_.has_helpers() ? end_of_stage(first, last) : last;
      sweep(std::exchange(first, next), next);
      if (next < tiling_.strips && !narrow(next)) return next;
    }
    return std::nullopt;
  }
  void fill_and_walk(int first, int last) {
    if (record_bytes() <= budget_ / 2 || last - first > 1) {
      record(first, last);
      return walk_records(first);
    }
    // Not even one strip's records fit. One sweep leaves a snapshot before each stretch of columns, from which the
    // stretches that the walk crosses are swept again.
    const std::vector<uint8_t> top = edges_above(first);
    tiling_.columns = walk_.column();
    sweeper_.take_snapshots(budget_ / 2);
    sweep(first, last);
    while (!walk_.arrived() && walk_.row() > tiling_.first_row(first)) {
      tiling_.columns = walk_.column();
      sweeper_.resume_before(first, walk_.column(), top);
      record(first, last);
      walk_records(first);
    }
    sweeper_.drop_snapshots();
  }

 private:
  /// Tries ever wider bands. fill_band(sure) fills one, and returns what fill() does. It is `sure` if the pair is known
  /// to reach its floor, and the band to settle it.
  template <class FillBand>
  int search_bands(int slack, FillBand fill_band) {
    BandSearch search(scheme_, pair_, greater<int64_t>(kFirstSlack, int64_t{slack} * 2), letters_);
    search.skip_wide_guess(pair_);
    for (int known = pair_.floor;; known = greater(known, outcome_.score)) {
      start(search.steps(), kUnknown);
      // A lower score would not settle the pair, so the paths to one may be left out.
      const int64_t settling = score_ceiling(scheme_, pair_.m, pair_.n, search.steps() - 1) + 1;
      goal_ = {pair_.m, pair_.n, static_cast<int>(greater<int64_t>(settling, known))};
      const int diagonals = tiling_.high - tiling_.low;
      const DeadEnd dead_end = fill_band(!search.guessing() && known > pair_.floor);
      if (dead_end && !search.guessing()) return kRejected;
      if (dead_end) follow_best_cells(*dead_end, diagonals / kDiagonalsPerFollowed);
      offer_ends();
      const auto growth = band_growth(dead_end.value_or(tiling_.strips), tiling_.strips);
      if (search.settled_by(scheme_, pair_, outcome_.score, growth, strip_rows())) return outcome_.score;
    }
  }

  [[nodiscard]] int strip_rows() const { return sweeper_.sizes().strip_rows; }
  [[nodiscard]] Narrowing fresh_narrowing() const { return {sweeper_.sizes().edge_parts, scheme_.gap_extend}; }

  void start(int steps, int wanted) {
    tiling_ = Tiling(pair_.m, pair_.n, steps, strip_rows());
    outcome_ = {.wanted = wanted};
    narrowing_ = fresh_narrowing();
  }

  [[nodiscard]] std::vector<uint8_t> edges_above(int s) const {
    if (s == 0) return {};
    return {sweeper_.edges(tiling_.first(s)), sweeper_.edges(tiling_.last(s - 1))};
  }

  /// A band that is hardly wider than its strips are tall would gain little. It is filled to the end instead, and its
  /// score bounds the later bands.
  [[nodiscard]] bool can_narrow() const {
    return scheme_.unit_costs() && scheme_.end_to_end() && tiling_.high - tiling_.low > strip_rows();
  }
  bool narrow(int s) { return !can_narrow() || narrowing_.narrow(scheme_, sweeper_.edges(), goal_, s, tiling_); }

  /// Fills the strips from `first` on, in a band of about so many diagonals.
  void follow_best_cells(int first, int diagonals) {
    for (int next = first; first < tiling_.strips; first = next) {
      narrowing_.follow(scheme_, sweeper_.edges(), greater(diagonals, strip_rows()) / 2, first, tiling_);
      narrowing_.pass(sweeper_.edges(), tiling_, first);
      next = end_of_stage(first, tiling_.strips);
      sweep(first, next);
    }
    narrowing_.extend(sweeper_.edges(), tiling_.last(tiling_.strips - 1), pair_.n);
  }

  /// Between two stages, the band is narrowed and the team's size is decided.
  [[nodiscard]] int end_of_stage(int first, int last) const {
    return lesser(last, first + kStripsPerStage * sweeper_.threads());
  }

  void offer_ends() {
    if (outcome_.wanted != kUnknown && scheme_.ends_in_corner())
      return outcome_.offer(outcome_.wanted, pair_.m, pair_.n);
    outcome_.offer_borders(scheme_, pair_.m, pair_.n);
    sweeper_.offer_last_row(outcome_);
  }

  void record(int first, int last) { sweeper_.sweep(first, last, true, outcome_); }
  void sweep(int first, int last) { sweeper_.sweep(first, last, false, outcome_); }
  void walk_records(int first) { sweeper_.walk_records(first, walk_); }

  Sweeper& sweeper_;
  const Scheme& scheme_;
  const Pair& pair_;
  Tiling& tiling_;
  LetterCeiling letters_ = LetterCeiling::of(scheme_, pair_);
  size_t budget_ = 0;
  Goal goal_;
  Narrowing narrowing_ = fresh_narrowing();
  Outcome outcome_;
  Walk walk_;
};

}  // namespace

void run_long_pair(const PairTask& task, uint32_t index, int slack, Sweeper& sweeper) {
  LongMatrix matrix(sweeper);
  Run* runs = task.alignments != nullptr ? task.room_for_runs(sweeper.pair()) : nullptr;
  if (task.scores == nullptr) {
    task.deliver(index, matrix.trace(runs, task.trace_bytes), runs);
  } else if (task.alignments != nullptr && task.scheme->ends_in_corner()) {
    const auto [score, walk] = matrix.score_and_trace(slack, runs, task.trace_bytes);
    task.scores[index] = score;
    if (walk) task.deliver(index, *walk, runs);
  } else {
    task.scores[index] = matrix.score(slack);
  }
}

}  // namespace pairwave::cpu
