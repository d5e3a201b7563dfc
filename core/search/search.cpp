// The search's pipeline. One thread cuts the targets into batches, each batch's hits are found by a thread of its own,
// which also waits for a GPU, and one thread reduces and delivers them in order.
#include "core/search/search.hpp"

#include <tbb/parallel_pipeline.h>

#include "core/search/reducer.hpp"
#include "core/search/seeker.hpp"

namespace pairwave::search {
namespace {

class Search {
 public:
  Search(Seeker& seeker, const Scoring& scoring, const Records& patterns, const Samples& targets,
         const Request& request, const Consumer& consumer)
      : seeker_(seeker),
        patterns_(patterns),
        samples_(targets.names),
        stop_(request.stop),
        consumer_(consumer),
        reducer_(scoring, patterns, request, targets.names.size()),
        dealer_(targets, seeker.searched(), request, cutting(request)),
        workers_(seeker.workers()) {}

  Figures run() {
    size_t planned = 0;
    const auto plan = [&](tbb::flow_control& control) {
      throw_if_cancelled(stop_);
      // No more batches are under way than there are workers, and they end in order, so this one is free.
      const size_t number = planned++ % workers_.size();
      seeker_.begin(number);
      workers_[number].batch = dealer_.next(seeker_.batch_letters(number));
      workers_[number].pairs_so_far = dealer_.own_targets() * patterns_.size();
      if (workers_[number].batch.list.empty()) control.stop();
      return number;
    };
    const auto work = [&](size_t number) {
      Worker& worker = workers_[number];
      worker.results = seeker_.find(number, worker.batch);
      if (worker.results != nullptr) seeker_.end(number);
      return number;
    };
    tbb::parallel_pipeline(workers_.size(), tbb::make_filter<void, size_t>(tbb::filter_mode::serial_in_order, plan) &
                                                tbb::make_filter<size_t, size_t>(tbb::filter_mode::parallel, work) &
                                                tbb::make_filter<size_t, void>(tbb::filter_mode::serial_in_order,
                                                                               [&](size_t done) { finish(done); }));
    Figures figures = {
        {.pairs = dealer_.own_targets() * patterns_.size(), .cells = dealer_.own_letters() * patterns_.residues},
        dealer_.dealt()};
    seeker_.report(figures);
    return figures;
  }

 private:
  struct Worker {
    Stretches batch;
    Results* results = nullptr;
    uint64_t pairs_so_far = 0;
  };

  [[nodiscard]] Cutting cutting(const Request& request) const {
    const SelectionOptions& rows = request.criteria.options;
    // Only a shard that has seen all of a target knows its top, or that it has no hit.
    return {.among_shards = seeker_.cuts_targets() && !reducer_.gathers() && !rows.top && !rows.keep_unmatched,
            .among_batches = seeker_.cuts_targets(),
            .twice = rows.top && !reducer_.gathers()};
  }

  /// Delivers the batch. If it had too many hits, it is done again in smaller ones.
  void finish(size_t number) {
    Worker& worker = workers_[number];
    for (Backlog rest(worker.batch.without_list());; worker.results = seeker_.find(number, worker.batch)) {
      if (worker.results != nullptr) {
        deliver(worker);
        rest.done(worker.batch);
      } else {
        rest.put_back(worker.batch);
      }
      worker.batch = {};
      if (rest.empty()) return seeker_.end(number);
      worker.batch = rest.take(seeker_.batch_letters(number), dealer_.cutting());
    }
  }

  void deliver(const Worker& worker) {
    throw_if_cancelled(stop_);
    const Stretches& batch = worker.batch;
    seeker_.check(batch, *worker.results);
    Results& results = reducer_.reduce(batch, *worker.results);
    results.target_numbering = {batch.first_target};
    results.sample = samples_[batch.sample];
    results.database = {patterns_.residues, patterns_.size()};
    results.pairs_compared = worker.pairs_so_far;
    results.progress = batch.progress;
    consumer_(results);
  }

  Seeker& seeker_;
  const Records& patterns_;
  const std::vector<std::string>& samples_;
  std::stop_token stop_;
  const Consumer& consumer_;
  Reducer reducer_;
  Dealer dealer_;
  std::vector<Worker> workers_;
};

}  // namespace

Figures find_hits(Context& context, const Scoring& scoring, const Records& patterns, const Samples& targets,
                  const Request& request, const Consumer& consumer) {
  return context.pool().execute([&] {
    const auto seeker = (scoring.scheme.local()          ? local_seeker
                         : scoring.reads_records_whole() ? site_seeker
                                                         : reading_seeker)(context, scoring, patterns, request);
    return Search(*seeker, scoring, patterns, targets, request, consumer).run();
  });
}

}  // namespace pairwave::search
