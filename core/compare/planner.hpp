// Which pairs a comparison has, and how they are cut into batches.
#pragma once

#include <atomic>

#include "core/compare/batch.hpp"
#include "core/engine/batch_limits.hpp"

namespace pairwave {

/// What is known of a comparison's rectangles before the first one is planned.
struct Overview {
  Block queries;  ///< All of them, or the first that have been read. Null if there are none.
  const Records* targets;
  Shape shape;
};

/// Cuts pairs into batches, in the order of their results. Queries are dealt to the shards in turn, like cards.
class Planner {
 public:
  Planner(const Planner&) = delete;
  Planner& operator=(const Planner&) = delete;
  virtual ~Planner() = default;

  /// Plans the next batch, or returns false at the end. Only one thread can do this at a time, so it does little.
  bool plan(Batch& batch, const BatchLimits& limits);
  /// Does the rest of the work on a planned batch. Many threads do this at once.
  void complete(Batch& batch) const;
  /// Tells how many hits a batch gave, so that later ones are sized to fit.
  void learn(uint64_t pairs, uint64_t hits) {
    hit_rate_ = (static_cast<double>(hits) + 1) / (static_cast<double>(pairs) + 1);
  }

  [[nodiscard]] const Scoring& scoring() const { return scoring_; }
  /// The queries that have been dealt so far, to any shard.
  [[nodiscard]] uint64_t queries() const { return dealt_; }
  /// Whether each pair stands alone, rather than in a rectangle of queries and targets.
  [[nodiscard]] virtual bool lists_pairs() const { return true; }
  /// The share of all pairs that are within a group.
  [[nodiscard]] virtual double share_in_groups() const { return 1; }
  /// Nothing if the pairs are listed. It lasts until the first batch is planned.
  virtual std::optional<Overview> overview() { return std::nullopt; }

 protected:
  Planner(const Scoring& scoring, const Shard& shard) : scoring_(scoring), shard_(shard) {}

  /// Chooses the batch's queries, and sets its bytes and progress. Returns false if none is left.
  virtual bool choose(Batch& batch, const BatchLimits& limits) = 0;
  /// Sets whatever choose() left out of the batch's records, slots, pairs and cells.
  virtual void fill(Batch& /*batch*/) const {}

  [[nodiscard]] const Shard& shard() const { return shard_; }
  /// Whether the next query is this shard's.
  [[nodiscard]] bool next_is_mine() const { return shard_.count == 1 || dealt_ % shard_.count == shard_.index; }
  /// How many queries go to other shards before this one gets its next.
  [[nodiscard]] uint64_t queries_before_mine() const {
    return (shard_.index + shard_.count - dealt_ % shard_.count) % shard_.count;
  }
  void deal(uint64_t queries = 1) { dealt_ += queries; }
  [[nodiscard]] std::optional<double> hit_rate() const {
    const double rate = hit_rate_;
    return rate > 0 ? std::optional(rate) : std::nullopt;
  }

  /// Throws an InputError if the pair's score could overflow.
  void check_size(const Batch& batch, uint32_t query, uint32_t target) const;
  /// An estimate of the memory that a selected pair takes, given the letters of its two sequences.
  static double result_bytes(Detail detail, double letters);

 private:
  const Scoring& scoring_;
  Shard shard_;
  uint64_t dealt_ = 0;
  std::atomic<double> hit_rate_ = 0;  ///< Zero until it is learnt.
};

/// Pairs of held records, by their indices.
class PairList {
 public:
  struct Entry {
    uint32_t query;
    uint32_t target;
  };

  PairList() = default;
  PairList(const PairList&) = delete;
  PairList& operator=(const PairList&) = delete;
  virtual ~PairList() = default;

  /// Nothing at the end.
  virtual std::optional<Entry> next() = 0;
  [[nodiscard]] virtual std::optional<double> progress() const = 0;
};

// A planner keeps references to all that it is given. Held records need their readings.

/// Record i with record i or, if both sources are one, the first record with the second, and so on.
std::unique_ptr<Planner> plan_pairs(const Scoring& scoring, Source& queries, Source& targets, const Shard& shard = {});
std::unique_ptr<Planner> plan_list(const Scoring& scoring, const Records& queries, const Records& targets,
                                   PairList& list, const Shard& shard = {});
std::unique_ptr<Planner> plan_cross(const Scoring& scoring, Source& queries, const Records& targets,
                                    const Shard& shard = {});
std::unique_ptr<Planner> plan_all(const Scoring& scoring, const Records& records, Shape shape, const Shard& shard = {});

}  // namespace pairwave
