#pragma once

#include "core/engine/context.hpp"
#include "core/engine/selector.hpp"
#include "core/filters/finder.hpp"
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

/// The filters that a comparison of rectangles uses. They are chosen by estimates of cost, and by a sample of queries.
class FilterPlan {
 public:
  /// Some of the targets, which are indexed together.
  struct Part {
    TargetRange range;
    size_t keys = 0;
  };

  /// Builds the index, if one pays. `cells` is the estimate for the whole comparison without filters.
  /// `kept` is null unless the targets serve later comparisons too.
  FilterPlan(Context& context, const Scoring& scoring, const Selector& selector, const Overview& overview, double cells,
             KeptIndexes* kept, std::stop_token stop);
  FilterPlan(const FilterPlan&) = delete;
  FilterPlan& operator=(const FilterPlan&) = delete;
  ~FilterPlan() { drop_index(); }

  /// Whether any pair may go without a score.
  [[nodiscard]] bool drops_pairs() const { return bound_ || !parts_.empty(); }
  /// The share of the kernels' work that is expected to be left.
  [[nodiscard]] double share() const { return share_; }
  /// Opens the bound's backends, on the same kind of device, and fits the batches to the work that is left.
  void adapt(Devices& main);

  [[nodiscard]] const std::optional<Bound>& bound() const { return bound_; }
  [[nodiscard]] Devices* bound_devices() const { return bound_devices_.get(); }
  [[nodiscard]] const EditLimit& limit() const { return limit_; }
  [[nodiscard]] std::span<const uint32_t> first_twins() const { return first_twins_; }
  /// How many candidates a batch may hold at once.
  [[nodiscard]] size_t room() const { return room_; }

  /// Empty if there is no index.
  [[nodiscard]] std::span<const Part> parts() const { return parts_; }
  /// The number of the part whose index is in memory.
  [[nodiscard]] size_t resident_part() const { return indexed_ != nullptr ? indexed_ - parts_.data() : 0; }
  /// Only one part's index is in memory. This builds it if it is another's, so with several parts batches take turns.
  const Index& index_of(const Part& part);
  [[nodiscard]] const ForEach& for_each() const { return for_each_; }
  [[nodiscard]] int threads() const { return context_.pool().size(); }
  Backoff& index_backoff() { return index_backoff_; }
  Backoff& bound_backoff() { return bound_backoff_; }

 private:
  void choose_index(const Overview& overview, double cells);
  void try_sample(const Overview& overview, std::span<const uint32_t> sample, double cells);
  void drop_index();

  Context& context_;
  const Scoring& scoring_;
  const Selector& selector_;
  const Records& targets_;
  KeptIndexes* kept_;
  std::stop_token stop_;
  ForEach for_each_;
  std::optional<Bound> bound_;
  std::unique_ptr<Devices> bound_devices_;
  EditLimit limit_;
  std::vector<uint32_t> own_twins_;
  std::span<const uint32_t> first_twins_;
  double share_;
  size_t room_ = 0;

  IndexType type_;
  std::vector<Part> parts_;
  const Part* indexed_ = nullptr;
  std::shared_ptr<const Index> index_;
  size_t reserved_ = 0;
  Backoff index_backoff_;
  Backoff bound_backoff_;
};

}  // namespace pairwave
