#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <optional>

#include "core/compare/compare.hpp"
#include "core/compare/target_index.hpp"
#include "core/engine/selector.hpp"
#include "core/filters/index_choice.hpp"

namespace pairwave {

/// The filters that a comparison of rectangles uses. They are chosen by their costs, and by a sample of the queries.
class FilterPlan {
 public:
  /// Builds an index, if one pays.
  FilterPlan(Context& context, const Scoring& scoring, const Selector& selector, const Overview& overview,
             const Request& request);

  /// Whether any pair may go without a score.
  [[nodiscard]] bool drops_pairs() const { return bound_ || index_; }
  /// The share of the kernels' work that is expected to be left.
  [[nodiscard]] double share() const { return share_; }
  /// Opens the bound's backends, on the same kind of device, and fits the batches to the work that is left.
  void adapt(Devices& main);

  [[nodiscard]] const std::optional<Bound>& bound() const { return bound_; }
  [[nodiscard]] Devices* bound_devices() const { return bound_devices_.get(); }
  Backoff& bound_backoff() { return bound_backoff_; }
  /// As in Rectangle.
  [[nodiscard]] int relaxed_block() const { return relaxed_block_; }
  [[nodiscard]] const EditLimit& limit() const { return limit_; }
  [[nodiscard]] std::span<const uint32_t> first_twins() const { return first_twins_; }
  /// Whether a target has enough earlier twins to fill any top.
  [[nodiscard]] bool is_spare(uint32_t target) const { return !is_spare_.empty() && is_spare_[target]; }
  /// Whether the host should find windows for leads. A GPU fills whole matrices in less time.
  [[nodiscard]] bool locates() const { return locates_; }
  /// How many candidates a batch may hold at once.
  [[nodiscard]] size_t room() const { return room_; }

  /// The one that suits the first queries, or null.
  [[nodiscard]] TargetIndex* index() const { return index_.get(); }
  /// Later queries may be of another kind. This gives an index for those that are left, once scanning for their like
  /// has cost enough to repay it. It has a single part. Any thread may call this. With `instead`, the queries have not
  /// tried the first index, which is good enough unless it is of the wrong kind.
  std::shared_ptr<TargetIndex> later_index(const Records& queries, std::span<const uint32_t> left, double scan_cost,
                                           bool instead);

  [[nodiscard]] const ForEach& for_each() const { return for_each_; }
  [[nodiscard]] int threads() const { return context_.pool().size(); }

 private:
  struct LaterIndex {
    std::shared_ptr<TargetIndex> index;
    double forgone = 0;  ///< What the scans have cost that it could have spared.
  };

  void choose_first_index(const Overview& overview, double cells);
  void choose_block(const Overview& overview, const Request& request);
  void try_sample(const Records& queries, std::span<const uint32_t> sample, double cells);

  Context& context_;
  const Scoring& scoring_;
  const Selector& selector_;
  const Records& targets_;
  KeptIndexes* kept_;
  std::stop_token stop_;
  ForEach for_each_;

  std::optional<Bound> bound_;
  std::unique_ptr<Devices> bound_devices_;
  Backoff bound_backoff_;
  int relaxed_block_ = 0;
  EditLimit limit_;
  IndexPurpose purpose_;
  std::vector<uint32_t> own_twins_;
  std::span<const uint32_t> first_twins_;
  std::vector<bool> is_spare_;
  double share_;
  size_t room_ = 0;
  bool locates_ = false;

  bool may_index_;
  std::unique_ptr<TargetIndex> index_;
  std::mutex later_mutex_;
  std::list<LaterIndex> later_;  ///< The one that was wanted last is first.
};

}  // namespace pairwave
