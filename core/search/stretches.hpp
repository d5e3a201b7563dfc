// How targets are dealt to shards, and cut into batches.
#pragma once

#include <deque>

#include "core/search/search.hpp"

namespace pairwave::search {

class LongPlateaus;

/// Where a long target may be cut.
struct Cutting {
  bool among_shards = false;
  bool among_batches = false;
  bool twice = false;  ///< A target that is cut is given two passes.
};

/// Some positions of a target. A site belongs to the stretch in which it starts, so each is found once, and the
/// stretches' sites follow each other in order.
struct Stretch {
  /// To find the top of a target that fills several batches without keeping its sites, they are found twice: first
  /// they are counted, and then they are listed.
  enum class Pass : uint8_t { only, counting, listing };

  uint32_t target = 0;            ///< In its block.
  std::span<const uint8_t> text;  ///< The region of the target that is searched.
  int first = 0;                  ///< The stretch is [first, last) of that.
  int last = 0;
  Pass pass = Pass::only;
  bool continued = false;  ///< As in Slot.
  std::shared_ptr<LongPlateaus> plateaus;
};

/// Stretches of one block of targets, in order.
struct Stretches {
  Block block;
  uint64_t first_target = 0;  ///< The block's place in its source.
  std::deque<Stretch> list;
  std::optional<double> progress;
  size_t sample = 0;

  [[nodiscard]] Stretches without_list() const { return {block, first_target, {}, progress, sample}; }
  /// The letters of a reading that lie in the searched region of a target that is not cut.
  [[nodiscard]] Span part_read_as(const Stretch& stretch, Reading reading) const {
    const auto start = static_cast<int>(stretch.text.data() - block->sequences.symbols(stretch.target));
    return reading.from_copies({start, start + reading.copies * stretch.last}, block->length(stretch.target));
  }
  /// A circle is searched in three copies, and its rows are those that start in the middle one.
  [[nodiscard]] bool has_row_at(uint32_t target, Reading reading, Span letters) const {
    const int length = block->length(target);
    return reading.copies == 1 || reading.to_copies(letters, length).first / length == 1;
  }
  /// Stands for the work on them.
  [[nodiscard]] size_t letters() const;
  /// Moves up to `letters` from the start into a batch.
  Stretches take(size_t letters, const Cutting& cutting);
};

/// Stretches that wait for their turn. A batch that has too many hits is put back, and comes again in smaller ones.
class Backlog {
 public:
  explicit Backlog(Stretches stretches) : rest_(std::move(stretches)) {}

  [[nodiscard]] bool empty() const { return rest_.list.empty(); }
  Stretches take(size_t letters, const Cutting& cutting) { return rest_.take(std::min(letters, limit_), cutting); }
  /// Many hits tend to lie together, so the batches grow again after them.
  void done(const Stretches& batch) { limit_ = std::max(limit_, 2 * std::min(limit_, batch.letters())); }
  void put_back(const Stretches& batch) {
    limit_ = batch.letters() / 4;
    rest_.list.insert(rest_.list.begin(), batch.list.begin(), batch.list.end());
  }

 private:
  Stretches rest_;
  size_t limit_ = SIZE_MAX;  ///< On a batch's letters.
};

/// Reads the targets, and deals them to the shards in turn.
class Dealer {
 public:
  /// The targets get the readings that `searched` needs.
  Dealer(const Samples& targets, const Scoring& searched, const Request& request, const Cutting& cutting)
      : samples_(targets), searched_(searched), request_(request), cutting_(cutting) {}

  [[nodiscard]] const Cutting& cutting() const { return cutting_; }

  /// This shard's next batch, which is empty at the end.
  Stretches next(size_t letters);

  [[nodiscard]] uint64_t dealt() const { return dealt_; }
  /// The targets that start in this shard, and the letters that it searches.
  [[nodiscard]] uint64_t own_targets() const { return own_targets_; }
  [[nodiscard]] uint64_t own_letters() const { return own_letters_; }

 private:
  bool read_block();
  Block next_block();

  const Samples& samples_;
  const Scoring& searched_;
  const Request& request_;
  Cutting cutting_;
  size_t sample_ = 0;
  Source* source_ = nullptr;
  Stretches waiting_;
  uint64_t targets_read_ = 0;
  uint64_t dealt_ = 0;
  uint64_t own_targets_ = 0;
  uint64_t own_letters_ = 0;
  double progress_ = 0;
};

}  // namespace pairwave::search
