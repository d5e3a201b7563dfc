// Batches whose pairs are listed one by one.
#include "core/compare/planner.hpp"
#include "core/system/messages.hpp"

namespace pairwave {
namespace {

class ListingPlanner : public Planner {
 protected:
  using Planner::Planner;

  /// Counts the pairs and cells of a batch that has its slots.
  void measure(Batch& batch) const {
    batch.pairs = batch.slots.size();
    for (const Slot& slot : batch.slots) {
      if (!scoring().scheme.unit_costs()) check_size(batch, slot.query, slot.target);
      batch.cells += uint64_t{1} * batch.results.queries->length(slot.query) *
                     static_cast<uint64_t>(batch.results.targets->length(slot.target));
    }
  }

  /// Every listed pair is planned as a traceback is, whatever the consumer wants.
  static double listed_bytes(Detail detail, double letters) {
    return result_bytes(Detail::alignment, 0) + result_bytes(detail, letters);
  }
};

/// Copies every `step`th record of the slices, from the one at `offset` on.
void copy_records(std::span<const Slice> slices, uint64_t offset, uint64_t step, Records& records) {
  size_t bytes = 0;
  for (const auto& [block, first, last] : slices) bytes += block->sequences.bytes_of(first, last);
  records.sequences.reserve(bytes / step);
  for (const auto& [block, first, last] : slices) {
    if (step == 1) {
      records.append(*block, first, last);
      continue;
    }
    uint64_t index = first + offset;
    for (; index < last; index += step) records.append(*block, index, index + 1);
    offset = index - last;
  }
}

/// Two sources side by side, or one whose records alternate. choose() only notes which slices of the sources' blocks
/// belong to a batch. Copying them is most of the work, and is left to fill().
class StreamedPairs final : public ListingPlanner {
 public:
  StreamedPairs(const Scoring& scoring, Source& queries, Source& targets, const Shard& shard)
      : ListingPlanner(scoring, shard), queries_(queries), own_targets_(targets), alternate_(&queries == &targets) {}

 private:
  /// Fewer would not keep the threads busy, so the cache matters less.
  static constexpr size_t kFewPairs = 64;

  [[nodiscard]] Cursor& targets() { return alternate_ ? queries_ : own_targets_; }
  [[nodiscard]] uint64_t records_per_pair() const { return alternate_ ? 2 : 1; }

  bool choose(Batch& batch, const BatchLimits& limits) override {
    const Numbering numbering = {(queries() + queries_before_mine()) * records_per_pair(),
                                 shard().count * records_per_pair()};
    batch.results.query_numbering = numbering;
    batch.results.target_numbering = {numbering.first + records_per_pair() - 1, numbering.step};

    // Each letter is copied, perhaps with its complement, and may add to a CIGAR.
    const double per_pair = listed_bytes(limits.detail, 0);
    const double per_byte = static_cast<double>(scoring().views.size()) + listed_bytes(limits.detail, 1) - per_pair;
    const auto budget = static_cast<double>(limits.bytes);
    const auto most = std::min(limits.listed_pairs, static_cast<size_t>(budget / 2 / per_pair) + 1);
    double bytes = 0;
    size_t copied = 0;
    for (size_t pairs = 0; pairs < most && bytes < budget && (pairs < kFewPairs || copied < limits.copied_bytes);) {
      const size_t room = std::min(static_cast<size_t>((budget - bytes) / per_byte), limits.copied_bytes) / 2;
      const uint64_t available = std::min(queries_.available(room), targets().available(room)) / records_per_pair();
      const uint64_t count = std::clamp<uint64_t>(available, 1, (most - pairs) * shard().count);
      const uint64_t foreign = queries_before_mine();
      const size_t record_bytes = take_pairs(count, batch);
      if (record_bytes == 0) break;
      if (shard().count == 1) {
        pairs += count;
        copied += record_bytes;
      } else {
        // A shard has few of each block's pairs. It copies them at once, so that it does not keep the blocks alive.
        copy_slices(foreign * records_per_pair(), batch);
        pairs = batch.own_queries.size();
        copied = batch.own_queries.bytes() + batch.own_targets.bytes();
      }
      bytes = static_cast<double>(pairs) * per_pair + static_cast<double>(copied) * per_byte;
    }
    batch.bytes = static_cast<size_t>(bytes);
    batch.results.progress = queries_.progress();
    return bytes > 0;
  }

