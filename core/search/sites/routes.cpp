#include "core/search/sites/routes.hpp"

#include "core/filters/costs.hpp"
#include "kernels/cpu/cpu_backend.hpp"
#include "kernels/cpu/lane_scanner.hpp"

namespace pairwave::search {
namespace {

/// For a pipe, whose size is unknown: a mammal's genome.
constexpr double kAssumedLetters = 3e9;
/// A batch takes at most about this long on one core, in nanoseconds.
constexpr double kBatchTime = 5e7;
constexpr double kMostCpuLetters = 1 << 18;
constexpr double kMostGpuLetters = 1 << 23;
constexpr double kFewestLetters = 1 << 10;
constexpr size_t kIndexBytesPerLetter = 8;
/// A GPU is worth starting unless all threads together are so many times as fast.
constexpr double kSlowestHelp = 8;
/// Each keeps a thread busy with copying and waiting.
constexpr size_t kMostScannersPerGpu = 8;

}  // namespace

Routes::Routes(Context& context, const Patterns& patterns, const Request& request)
    : context_(context),
      patterns_(patterns),
      request_(request),
      letters_(std::max(1.0, (std::isfinite(request.expected_letters) ? request.expected_letters : kAssumedLetters) /
                                 request.shard.count)) {
  const int threads = context.pool().size();
  batches_ = 2 * threads - 1;
  // Whoever asks for a GPU gets its scan, unless the index is far faster.
  const double gpu_pass = cost::kGpuPass * threads / (gpu_only_ ? 8 : 1);
  gpu_.strategy = strategy_with({{gpu::kLongestProbe, gpu::kProbesPerWarp, gpu_pass}}, gpu_only_);
  if (gpu_only_) {
    finish_route(gpu_, gpu_.strategy.scanned.probes.empty() ? kMostCpuLetters : kMostGpuLetters);
    open_gpus(0);
    if (!gpu_.scanners.empty()) batches_ = gpu_.scanners.size();
    return;
  }

  std::vector<ScanCost> lanes;
  lanes.reserve(cpu::kProbeLengths.size());
  for (const int length : cpu::kProbeLengths) lanes.push_back({length, cpu::probes_per_pass(length), cost::kPass});
  cpu_.strategy = strategy_with(lanes, true);
  const Scheme& scheme = patterns.scoring().scheme;
  const bool gpu_helps =
      !gpu_.strategy.scanned.probes.empty() && gpu_.strategy.cost < kSlowestHelp * cpu_.strategy.cost;
  const double core_cost = gpu_helps ? cpu_.strategy.cost * letters_ : 0;
  if (context.prepare_for({.scheme = scheme, .other_cost = core_cost})) {
    finish_route(gpu_, kMostGpuLetters);
    starting_ = std::async(std::launch::async | std::launch::deferred, [this, core_cost] { open_gpus(core_cost); });
    batches_ += threads;
  }
  finish_route(cpu_, kMostCpuLetters);
  if (!cpu_.strategy.scanned.probes.empty()) {
    cpu_.scanners.push_back(cpu::make_scanner(scheme, cpu_.strategy.scanned.probes, request.stop));
  }
}

Strategy Routes::strategy_with(std::vector<ScanCost> scans, bool may_index) const {
  // The patterns are held whatever the budget. An index may always take as much again, since a scan is far slower.
  const size_t bytes = std::max(context_.index_budget() / 2, kIndexBytesPerLetter * patterns_.records().residues);
  const size_t max_keys = std::min(bytes / Postings::kBytesPerKey, Postings::kMaxKeys / 4);
  return choose_strategy(patterns_,
                         {std::move(scans), letters_, may_index ? max_keys : 0, context_.options().exhaustive});
}

void Routes::finish_route(Route& route, double most_letters) {
  route.usual_letters = std::clamp(kBatchTime / std::max(route.strategy.cost, 1e-3), kFewestLetters, most_letters);
  if (route.strategy.indexed.probes.empty()) return;
  route.index.emplace(patterns_, route.strategy, context_.for_each(request_.stop));
}

void Routes::open_gpus(double core_cost) {
  const Scheme& scheme = patterns_.scoring().scheme;
  const std::span<const Probe> probes = gpu_.strategy.scanned.probes;
  const size_t per_gpu = std::clamp<size_t>(context_.pool().size() / (gpu_only_ ? 2 : 4), 2, kMostScannersPerGpu);
  context_.try_gpus({.scheme = scheme, .stop = request_.stop, .other_cost = core_cost}, [&](const Context::Gpus& gpus) {
    gpu_names_ = gpus.names;
    for (size_t k = 0; k < per_gpu * gpus.devices.size() && !probes.empty(); ++k) {
      gpu_.scanners.push_back(gpus.devices[k % gpus.devices.size()]->make_scanner(scheme, probes, request_.stop));
      free_scanners_.push(gpu_.scanners.back().get());
    }
  });
}

Routes::Ticket Routes::take() {
  Scanner* scanner = nullptr;
  if (free_scanners_.try_pop(scanner) || gpu_only_) return {&gpu_, scanner, true};
  return {&cpu_, cpu_.scanners.empty() ? nullptr : cpu_.scanners[0].get()};
}

void Routes::give_back(const Ticket& ticket) {
  if (ticket.on_gpu && ticket.scanner != nullptr) free_scanners_.push(ticket.scanner);
}

DeviceReport Routes::report(std::vector<Activity> host) {
  if (starting_.valid()) starting_.get();
  const auto has_worked = [](const auto& scanner) { return scanner->activity().on_gpu; };
  DeviceReport report =
      std::ranges::any_of(gpu_.scanners, has_worked) ? DeviceReport{true, gpu_names_} : DeviceReport();
  for (const Route* route : {&cpu_, &gpu_}) {
    for (const auto& scanner : route->scanners) host.push_back(scanner->activity());
    if (route->index) report.kernels.insert("seed-index");
  }
  report.add(host);
  return report;
}

}  // namespace pairwave::search
