// The search's pipeline. One thread cuts the targets into batches, each batch's sites are found by a thread of its
// own, which also waits for its scan on a GPU, and one thread delivers them in order.
#include "core/search/search.hpp"

#include <tbb/parallel_pipeline.h>

#include <chrono>

#include "core/search/spot_check.hpp"
#include "core/search/top_sites.hpp"
#include "kernels/cpu/cpu_backend.hpp"
#include "kernels/cpu/lane_scanner.hpp"
#include "kernels/errors.hpp"

namespace pairwave::search {
namespace {

/// What a pass along one letter takes, in nanoseconds: on a core, and on a whole GPU.
constexpr double kCpuPass = 3.3;
constexpr double kGpuPass = 0.06;
/// For a pipe, whose size is unknown: a mammal's genome.
constexpr double kAssumedLetters = 3e9;
/// A batch takes at most about this long on one core, in nanoseconds.
constexpr double kBatchTime = 5e7;
constexpr double kMostCpuLetters = 1 << 18;
constexpr double kMostGpuLetters = 1 << 23;
constexpr double kFewestLetters = 1 << 10;
constexpr size_t kBatchesPerGpu = 8;
/// What a site takes, with the mark and the lead that came before it.
constexpr size_t kBytesPerSite = 256;
constexpr size_t kMostSites = size_t{1} << 16;

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

class Search {
 public:
  Search(Context& context, const Patterns& patterns, Source& targets, const Request& request, const Consumer& consumer)
      : context_(context),
        patterns_(patterns),
        request_(request),
        consumer_(consumer),
        dealer_(targets, request),
        spot_check_(patterns, context.options().verify, request.stop) {
    if (request.selection.top) top_.emplace(*request.selection.top, request.selection.keep_ties);
    choose_devices();
    if (!strategy_.indexed.probes.empty()) {
      index_.emplace(patterns, strategy_, [&](size_t count, const std::function<void(size_t)>& task) {
        context.for_each(count, [&](size_t k) {
          if (!request.stop.stop_requested()) task(k);
        });
        throw_if_cancelled(request.stop);
      });
    }
    for (size_t k = 0; k < batches_; ++k) {
      Scanner* scanner = scanners_.empty() ? nullptr : scanners_[k % scanners_.size()].get();
      workers_.push_back({SiteFinder(patterns, strategy_, index_ ? &*index_ : nullptr, scanner, request.stop)});
    }
    max_sites_ = std::clamp<size_t>(context.memory() / 2 / batches_ / kBytesPerSite, 1, kMostSites);
  }

