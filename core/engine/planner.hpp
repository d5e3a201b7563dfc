#pragma once

#include <atomic>

#include "core/engine/batch.hpp"
#include "core/input/input.hpp"

namespace pairwave {

/// How large a batch may be. It always holds at least one query.
struct BatchLimits {
  size_t bytes = 0;  ///< Of input, rows and text.
  size_t rows = 0;   ///< These four keep a device busy without making the batch slow.
  size_t listed_pairs = 0;
  double pairs = 0;
  double cells = 0;
  double sparse_share = 1;  ///< Of `rows`, for a sparse batch, whose few hits stand for much work.
  Need need = Need::score;
  bool sparse = false;  ///< Most pairs may give no row.
};

/// Cuts a command's pairs into batches, in output order. Queries are dealt to shards in turn.
class Planner {
 public:
  Planner(const Planner&) = delete;
  Planner& operator=(const Planner&) = delete;
  virtual ~Planner() = default;

  /// Plans the next batch, or returns false at the end.
  bool plan(Batch& batch, const BatchLimits& limits);
  /// Tells how many hits a batch gave, so that later ones are sized to fit.
  void learn(uint64_t pairs, uint64_t hits) {
    hit_rate_ = (static_cast<double>(hits) + 1) / (static_cast<double>(pairs) + 1);
  }

  /// Null if the targets are streamed.
  [[nodiscard]] virtual const Records* held_targets() const { return nullptr; }
  /// So far, in all shards.
  [[nodiscard]] uint64_t queries() const { return dealt_; }
  /// Of what has been read beside the sequence files.
  [[nodiscard]] virtual uint64_t fingerprint() const { return 0; }

 protected:
  Planner(const Scoring& scoring, const std::optional<Shard>& shard)
      : scoring_(scoring), shard_(shard.value_or(Shard())) {}

  /// Adds slots, and sets the batch's records, shape, pairs, cells and progress.
  virtual void fill(Batch& batch, const BatchLimits& limits) = 0;

  /// Whether the next query is this shard's.
  [[nodiscard]] bool next_is_mine() const { return shard_.count == 1 || dealt_ % shard_.count == shard_.index; }
  void deal() { ++dealt_; }
  [[nodiscard]] double hit_rate() const { return hit_rate_; }

  /// Throws an InputError if the pair's score could overflow.
  void check_size(const Batch& batch, uint32_t query, uint32_t target) const;
  /// An estimate of the memory that a row takes, given the letters of its two sequences.
  static double row_bytes(Need need, double letters);

 private:
  const Scoring& scoring_;
  Shard shard_;
  uint64_t dealt_ = 0;
  std::atomic<double> hit_rate_ = 1;
};

/// The inputs must have been started. Those that a command holds are read here.
std::unique_ptr<Planner> plan_pairs(const Job& job, const Scoring& scoring, std::span<Input> inputs, const Warn& warn);
std::unique_ptr<Planner> plan_rectangles(const Job& job, const Scoring& scoring, std::span<Input> inputs, Shape shape);

}  // namespace pairwave
