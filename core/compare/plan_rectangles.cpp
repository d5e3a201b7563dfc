// Batches that are rectangles: some queries against the held targets. Their pairs are never listed.
#include <numeric>

#include "core/compare/planner.hpp"

namespace pairwave {
namespace {

/// Fewer queries than this cannot share the work of preparing their targets.
constexpr size_t kMinQueries = 64;
/// Long pairs spend little time on their results, so they gain more from sharing than from results in the cache.
constexpr double kCellsOfLongPair = 1e6;
constexpr double kResultsOfLongPairs = 4;
/// In `all`, a batch's corner below the diagonal is wasted. This keeps it a small part of the batch.
constexpr size_t kTargetsPerQuery = 8;

/// Only the queries of one group can share its targets, so a batch needs many.
constexpr size_t kQueriesOfGroups = size_t{1} << 16;

class RectanglePlanner final : public Planner {
 public:
  /// Without a source of queries, the targets are the queries too.
  RectanglePlanner(const Scoring& scoring, Source* queries, const Records& targets, Shape shape, const Shard& shard)
      : Planner(scoring, shard),
        streamed_(queries != nullptr ? std::make_optional<Cursor>(*queries) : std::nullopt),
        targets_(targets),
        shape_(shape),
        tails_(targets_.size() + 1, {0, 0}) {
    for (uint32_t k = targets_.size(); k-- > 0;) {
      const bool longest = k + 1 == targets_.size() || targets_.length(k) > targets_.length(tails_[k + 1].longest);
      tails_[k] = {tails_[k + 1].residues + targets_.length(k), longest ? k : tails_[k + 1].longest};
    }
    if (!targets.groups.empty()) groups_.emplace(targets);
    if (streamed_) return;
    if (groups_ && !targets.places.empty()) {
      order_.resize(targets.size());
      std::iota(order_.begin(), order_.end(), 0);
      std::ranges::sort(order_, {}, [&](uint32_t query) { return targets.places[query]; });
    }
    const Batch whole{.shape = shape,
                      .groups = groups_ ? &*groups_ : nullptr,
                      .results = {.queries = &targets_, .targets = &targets_}};
    for (uint32_t query = 0; query < targets_.size(); ++query) {
      check_query(whole, query);
      total_cells_ += static_cast<double>(cells_of(whole, query));
    }
  }

  [[nodiscard]] bool lists_pairs() const override { return false; }
  [[nodiscard]] double share_in_groups() const override { return groups_ ? groups_->share() : 1; }
  std::optional<Overview> overview() override {
    return Overview{streamed_ ? streamed_->peek() : Block(Block(), &targets_), &targets_, shape_};
  }

 private:
  /// The targets from some index on.
  struct Tail {
    uint64_t residues;
    uint32_t longest;
  };

  bool choose(Batch& batch, const BatchLimits& limits) override {
    batch.shape = shape_;
    batch.groups = groups_ ? &*groups_ : nullptr;
    batch.results.targets = &targets_;
    if (!streamed_) batch.results.queries = &targets_;
    // A guess that is too low makes the batch go round again, so the expected rate is doubled.
    const double guess = static_cast<double>(limits.hits_per_query) / std::max(1U, targets_.size());
    const double rate = limits.sparse ? std::min(1.0, 2 * hit_rate().value_or(guess)) : 1;
    const double mean_target = targets_.mean_length();
    double result_total = 0;
    while (const std::optional<uint32_t> query = next_query(batch)) {
      const uint32_t pairs = batch.target_count(*query);
      if (streamed_) check_query(batch, *query);
      batch.slots.push_back({*query});
      batch.pairs += pairs;
      batch.cells += cells_of(batch, *query);
      result_total +=
          (1 + pairs * rate) * result_bytes(limits.detail, batch.results.queries->length(*query) + mean_target);
      batch.bytes = static_cast<size_t>(result_total) + scoring().views.size() * batch.own_queries.bytes();
      if (batch.bytes >= limits.bytes || large_enough(batch, limits, rate)) break;
    }
    const double bytes_per_result = (result_total + 1) / (static_cast<double>(batch.pairs) * rate + 1);
    batch.max_hits = rate < 1 ? static_cast<size_t>(static_cast<double>(limits.bytes) / bytes_per_result) : batch.pairs;
    batch.results.progress = streamed_ ? streamed_->progress() : cells_dealt_ / std::max(1.0, total_cells_);
    return !batch.slots.empty();
  }