  Figures run() {
    size_t planned = 0;
    const auto plan = [&](tbb::flow_control& control) {
      throw_if_cancelled(request_.stop);
      // No more batches are under way than there are workers, and they end in order, so this one is free.
      Worker& worker = workers_[planned++ % workers_.size()];
      worker.batch = dealer_.next(batch_letters());
      worker.pairs_so_far = dealer_.own_targets() * patterns_.records().size();
      if (worker.batch.list.empty()) control.stop();
      return &worker;
    };
    const auto work = [&](Worker* worker) {
      find(*worker);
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
    Stretches batch;
    bool fits = false;
    uint64_t pairs_so_far = 0;
    Activity activity;
  };

  [[nodiscard]] Strategy strategy_with(std::vector<ScanCost> scans, double letters) const {
    const size_t max_keys = std::min(context_.index_budget() / 2 / Postings::kBytesPerKey, Postings::kMaxKeys / 4);
    return choose_strategy(patterns_, {std::move(scans), letters, max_keys, context_.options().exhaustive});
  }

  void choose_devices() {
    const Scheme& scheme = patterns_.scoring().scheme;
    const int threads = context_.pool().size();
    const double expected = std::isfinite(request_.expected_letters) ? request_.expected_letters : kAssumedLetters;
    const double letters = std::max(1.0, expected / request_.shard.count);
    std::vector<ScanCost> lanes;
    for (const int length : cpu::kProbeLengths) lanes.push_back({length, cpu::probes_per_pass(length), kCpuPass});
    strategy_ = strategy_with(lanes, letters);

    // Whoever asks for a GPU gets it, unless the index is far faster.
    const double gpu_pass = kGpuPass * threads / (context_.insists_on_gpu() ? 8 : 1);
    Strategy on_gpu = strategy_with({{gpu::kLongestProbe, gpu::kProbesPerWarp, gpu_pass}}, letters);
    const double saved = on_gpu.scanned.probes.empty() ? 0 : (strategy_.cost - on_gpu.cost) * letters / 1e9;
    const auto open_gpus = [&](const Context::Gpus& gpus) {
      batches_ = std::clamp<size_t>(threads / 2, 2, kBatchesPerGpu) * gpus.devices.size();
      std::vector<std::unique_ptr<Scanner>> scanners;
      for (size_t k = 0; k < batches_ && !on_gpu.scanned.probes.empty(); ++k) {
        scanners.push_back(
            gpus.devices[k % gpus.devices.size()]->make_scanner(scheme, on_gpu.scanned.probes, request_.stop));
      }
      scanners_ = std::move(scanners);
      strategy_ = std::move(on_gpu);
      device_ = {"gpu", gpus.names};
    };
    const bool gpu = context_.try_gpus({.scheme = scheme, .stop = request_.stop, .core_seconds = saved}, open_gpus);
    const bool gpu_scans = gpu && !scanners_.empty();
    if (!gpu) device_ = {"cpu", cpu::instruction_set()};
    if (!gpu_scans) batches_ = 2 * threads - 1;
    if (!gpu && !strategy_.scanned.probes.empty()) {
      scanners_.push_back(cpu::make_scanner(scheme, strategy_.scanned.probes, request_.stop));
    }
    usual_letters_ = std::clamp(kBatchTime / std::max(strategy_.cost, 1e-3), kFewestLetters,
                                gpu_scans ? kMostGpuLetters : kMostCpuLetters);
  }

  /// A batch should have about half of the sites for which there is room.
  [[nodiscard]] size_t batch_letters() const {
    return static_cast<size_t>(std::min(usual_letters_, static_cast<double>(max_sites_) / 2 / load_per_letter_));
  }

  void find(Worker& worker) {
    const Stretch& first = worker.batch.list[0];
    const bool indivisible = worker.batch.list.size() == 1 && first.last - first.first <= 1;
    const double start = seconds_now();
    worker.fits = worker.finder.find(worker.batch, indivisible ? SIZE_MAX : max_sites_);
    if (device_.kind == "cpu") worker.activity.busy.push_back({start, seconds_now()});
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
      if (rest.list.empty()) return;
      worker.batch = rest.take(std::min(letters, batch_letters()), top_.has_value());
    }
  }

  void deliver(Worker& worker) {
    throw_if_cancelled(request_.stop);
    Results& results = worker.finder.results();
    spot_check_.check(worker.batch, results);
    for (size_t k = 0; k < results.slots.size(); ++k) {
      QuerySlot& slot = results.slots[k];
      const Stretch::Pass pass = worker.batch.list[k].pass;
      if (top_ && pass != Stretch::Pass::listing) top_->count(results.pairs_of(slot));
      if (top_) slot.end = slot.begin + (pass == Stretch::Pass::counting ? 0 : top_->keep(results.pairs_of(slot)));
      slot.follows_sites = had_sites_;
      had_sites_ = slot.continued && (had_sites_ || slot.end > slot.begin);
    }
    results.pairs_compared = worker.pairs_so_far;
    consumer_(results);
  }

  [[nodiscard]] Figures figures() const {
    Figures figures = {{.device = device_,
                        .pairs = dealer_.own_targets() * patterns_.records().size(),
                        .cells = dealer_.own_letters() * patterns_.records().residues,
                        .verified = spot_check_.checked()},
                       dealer_.dealt()};
    std::vector<Activity> activities;
    for (const auto& scanner : scanners_) activities.push_back(scanner->activity());
    for (const Worker& worker : workers_) {
      activities.push_back(worker.activity);
      figures.candidates += worker.finder.examined();
    }
    figures.device.add(activities);
    if (index_) figures.device.kernels.insert("seed-index");
    if (figures.candidates > 0) figures.device.kernels.insert("site-sweep");
    return figures;
  }

  Context& context_;
  const Patterns& patterns_;
  const Request& request_;
  const Consumer& consumer_;
  Dealer dealer_;

  Strategy strategy_;
  DeviceReport device_;
  std::vector<std::unique_ptr<Scanner>> scanners_;
  std::optional<SeedIndex> index_;
  size_t batches_ = 1;
  std::vector<Worker> workers_;
  double usual_letters_ = 0;
  size_t max_sites_ = 0;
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
