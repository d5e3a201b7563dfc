#include "core/engine/context.hpp"

#include <tbb/parallel_for.h>

#include <filesystem>
#include <numeric>

#include "core/filters/costs.hpp"
#include "kernels/backend/strands.hpp"
#include "kernels/cpu/cpu_backend.hpp"
#include "kernels/support/errors.hpp"

namespace pairwave {
namespace {

constexpr size_t kMaxCpuBatches = 12;
constexpr size_t kMaxCpuTraceBytes = size_t{64} << 20;
/// How long a batch may take, in nanoseconds.
constexpr double kCpuBatchTime = 3e9;
constexpr double kGpuBatchTime = 1.5e8;
constexpr double kGpuAffineBatchTime = 6e8;
/// While one backend's kernels run, the others prepare, copy and wait. Listed pairs take much preparing.
constexpr size_t kBackendsPerGpu = 3;
constexpr size_t kMaxBackendsPerGpu = 6;
/// No grid on a GPU takes pairs of this size.
constexpr double kCellsBeyondGrids = 1e8;
/// A thread that waits here must not pick up another batch, which would delay this one and take more working memory.
void run_isolated(size_t threads, size_t count, const std::function<void(size_t)>& task) {
  tbb::this_task_arena::isolate([&] {
    std::atomic<size_t> next = 0;
    // Tasks come largest first, and are taken in that order.
    const auto work = [&](size_t /*thread*/) {
      for (size_t index = next++; index < count; index = next++) task(index);
    };
    tbb::parallel_for(size_t{0}, std::min(count, threads), work, tbb::simple_partitioner());
  });
}

std::vector<int> gpus_to_use(const RunOptions& options, int count) {
  std::vector<int> visible(count);
  std::iota(visible.begin(), visible.end(), 0);
  for (const int number : options.gpus) {
    if (number < count) continue;
    throw DeviceError("there is no GPU " + std::to_string(number) + "; the visible ones are numbered 0 to " +
                      std::to_string(count - 1));
  }
  return options.gpus.empty() ? visible : options.gpus;
}

}  // namespace

Context::Context(RunOptions options, Warn warn, Hardware hardware)
    : options_(std::move(options)),
      warn_(warn ? std::move(warn) : [](const std::string& /*message*/) {}),
      hardware_(std::move(hardware)),
      resources_(Resources::of(options_)),
      pool_(resources_.threads) {}

void Context::for_each(const std::stop_token& stop, size_t count, const std::function<void(size_t)>& task) {
  const auto unless_stopped = [&](size_t index) {
    if (!stop.stop_requested()) task(index);
  };
  pool_.execute([&] { run_isolated(pool_.size(), count, unless_stopped); });
  throw_if_cancelled(stop);
}

bool Context::prepare_for(const Workload& workload) {
  if (hardware_.open_devices || (options_.device == DeviceKind::cpu && !insists_on_gpu())) return false;
  const std::scoped_lock lock(gpus_mutex_);
  const double on_cpu = (workload.cells / cost::rates(workload.scheme).rectangle + workload.other_cost) / pool_.size();
  const bool running = gpus_.valid() || hardware_.gpus_are_running;
  if (!insists_on_gpu() && !(on_cpu > (running ? cost::kGpuCall : cost::kGpuStart / workload.repeats))) return false;
  // With both policies, the work is done by whoever waits for it if no thread can be started.
  if (!gpus_.valid()) gpus_ = std::async(std::launch::async | std::launch::deferred, [this] { return start_gpus(); });
  return true;
}

std::shared_future<Context::Gpus> Context::starting_gpus() {
  const std::scoped_lock lock(gpus_mutex_);
  return gpus_;
}

void Context::wait_for_gpus() {
  if (const std::shared_future<Gpus> gpus = starting_gpus(); gpus.valid()) gpus.wait();
}

/// Unless the options insist on certain GPUs, one that fails is left out, and the others do the work.
Context::Gpus Context::start_gpus() const {
  Gpus gpus;
  std::vector<std::pair<int, DeviceError>> failures;
  for (const int number : gpus_to_use(options_, hardware_.count_gpus())) {
    try {
      const std::string name = hardware_.name_of_gpu(number);
      gpus.devices.push_back(hardware_.open_gpu(number));
      if (const std::string advice = gpus.devices.back()->advice(); !advice.empty())
        warn_("GPU " + std::to_string(number) + ": " + advice);
      gpus.names += (gpus.names.empty() ? "" : ", ") + name;
    } catch (const DeviceError& error) {
      if (insists_on_gpu()) throw;
      failures.emplace_back(number, error);
    }
  }
  if (gpus.devices.empty()) throw DeviceError(failures.at(0).second);
  for (const auto& [number, error] : failures) {
    warn_("not using GPU " + std::to_string(number) + ", because " + error.what());
  }
  return gpus;
}

bool Context::try_gpus(const Workload& workload, const std::function<void(const Gpus&)>& use) {
  if (!prepare_for(workload)) return false;
  try {
    use(starting_gpus().get());
    return true;
  } catch (const DeviceError& error) {
    if (insists_on_gpu()) throw;
    if (gpu_is_present()) warn_(std::string("using the CPU, because ") + error.what());
  }
  return false;
}

std::unique_ptr<Devices> Context::open_devices(const Workload& workload) {
  if (hardware_.open_devices) return hardware_.open_devices(workload.scheme);
  std::unique_ptr<Devices> devices;
  if (try_gpus(workload, [&](const Gpus& gpus) { devices = open_gpus(workload, gpus); })) return devices;
  return open_cpu(workload);
}

std::unique_ptr<Devices> Context::open_cpu(const Workload& workload) {
  const int threads = pool_.size();
  const size_t batches = threads == 1 ? 1 : std::min<size_t>(threads + 1, kMaxCpuBatches);
  const BatchLimits limits = {.bytes = batch_budget_ / batches,
                              .rows = size_t{1} << 19,
                              .listed_pairs = size_t{1} << 13,
                              .pairs = 1e8 * threads,
                              .cells = kCpuBatchTime * cost::rates(workload.scheme).rectangle * threads,
                              .copied_bytes = (size_t{5} << 19) * divide_up<size_t>(threads, batches),
                              .sparse_share = 0.25};
  const size_t trace_bytes = std::min(memory() / 2 / threads, kMaxCpuTraceBytes);
  const auto make = [&](const Scheme& scheme) {
    return cpu::make_backend(scheme, {threads, std::bind_front(run_isolated, threads)}, trace_bytes, workload.stop);
  };
  return std::make_unique<Devices>(Devices::Description{false, cpu::instruction_set(), batches, limits},
                                   for_both_strands(workload.scheme, make));
}

std::unique_ptr<Devices> Context::open_gpus(const Workload& workload, const Gpus& gpus) {
  const size_t per_gpu = workload.listed
                             ? std::clamp(pool_.size() / 2 / gpus.devices.size(), kBackendsPerGpu, kMaxBackendsPerGpu)
                             : kBackendsPerGpu;
  std::vector<std::unique_ptr<Backend>> backends;
  for (const auto& device : gpus.devices) {
    for (size_t k = 0; k < per_gpu; ++k) {
      backends.push_back(for_both_strands(workload.scheme, [&](const Scheme& scheme) {
        return device->make_backend(scheme, {.block_per_pair = options_.block_per_pair, .stop = workload.stop});
      }));
    }
  }
  const size_t batches = 2 * backends.size() + 1;
  const BatchLimits limits = {.bytes = batch_budget_ / batches,
                              .rows = size_t{1} << 19,
                              .listed_pairs = size_t{1} << 15,
                              .pairs = 1e9,
                              .cells = (workload.scheme.unit_costs() ? kGpuBatchTime : kGpuAffineBatchTime) *
                                       cost::rates(workload.scheme).gpu_rectangle,
                              .cells_of_lone_pair = kCellsBeyondGrids};
  return std::make_unique<Devices>(Devices::Description{true, gpus.names, batches, limits}, std::move(backends));
}

bool gpu_is_present() {
  const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");  // NOLINT(concurrency-mt-unsafe): no thread sets any.
  if (visible != nullptr && (*visible == '\0' || *visible == '-')) return false;
  // The last is how a GPU shows under Windows' WSL.
  constexpr std::array kSigns = {"/dev/nvidiactl", "/proc/driver/nvidia/gpus", "/dev/dxg"};
  std::error_code error;
  return std::ranges::any_of(kSigns, [&](const char* path) { return std::filesystem::exists(path, error); });
}

}  // namespace pairwave