  [[nodiscard]] bool large_enough(const Batch& batch, const BatchLimits& limits, double rate) const {
    const auto pairs = static_cast<double>(batch.pairs);
    const auto cells = static_cast<double>(batch.cells);
    if (batch.slots.size() < kMinQueries) return cells >= limits.cells && cells > limits.cells_of_lone_pair * pairs;
    if (batch.slots.size() >= (groups_ ? kQueriesOfGroups : limits.queries)) return true;
    if (limits.wastes_corner && !groups_ && (shape_ == Shape::later || shape_ == Shape::later_and_self)) {
      const size_t corner = batch.slots.back().query - batch.slots.front().query;
      if (corner * kTargetsPerQuery >= batch.target_count(batch.slots.front().query)) return true;
    }
    const bool long_pairs = cells > kCellsOfLongPair * pairs;
    const double results = static_cast<double>(limits.rows) * (limits.sparse ? limits.sparse_share : 1);
    return pairs * rate >= results * (long_pairs ? kResultsOfLongPairs : 1) || pairs >= limits.pairs ||
           cells >= limits.cells;
  }

  /// This shard's next query, as an index into the batch's queries.
  std::optional<uint32_t> next_query(Batch& batch) {
    for (;;) {
      const bool mine = next_is_mine();
      auto query = static_cast<uint32_t>(queries());
      if (streamed_) {
        const Slice slice = streamed_->take(1);
        if (!slice.block) return std::nullopt;
        query = batch.own_queries.size();
        if (query == 0) batch.results.query_numbering = {queries(), shard().count};
        if (mine) batch.own_queries.append(*slice.block, slice.first, slice.last);
      } else {
        if (query == targets_.size()) return std::nullopt;
        if (!order_.empty()) query = order_[query];
        cells_dealt_ += static_cast<double>(cells_of(batch, query));
      }
      deal();
      if (mine) return query;
    }
  }

  void check_query(const Batch& batch, uint32_t query) const {
    // With Shape::others a record never meets itself, and every other pair also occurs with the earlier record as
    // query.
    const uint32_t first = shape_ == Shape::others ? query + 1 : batch.first_target(query);
    if (first < targets_.size()) check_size(batch, query, tails_[first].longest);
  }

  [[nodiscard]] uint64_t cells_of(const Batch& batch, uint32_t query) const {
    const auto m = static_cast<uint64_t>(batch.results.queries->length(query));
    return m * (tails_[batch.first_target(query)].residues - tails_[batch.group_of(query).last].residues -
                (shape_ == Shape::others ? m : 0));
  }

  std::optional<Cursor> streamed_;
  const Records& targets_;
  Shape shape_;
  std::vector<Tail> tails_;
  std::optional<Groups> groups_;
  std::vector<uint32_t> order_;  ///< Of the records in their input, if they have been sorted by group.
  double total_cells_ = 0;
  double cells_dealt_ = 0;
};

}  // namespace

std::unique_ptr<Planner> plan_cross(const Scoring& scoring, Source& queries, const Records& targets,
                                    const Shard& shard) {
  return std::make_unique<RectanglePlanner>(scoring, &queries, targets, Shape::full, shard);
}

std::unique_ptr<Planner> plan_all(const Scoring& scoring, const Records& records, Shape shape, const Shard& shard) {
  return std::make_unique<RectanglePlanner>(scoring, nullptr, records, shape, shard);
}

}  // namespace pairwave
