// Traces one pair from checkpoints (see checkpoints.hpp).
#include "kernels/cuda/pair_runner.hpp"
#include "kernels/cuda/tuning.hpp"
#include "kernels/recurrence/checkpoints.hpp"
#include "kernels/recurrence/narrowing.hpp"

namespace pairwave::gpu {

/// This is the Matrix that walk_in_pieces() drives.
///
/// A launch takes about as long for many strips as for one, since they run side by side. So the pieces of a pass are
/// filled in a single launch, whose blocks write the checkpoints on their way.
class PairRunner::LargeTrace {
 public:
  /// The edges that left the strip above.
  struct Checkpoint {
    Tiling tiling;
    DeviceBuffer<std::byte> edges;
  };

  LargeTrace(PairRunner& runner, const Order& order) : runner_(runner), order_(order), work_(runner.plan_.pairs[0]) {}

  void run(const Traces& traces) {
    const size_t budget = runner_.scratch_.trace_budget;
    runner_.begin(work_.records + std::max(budget / 2, record_bytes()), true);
    Outcome outcome{.wanted = work_.pair.floor};
    if (runner_.scheme_.ends_in_corner()) {
      outcome.offer(work_.pair.floor, work_.pair.m, work_.pair.n);
      runner_.stream_.upload<Outcome>({&outcome, 1}, runner_.device_outcomes_);
    } else {
      launch(0, tiling().strips, false);
      runner_.find_ends();
      outcome = runner_.stream_.fetch(runner_.launch_.outcomes);
    }
    walk_ = Walk(outcome, nullptr);
    walks_ = runner_.begin_walks(traces);
    walks_.walks = runner_.stream_.filled(runner_.walks_, 1, 0);
    walk_in_pieces(*this, 0, tiling().strips, budget);
    // A walk from an end on the border needs no strip.
    if (!walks_.resume) runner_.walk(walks_);
  }

  [[nodiscard]] const Tiling& tiling() const { return work_.tiling; }
  [[nodiscard]] const Walk& walk() const { return walk_; }
  [[nodiscard]] size_t record_bytes() const { return runner_.planner_.record_bytes_per_strip(work_); }
  [[nodiscard]] size_t checkpoint_bytes() const { return runner_.planner_.edge_bytes(tiling().width()); }

  Checkpoint save(int strip) {
    Checkpoint checkpoint = {tiling()};
    const std::span<std::byte> edges = edges_above(strip);
    checkpoint.edges.reserve(edges.size());
    if (strip > waiting_.first && strip == waiting_.last) {
      waiting_.checkpoints.emplace_back(strip - 1, checkpoint.edges.data());
    } else {
      runner_.stream_.copy(edges.data(), edges.size(), checkpoint.edges.data());
    }
    return checkpoint;
  }

  void restore(int strip, const Checkpoint& checkpoint) {
    launch_waiting();
    work_.tiling = checkpoint.tiling;
    const std::span<std::byte> edges = edges_above(strip);
    runner_.stream_.copy(checkpoint.edges.data(), edges.size(), edges.data());
    runner_.stream_.wait();
    if (runner_.scheme_.unit_costs() && runner_.scheme_.end_to_end()) narrow(strip);
  }

  void fill(int first, int last) {
    if (order_.threads <= kBlock) return launch(first, last, false);
    if (waiting_.first == waiting_.last) waiting_.first = first;
    waiting_.last = last;
  }

  void fill_and_walk(int first, int last) {
    launch(first, last, true);
    runner_.walk(walks_);
    walks_.resume = true;
    walk_ = runner_.stream_.fetch(walks_.walks);
  }

 private:
  /// Strips with a block each, whose launch is put off.
  struct Waiting {
    int first = 0;
    int last = 0;
    std::vector<std::pair<int, std::byte*>> checkpoints;  ///< Each with the strip that writes it.
  };

  void launch(int first, int last, bool record) {
    runner_.planner_.plan_strips(order_, first, last, runner_.plan_);
    for (const auto& [strip, bytes] : waiting_.checkpoints) runner_.plan_.blocks[strip - first].checkpoint = bytes;
    runner_.fill(record);
  }

  void launch_waiting() {
    if (waiting_.first < waiting_.last) launch(waiting_.first, waiting_.last, false);
    waiting_ = {};
  }

  /// Leaves only the diagonals on which a path can get from the top of this strip to where the walk stands.
  void narrow(int strip) {
    constexpr int kTileColumns = 8;
    const int columns = strip == 0 ? 0 : tiling().last(strip - 1);
    tiles_.resize(divide_up(columns, kTileColumns));
    runner_.stream_.download(reinterpret_cast<const uint16_t*>(edges()), std::span(tiles_));
    // Each column gets one more than the change of its score.
    changes_.resize(tiles_.size() * kTileColumns);
    const int level = 1 - runner_.scheme_.gap_extend;
    for (size_t tile = 0; tile < tiles_.size(); ++tile) {
      // See Tile for the bits.
      for (int offset = 0, shift = kTileColumns - 1; offset < kTileColumns; ++offset, --shift) {
        changes_[tile * kTileColumns + offset] =
            level + (tiles_[tile] >> shift & 1) + (tiles_[tile] >> (8 + shift) & 1);
      }
    }
    const Goal goal = {walk_.row(), walk_.column(), walk_.score()};
    Narrowing(1, 1).narrow(runner_.scheme_, changes_.data(), goal, strip, work_.tiling);
  }

  [[nodiscard]] std::byte* edges() const { return runner_.launch_.scratch + work_.edges; }
  [[nodiscard]] std::span<std::byte> edges_above(int strip) const {
    if (strip == 0) return {edges(), 0};
    return {edges() + runner_.planner_.edge_bytes(tiling().first(strip - 1)),
            edges() + runner_.planner_.edge_bytes(tiling().last(strip - 1))};
  }

  PairRunner& runner_;
  Order order_;
  PairWork& work_;
  Waiting waiting_;
  WalkLaunch walks_ = {};
  Walk walk_;
  std::vector<uint16_t> tiles_;
  std::vector<uint8_t> changes_;
};

void PairRunner::trace_large(const Order& order, const Traces& traces) { LargeTrace(*this, order).run(traces); }

}  // namespace pairwave::gpu
