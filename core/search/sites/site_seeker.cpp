#include <chrono>

#include "core/search/seeker.hpp"
#include "core/search/sites/site_finder.hpp"
#include "core/search/sites/spot_check.hpp"

namespace pairwave::search {
namespace {

/// What a site takes, with the mark and the suspect that came before it.
constexpr size_t kBytesPerSite = 256;
constexpr size_t kMostSites = size_t{1} << 16;

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

class SiteSeeker final : public Seeker {
 public:
  SiteSeeker(Context& context, const Scoring& scoring, const Records& patterns, const Request& request)
      : patterns_(scoring, patterns, request.criteria.options, request.options),
        routes_(context, patterns_, request),
        max_sites_(std::clamp<size_t>(context.memory() / 2 / routes_.batches() / kBytesPerSite, 1, kMostSites)),
        spot_check_(patterns_, context.options().verify, request.stop) {
    for (size_t k = 0; k < routes_.batches(); ++k) workers_.push_back({SiteFinder(patterns_, request.stop)});
  }

  [[nodiscard]] size_t workers() const override { return workers_.size(); }
  [[nodiscard]] const Scoring& searched() const override { return patterns_.scoring(); }
  [[nodiscard]] bool cuts_targets() const override { return true; }

  void begin(size_t worker) override { workers_[worker].ticket = routes_.take(); }
  void end(size_t worker) override { routes_.give_back(std::exchange(workers_[worker].ticket, {})); }

  /// A batch should have about half of the sites for which there is room.
  [[nodiscard]] size_t batch_letters(size_t worker) const override {
    return static_cast<size_t>(
        std::min(workers_[worker].ticket.route->usual_letters, static_cast<double>(max_sites_) / 2 / load_per_letter_));
  }

  Results* find(size_t number, const Stretches& batch) override {
    Worker& worker = workers_[number];
    const bool indivisible = batch.list.size() == 1 && batch.list[0].last - batch.list[0].first <= 1;
    const double start = seconds_now();
    const bool fits = worker.finder.find(worker.ticket, batch, indivisible ? SIZE_MAX : max_sites_);
    if (!worker.ticket.on_gpu) worker.activity.busy.push_back({start, seconds_now()});
    const size_t load = fits ? worker.finder.load() + 1 : 2 * max_sites_;
    // A repeat may come back soon, so batches grow again only step by step.
    load_per_letter_ = std::max(static_cast<double>(load) / static_cast<double>(batch.letters()), load_per_letter_ / 2);
    return fits ? &worker.finder.results() : nullptr;
  }

  void check(const Stretches& batch, const Results& results) override { spot_check_.check(batch, results); }

  void report(Figures& figures) override {
    std::vector<Activity> activities;
    for (const Worker& worker : workers_) {
      activities.push_back(worker.activity);
      figures.candidates += worker.finder.examined();
    }
    figures.verified = spot_check_.checked();
    figures.device = routes_.report(std::move(activities));
    if (figures.candidates > 0) figures.device.kernels.insert("site-sweep");
  }

 private:
  struct Worker {
    SiteFinder finder;
    Routes::Ticket ticket;
    Activity activity;
  };

  Patterns patterns_;
  Routes routes_;
  size_t max_sites_;
  std::vector<Worker> workers_;
  std::atomic<double> load_per_letter_ = 1e-9;
  SpotCheck spot_check_;
};

}  // namespace

std::unique_ptr<Seeker> site_seeker(Context& context, const Scoring& scoring, const Records& patterns,
                                    const Request& request) {
  return std::make_unique<SiteSeeker>(context, scoring, patterns, request);
}

}  // namespace pairwave::search
