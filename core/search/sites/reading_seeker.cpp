// Sites in other readings of the targets, such as frames or circles. Each reading is searched as a target of its own.
#include <mutex>

#include "core/search/reducer.hpp"
#include "core/search/seeker.hpp"

namespace pairwave::search {
namespace {

class ReadingSeeker final : public Seeker {
 public:
  ReadingSeeker(Context& context, const Scoring& scoring, const Records& patterns, const Request& request)
      : scoring_(scoring),
        patterns_(patterns),
        inner_(site_seeker(context, plain_, patterns, request)),
        workers_(inner_->workers()) {}

  [[nodiscard]] size_t workers() const override { return workers_.size(); }
  [[nodiscard]] const Scoring& searched() const override { return scoring_; }
  [[nodiscard]] bool cuts_targets() const override { return false; }
  void begin(size_t worker) override { inner_->begin(worker); }
  void end(size_t worker) override { inner_->end(worker); }
  [[nodiscard]] size_t batch_letters(size_t worker) const override { return inner_->batch_letters(worker) / 2; }
  void report(Figures& figures) override { inner_->report(figures); }

  Results* find(size_t number, const Stretches& batch) override {
    Worker& worker = workers_[number];
    worker.results = {
        .scoring = &scoring_, .queries = &patterns_, .targets = batch.block.get(), .layout = Layout::by_target};
    std::vector<Origin> origins;
    for (Backlog rest(readings_of(batch, origins)); !rest.empty();) {
      const Stretches part = rest.take(inner_->batch_letters(number), {.among_batches = true});
      if (const Results* found = inner_->find(number, part)) {
        take(batch, part, *found, origins, worker.results);
        rest.done(part);
      } else {
        rest.put_back(part);
      }
    }
    arrange_by_target(batch, worker.results, worker.slots);
    return &worker.results;
  }

 private:
  struct Worker {
    Results results;
    std::vector<Slot> slots;
  };
  struct Origin {
    uint32_t target;
    uint32_t view;
    int start;  ///< In the reading.
  };

  Stretches readings_of(const Stretches& batch, std::vector<Origin>& origins) const {
    const auto block = std::make_shared<Records>();
    for (const Stretch& stretch : batch.list) {
      // The inner search reads the patterns on both strands, where the views do.
      for (uint32_t view = 0; view < scoring_.views.size(); view += plain_.views.size()) {
        const Span part = batch.part_read_as(stretch, scoring_.views[view].target);
        block->append_part(*batch.block, stretch.target, scoring_.views[view].target, part);
        block->names.add(batch.block->names[stretch.target]);
        origins.push_back({stretch.target, view, part.first});
      }
    }
    Stretches readings = {.block = block, .progress = batch.progress};
    for (uint32_t k = 0; k < block->size(); ++k)
      readings.list.push_back({k, symbols_of(block->sequences, k), 0, block->length(k)});
    return readings;
  }

  void take(const Stretches& batch, const Stretches& part, const Results& found, std::span<const Origin> origins,
            Results& results) {
    for (const Slot& slot : found.slots) {
      for (const ScoredPair& site : found.pairs_of(slot)) {
        const Result result(found, site);
        const auto [target, view, start] = origins[site.target];
        Alignment alignment = result.alignment();
        alignment.target_start += start;
        alignment.target_end += start;
        if (!batch.has_row_at(target, scoring_.views[view].target, {alignment.target_start, alignment.target_end}))
          continue;
        results.add_alignment(results.pairs.emplace_back(ScoredPair{site.query, target, site.score, view + site.view}),
                              alignment, result.cigar());
      }
    }
    const std::scoped_lock lock(check_mutex_);
    inner_->check(part, found);
  }

  const Scoring& scoring_;
  Scoring plain_ = scoring_.for_readings();
  const Records& patterns_;
  std::unique_ptr<Seeker> inner_;
  std::vector<Worker> workers_;
  std::mutex check_mutex_;
};

}  // namespace

std::unique_ptr<Seeker> reading_seeker(Context& context, const Scoring& scoring, const Records& patterns,
                                       const Request& request) {
  return std::make_unique<ReadingSeeker>(context, scoring, patterns, request);
}

}  // namespace pairwave::search