  /// Adds slices for `count` pairs, which is one or at most what is available. Returns their bytes, or zero at the end.
  size_t take_pairs(uint64_t count, Batch& batch) {
    const size_t query_bytes = take(queries_, count, batch.slices[0]);
    const size_t target_bytes = take(targets(), count, batch.slices[alternate_ ? 0 : 1]);
    if (query_bytes == 0 && target_bytes > 0) refuse_counts(queries_, targets());
    if (query_bytes > 0 && target_bytes == 0) refuse_counts(targets(), queries_);
    if (query_bytes > 0) deal(count);
    return query_bytes + target_bytes;
  }

  static size_t take(Cursor& cursor, uint64_t count, std::vector<Slice>& slices) {
    Slice slice = cursor.take(count);
    if (!slice.block) return 0;
    slices.push_back(std::move(slice));
    return slices.back().block->bytes_of(slices.back().first, slices.back().last);
  }

  void copy_slices(uint64_t offset, Batch& batch) const {
    const uint64_t step = batch.results.query_numbering.step;
    copy_records(batch.slices[0], offset, step, batch.own_queries);
    copy_records(batch.slices[alternate_ ? 0 : 1], offset + records_per_pair() - 1, step, batch.own_targets);
    for (std::vector<Slice>& slices : batch.slices) slices.clear();
  }

  void fill(Batch& batch) const override {
    copy_slices(0, batch);
    require_partners(batch.own_queries, batch.own_targets);
    batch.slots.resize(batch.own_queries.size());
    for (uint32_t index = 0; index < batch.slots.size(); ++index) batch.slots[index] = {index, index};
    measure(batch);
  }

  /// A table's row without a sequence is skipped. Unless its partner is too, the rows after it get the wrong partners.
  void require_partners(const Records& queries, const Records& targets) const {
    for (size_t k = 0; k < std::min(queries.places.size(), targets.places.size()); ++k) {
      const uint64_t expected = alternate_ ? queries.places[k] ^ 1 : queries.places[k];
      if (targets.places[k] == expected) continue;
      const bool in_targets = expected < targets.places[k];
      throw InputError((in_targets ? targets : queries).origin + ": row " +
                       std::to_string(std::min(expected, targets.places[k]) + 1) +
                       " has no sequence, but its partner " +
                       (alternate_ ? "" : "in " + (in_targets ? queries : targets).origin + ' ') + "has one");
    }
  }

  [[noreturn]] static void refuse_counts(const Cursor& shorter, const Cursor& longer) {
    const std::string count = std::to_string(shorter.taken());
    if (&shorter == &longer) {
      throw InputError(shorter.name() + ": record " + count +
                       " has no partner; pairs needs an even number of records (all compares each with each)");
    }
    throw InputError(shorter.name() + " ends after record " + count + ", but " + longer.name() +
                     " has more; pairs needs equal counts (cross compares each with each)");
  }

  Cursor queries_;
  Cursor own_targets_;
  bool alternate_;
};

class HeldPairs final : public ListingPlanner {
 public:
  HeldPairs(const Scoring& scoring, const Records& queries, const Records& targets, PairList& list, const Shard& shard)
      : ListingPlanner(scoring, shard), queries_(queries), targets_(targets), list_(list) {}

 private:
  bool choose(Batch& batch, const BatchLimits& limits) override {
    batch.results.queries = &queries_;
    batch.results.targets = &targets_;
    for (; batch.slots.size() < limits.listed_pairs && batch.bytes <= limits.bytes; deal()) {
      const std::optional<PairList::Entry> entry = list_.next();
      if (!entry) break;
      if (!next_is_mine()) continue;
      batch.slots.push_back({entry->query, entry->target});
      const double letters = static_cast<double>(queries_.length(entry->query)) + targets_.length(entry->target);
      batch.bytes += static_cast<size_t>(listed_bytes(limits.detail, letters));
    }
    batch.results.progress = list_.progress();
    return !batch.slots.empty();
  }

  void fill(Batch& batch) const override { measure(batch); }

  const Records& queries_;
  const Records& targets_;
  PairList& list_;
};

}  // namespace

std::unique_ptr<Planner> plan_pairs(const Scoring& scoring, Source& queries, Source& targets, const Shard& shard) {
  return std::make_unique<StreamedPairs>(scoring, queries, targets, shard);
}

std::unique_ptr<Planner> plan_list(const Scoring& scoring, const Records& queries, const Records& targets,
                                   PairList& list, const Shard& shard) {
  return std::make_unique<HeldPairs>(scoring, queries, targets, list, shard);
}

}  // namespace pairwave
