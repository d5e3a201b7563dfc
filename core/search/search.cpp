// The search's pipeline. One thread cuts the targets into batches, each batch's sites are found by a thread of its
// own, which also waits for its scan on a GPU, and one thread delivers them in order.
#include "core/search/search.hpp"

#include <tbb/parallel_pipeline.h>

#include <chrono>

#include "core/search/routes.hpp"
#include "core/search/site_finder.hpp"
#include "core/search/spot_check.hpp"
#include "core/search/top_sites.hpp"
#include "kernels/support/errors.hpp"

namespace pairwave::search {
namespace {

/// What a site takes, with the mark and the lead that came before it.
constexpr size_t kBytesPerSite = 256;
constexpr size_t kMostSites = size_t{1} << 16;

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

class Search {
 public:
  Search(Context& context, const Patterns& patterns, Source& targets, const Request& request, const Consumer& consumer)
      : patterns_(patterns),
        request_(request),
        consumer_(consumer),
        dealer_(targets, request),
        routes_(context, patterns, request),
        max_sites_(std::clamp<size_t>(context.memory() / 2 / routes_.batches() / kBytesPerSite, 1, kMostSites)),
        spot_check_(patterns, context.options().verify, request.stop) {
    if (request.selection.top) top_.emplace(*request.selection.top, request.selection.keep_ties);
    for (size_t k = 0; k < routes_.batches(); ++k) workers_.push_back({SiteFinder(patterns, request.stop)});
  }

  Figures run() {
    size_t planned = 0;
    const auto plan = [&](tbb::flow_control& control) {
      throw_if_cancelled(request_.stop);
      // No more batches are under way than there are workers, and they end in order, so this one is free.
      Worker& worker = workers_[planned++ % workers_.size()];
      worker.ticket = routes_.take();
      worker.batch = dealer_.next(batch_letters(worker));
      worker.pairs_so_far = dealer_.own_targets() * patterns_.records().size();
      if (worker.batch.list.empty()) control.stop();
      return &worker;
    };
    const auto work = [&](Worker* worker) {
      find(*worker);
      // A batch that must be done again keeps its scanner until then.
      if (worker->fits) routes_.give_back(std::exchange(worker->ticket, {}));
      return worker;
    };
    tbb::parallel_pipeline(workers_.size(), tbb::make_filter<void, Worker*>(tbb::filter_mode::serial_in_order, plan) &
                                                tbb::make_filter<Worker*, Worker*>(tbb::filter_mode::parallel, work) &
                                                tbb::make_filter<Worker*, void>(tbb::filter_mode::serial_in_order,
                                                                                [&](Worker* done) { finish(*done); }));
    return figures();
  }

 private:
  struct Worker {
    SiteFinder finder;
    Routes::Ticket ticket;
    Stretches batch;
    bool fits = false;
    uint64_t pairs_so_far = 0;
    Activity activity;
  };

  /// A batch should have about half of the sites for which there is room.
  [[nodiscard]] size_t batch_letters(const Worker& worker) const {
    return static_cast<size_t>(
        std::min(worker.ticket.route->usual_letters, static_cast<double>(max_sites_) / 2 / load_per_letter_));
  }

  void find(Worker& worker) {
    const Stretch& first = worker.batch.list[0];
    const bool indivisible = worker.batch.list.size() == 1 && first.last - first.first <= 1;
    const double start = seconds_now();
    worker.fits = worker.finder.find(worker.ticket, worker.batch, indivisible ? SIZE_MAX : max_sites_);
    if (!worker.ticket.on_gpu) worker.activity.busy.push_back({start, seconds_now()});
    const size_t load = worker.fits ? worker.finder.load() + 1 : 2 * max_sites_;
    // A repeat may come back soon, so batches grow again only step by step.
    load_per_letter_ =
        std::max(static_cast<double>(load) / static_cast<double>(worker.batch.letters()), load_per_letter_ / 2);
  }

  /// Delivers the batch. If it had too many sites, it is done again in smaller ones.
  void finish(Worker& worker) {
    Stretches rest = {worker.batch.block, worker.batch.first_target, {}, worker.batch.progress};
    for (size_t letters = SIZE_MAX;; find(worker)) {
      if (worker.fits) {
        deliver(worker);
        letters = std::max(letters, 2 * std::min(letters, worker.batch.letters()));
      } else {
        letters = worker.batch.letters() / 4;
        rest.list.insert(rest.list.begin(), worker.batch.list.begin(), worker.batch.list.end());
      }
      worker.batch = {};
      if (rest.list.empty()) return routes_.give_back(worker.ticket);
      worker.batch = rest.take(std::min(letters, batch_letters(worker)), top_.has_value());
    }
  }

  void deliver(Worker& worker) {
    throw_if_cancelled(request_.stop);
    Results& results = worker.finder.results();
    spot_check_.check(worker.batch, results);
    for (size_t k = 0; k < results.slots.size(); ++k) {
      Slot& slot = results.slots[k];
      const Stretch::Pass pass = worker.batch.list[k].pass;
      if (top_ && pass != Stretch::Pass::listing) top_->count(results.pairs_of(slot));
      if (top_) slot.end = slot.begin + (pass == Stretch::Pass::counting ? 0 : top_->keep(results.pairs_of(slot)));
      slot.follows_hits = had_sites_;
      had_sites_ = slot.continued && (had_sites_ || slot.end > slot.begin);
    }
    results.pairs_compared = worker.pairs_so_far;
    consumer_(results);
  }

  [[nodiscard]] Figures figures() {
    Figures figures = {{.pairs = dealer_.own_targets() * patterns_.records().size(),
                        .cells = dealer_.own_letters() * patterns_.records().residues,
                        .verified = spot_check_.checked()},
                       dealer_.dealt()};
    std::vector<Activity> activities;
    for (const Worker& worker : workers_) {
      activities.push_back(worker.activity);
      figures.candidates += worker.finder.examined();
    }
    figures.device = routes_.report(std::move(activities));
    if (figures.candidates > 0) figures.device.kernels.insert("site-sweep");
    return figures;
  }

  const Patterns& patterns_;
  const Request& request_;
  const Consumer& consumer_;
  Dealer dealer_;
  Routes routes_;
  size_t max_sites_;
  std::vector<Worker> workers_;
  std::atomic<double> load_per_letter_ = 1e-9;

  // Only deliver() uses these.
  SpotCheck spot_check_;
  std::optional<TopSites> top_;
  bool had_sites_ = false;
};

}  // namespace

Figures find_sites(Context& context, const Scoring& scoring, const Records& patterns, Source& targets,
                   const Request& request, const Consumer& consumer) {
  const Patterns sought(scoring, patterns, request.selection.max_distance.value_or(0), request.exact_end);
  return context.pool().execute([&] { return Search(context, sought, targets, request, consumer).run(); });
}

}  // namespace pairwave::search
