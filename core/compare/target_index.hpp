#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "core/engine/context.hpp"
#include "core/filters/index.hpp"
#include "core/filters/kept_indexes.hpp"

namespace pairwave {

/// Skips a filter for a while after a batch in which it did not pay.
class Backoff {
 public:
  [[nodiscard]] bool should_try() { return skips_ <= 0 || skips_-- <= 0; }
  void record(size_t queries, size_t failures) { skips_ = 4 * failures > 3 * queries ? kSkips : 0; }

 private:
  static constexpr int kSkips = 15;
  std::atomic<int> skips_ = 0;
};

/// An index of a comparison's targets, in as many parts as its memory demands. It is built at first use.
class TargetIndex {
 public:
  /// Some of the targets, which are indexed together.
  struct Part {
    TargetRange range;
    size_t keys = 0;
  };

  /// `kept` is null unless the targets serve later comparisons too.
  TargetIndex(Context& context, const SequenceSet& targets, IndexType type, size_t bytes, KeptIndexes* kept,
              ForEach for_each);
  TargetIndex(const TargetIndex&) = delete;
  TargetIndex& operator=(const TargetIndex&) = delete;
  ~TargetIndex() { drop(); }

  [[nodiscard]] const IndexType::Settings& settings() const { return type_.settings; }
  /// Empty if a single target takes too much memory.
  [[nodiscard]] std::span<const Part> parts() const { return parts_; }
  /// The number of the part that is in memory.
  [[nodiscard]] size_t resident_part() const { return resident_ != nullptr ? resident_ - parts_.data() : 0; }
  /// Only one part is in memory. This builds it if it is another, so with several parts batches take turns.
  const Index& of(const Part& part);
  /// What it takes to build each part once. Later comparisons repay an index that is kept.
  [[nodiscard]] double cost() const;

  Backoff& backoff() { return backoff_; }

 private:
  [[nodiscard]] bool is_kept() const { return kept_ != nullptr && parts_.size() == 1; }
  void drop();

  Context& context_;
  const SequenceSet& targets_;
  IndexType type_;
  KeptIndexes* kept_;
  ForEach for_each_;
  std::vector<Part> parts_;
  const Part* resident_ = nullptr;
  std::shared_ptr<const Index> index_;
  size_t reserved_ = 0;
  Backoff backoff_;
};

}  // namespace pairwave
