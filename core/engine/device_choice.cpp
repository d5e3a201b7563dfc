#include "core/engine/device_choice.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <filesystem>
#include <numeric>

#include "kernels/cpu/cpu_backend.hpp"

namespace pairwave {
namespace {

constexpr size_t kMaxCpuBatches = 12;
constexpr size_t kMaxCpuTraceBytes = size_t{64} << 20;
/// While one worker's kernels run, the others prepare, copy and wait.
constexpr size_t kWorkersPerGpu = 3;
constexpr double kGpuStartSeconds = 0.4;
constexpr double kCpuBatchSeconds = 4;

/// Roughly, for one core.
double cpu_cells_per_second(const Scheme& scheme) { return scheme.bit_parallel() ? 400e9 : 25e9; }

/// A thread that waits here must not pick up another batch, which would use the same working memory.
void run_isolated(size_t count, const std::function<void(size_t)>& task) {
  tbb::this_task_arena::isolate([&] {
    std::atomic<size_t> next = 0;
    const size_t threads = std::min<size_t>(count, tbb::this_task_arena::max_concurrency());
    // Tasks come largest first, and are taken in that order.
    const auto work = [&](size_t /*thread*/) {
      for (size_t index = next++; index < count; index = next++) task(index);
    };
    tbb::parallel_for(size_t{0}, threads, work, tbb::simple_partitioner());
  });
}

std::vector<int> gpus_to_use(const RunOptions& options) {
  std::vector<int> visible(gpu::count_devices());
  std::iota(visible.begin(), visible.end(), 0);
  for (const int number : options.gpus) {
    if (number < std::ssize(visible)) continue;
    throw DeviceError("there is no GPU " + std::to_string(number) + "; the visible ones are numbered 0 to " +
                      std::to_string(visible.back()));
  }
  return options.gpus.empty() ? visible : options.gpus;
}

}  // namespace

std::unique_ptr<Devices> open_cpu(const Scheme& scheme, const Resources& resources) {
  const auto threads = static_cast<size_t>(resources.threads);
  const size_t batches = threads == 1 ? 1 : std::min(threads + 1, kMaxCpuBatches);
  const BatchLimits limits = {.bytes = resources.memory / 2 / batches,
                              .rows = size_t{1} << 19,
                              .listed_pairs = size_t{1} << 13,
                              .pairs = 1e8 * resources.threads,
                              .cells = kCpuBatchSeconds * cpu_cells_per_second(scheme) * resources.threads,
                              .sparse_share = 0.25};
  return std::make_unique<Devices>(Devices::Description{"cpu", cpu::instruction_set(), batches, limits},
                                   cpu::make_backend(scheme, {resources.threads, run_isolated},
                                                     std::min(resources.memory / 2 / threads, kMaxCpuTraceBytes)));
}

std::unique_ptr<Devices> open_gpus(const RunOptions& options, const Scheme& scheme, const Resources& resources) {
  std::vector<std::unique_ptr<gpu::Device>> cards;
  std::vector<std::unique_ptr<Backend>> workers;
  std::string hardware;
  for (const int number : gpus_to_use(options)) {
    cards.push_back(gpu::open(number));
    hardware += (hardware.empty() ? "" : ", ") + gpu::name_of(number);
    for (size_t k = 0; k < kWorkersPerGpu; ++k) {
      workers.push_back(cards.back()->make_worker(scheme, {.block_per_pair = options.block_per_pair}));
    }
  }
  const size_t batches = 2 * workers.size() + 1;
  const BatchLimits limits = {.bytes = resources.memory / batches,
                              .rows = size_t{1} << 19,
                              .listed_pairs = size_t{1} << 16,
                              .pairs = 1e9,
                              .cells = scheme.bit_parallel() ? 1e13 : 1e12};
  return std::make_unique<Devices>(Devices::Description{"gpu", hardware, batches, limits}, std::move(cards),
                                   std::move(workers));
}

std::unique_ptr<Devices> open_devices(const RunOptions& options, const Scheme& scheme, const Resources& resources,
                                      double cells, const Warn& warn) {
  if (options.device == DeviceKind::gpu || options.block_per_pair) return open_gpus(options, scheme, resources);
  const double cpu_seconds = cells / cpu_cells_per_second(scheme) / resources.threads;
  if (options.device == DeviceKind::automatic && cpu_seconds > kGpuStartSeconds) {
    try {
      return open_gpus(options, scheme, resources);
    } catch (const DeviceError& error) {
      if (gpu_is_present()) warn(std::string("using the CPU, because ") + error.what());
    }
  }
  return open_cpu(scheme, resources);
}

bool gpu_is_present() {
  const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");  // NOLINT(concurrency-mt-unsafe): nothing sets any.
  if (visible != nullptr && (*visible == '\0' || *visible == '-')) return false;
  std::error_code error;
  return std::filesystem::exists("/dev/nvidiactl", error) || std::filesystem::exists("/proc/driver/nvidia/gpus", error);
}

}  // namespace pairwave
