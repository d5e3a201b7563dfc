// Batches for `pairs`, whose pairs are listed one by one.
#include "core/engine/planner.hpp"
#include "core/input/name_list.hpp"

namespace pairwave {
namespace {

class ListingPlanner : public Planner {
 protected:
  using Planner::Planner;

  /// Finds the next pair. One that is not `wanted` need not be kept.
  virtual bool next_pair(Batch& batch, bool wanted, QuerySlot& slot) = 0;
  [[nodiscard]] virtual std::optional<double> progress() const = 0;

 private:
  void fill(Batch& batch, const BatchLimits& limits) final {
    const auto budget = static_cast<double>(limits.bytes);
    double row_total = 0;
    const auto bytes = [&] {
      return row_total + static_cast<double>(batch.own_queries.bytes() + batch.own_targets.bytes());
    };
    for (QuerySlot slot; batch.slots.size() < limits.listed_pairs && bytes() <= budget; deal()) {
      const bool mine = next_is_mine();
      if (!next_pair(batch, mine, slot)) break;
      if (!mine) continue;
      check_size(batch, slot.query, slot.target);
      const auto m = static_cast<uint64_t>(batch.findings.queries->length(slot.query));
      const auto n = static_cast<uint64_t>(batch.findings.targets->length(slot.target));
      batch.slots.push_back(slot);
      batch.cells += m * n;
      row_total += row_bytes(Need::traceback, 0) + row_bytes(limits.need, static_cast<double>(m + n));
    }
    batch.pairs = batch.slots.size();
    batch.progress = progress();
  }
};

/// Two files side by side, or one whose records alternate.
class StreamedPairs final : public ListingPlanner {
 public:
  StreamedPairs(const Job& job, const Scoring& scoring, std::span<Input> inputs)
      : ListingPlanner(scoring, job.shard), queries_(inputs.front()), targets_(inputs.back()) {}

 private:
  bool next_pair(Batch& batch, bool wanted, QuerySlot& slot) override {
    if (!wanted) skipped_.clear();
    const bool has_query = queries_.read(wanted ? batch.own_queries : skipped_, Input::Role::query);
    const bool has_target = targets_.read(wanted ? batch.own_targets : skipped_, Input::Role::target);
    if (has_query != has_target) refuse_counts(has_query ? targets_ : queries_, has_query ? queries_ : targets_);
    slot.query = slot.target = batch.own_queries.size() - 1;
    return has_query;
  }

  [[nodiscard]] std::optional<double> progress() const override { return queries_.progress(); }

  [[noreturn]] static void refuse_counts(const Input& shorter, const Input& longer) {
    const std::string count = std::to_string(shorter.records_read());
    if (&shorter == &longer) {
      throw InputError(shorter.name() + ": record " + count +
                       " has no partner; pairs needs an even number of records (all compares each with each)");
    }
    throw InputError(shorter.name() + " ends after record " + count + ", but " + longer.name() +
                     " has more; pairs needs equal counts (cross compares each with each)");
  }

  Input& queries_;
  Input& targets_;
  Records skipped_;
};

class NamedPairs final : public ListingPlanner {
 public:
  NamedPairs(const Job& job, const Scoring& scoring, std::span<Input> inputs, const Warn& warn)
      : ListingPlanner(scoring, job.shard),
        queries_(inputs[0].hold(Input::Role::query)),
        own_targets_(inputs.size() > 1 ? inputs[1].hold(Input::Role::target) : Records()),
        targets_(inputs.size() > 1 ? own_targets_ : queries_),
        list_(open_bytes(job.input.list.value()), queries_, targets_, warn) {}

  [[nodiscard]] const Records* held_targets() const override { return &targets_; }
  [[nodiscard]] uint64_t fingerprint() const override { return fingerprint_.value(); }

 private:
  bool next_pair(Batch& batch, bool /*wanted*/, QuerySlot& slot) override {
    const std::optional<NameList::Entry> entry = list_.next();
    if (!entry) return false;
    fingerprint_.add(entry->query).add(entry->target);
    batch.findings.queries = &queries_;
    batch.findings.targets = &targets_;
    slot = {entry->query, entry->target};
    return true;
  }

  [[nodiscard]] std::optional<double> progress() const override { return list_.source().progress(); }

  Records queries_;
  Records own_targets_;
  const Records& targets_;
  NameList list_;
  Fingerprint fingerprint_;
};

}  // namespace

std::unique_ptr<Planner> plan_pairs(const Job& job, const Scoring& scoring, std::span<Input> inputs, const Warn& warn) {
  if (job.input.list) return std::make_unique<NamedPairs>(job, scoring, inputs, warn);
  return std::make_unique<StreamedPairs>(job, scoring, inputs);
}

}  // namespace pairwave
