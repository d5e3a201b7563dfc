#pragma once

#include <atomic>
#include <mutex>

#include "core/engine/devices.hpp"
#include "core/system/for_each.hpp"
#include "core/system/resources.hpp"
#include "core/system/thread_pool.hpp"

namespace pairwave {

/// What a comparison asks of its devices.
struct Workload {
  const Scheme& scheme;
  double cells = 0;
  bool listed = false;  ///< The pairs stand alone or are traced, so the host has work for each of them.
  std::stop_token stop;
  double other_cost = 0;  ///< What a GPU would spare a core, for work that is not measured in cells.
  int repeats = 1;        ///< About so many such comparisons share the start of a GPU.
};

/// Where a context gets its devices from. Tests put fakes here.
struct Hardware {
  std::function<int()> count_gpus = gpu::count_devices;
  std::function<std::shared_ptr<gpu::Device>(int)> open_gpu = gpu::open;
  std::function<std::string(int)> name_of_gpu = gpu::name_of;
  /// If set, it replaces the whole choice.
  std::function<std::unique_ptr<Devices>(const Scheme&)> open_devices;
  bool gpus_are_running = false;  ///< So open_gpu() takes no time.
};

/// Owns the threads, the GPUs and the memory budget that comparisons use. Contexts share nothing with each other, and
/// any number of comparisons may run in one at once.
class Context {
 public:
  struct Gpus {
    std::vector<std::shared_ptr<gpu::Device>> devices;
    std::string names;
  };

  Context(RunOptions options, Warn warn, Hardware hardware = {});

  [[nodiscard]] const RunOptions& options() const { return options_; }
  [[nodiscard]] const Warn& warn() const { return warn_; }
  [[nodiscard]] ThreadPool& pool() { return pool_; }
  [[nodiscard]] size_t memory() const { return resources_.memory; }
  [[nodiscard]] size_t index_budget() const { return resources_.index_memory; }
  /// Runs task(0) to task(count - 1) in the pool. Any thread may call it. After a stop request it skips the
  /// remaining tasks, and throws Cancelled.
  void for_each(const std::stop_token& stop, size_t count, const std::function<void(size_t)>& task);

  /// The same as a value. It must not outlive the context.
  [[nodiscard]] ForEach for_each(const std::stop_token& stop) {
    return [this, stop](size_t count, const std::function<void(size_t)>& task) { for_each(stop, count, task); };
  }

  [[nodiscard]] bool insists_on_gpu() const { return options_.device == DeviceKind::gpu || options_.block_per_pair; }
  /// A GPU takes as long to start as a large file takes to read. If the workload is going to need the GPUs, this starts
  /// them in the background, and returns true.
  bool prepare_for(const Workload& workload);
  /// Waits until the GPUs that are starting, if any, are ready or have failed.
  void wait_for_gpus();
  /// Calls use(gpus) if the workload is to run on the GPUs. Returns false if it is not, or if they fail and the CPU may
  /// take their place.
  bool try_gpus(const Workload& workload, const std::function<void(const Gpus&)>& use);
  /// The backends for one comparison. They must not outlive the context.
  std::unique_ptr<Devices> open_devices(const Workload& workload);
  [[nodiscard]] std::unique_ptr<Devices> open_cpu(const Workload& workload);
  /// Backends for another scheme, on the same kind of device.
  std::unique_ptr<Devices> open_like(const Devices& devices, const Scheme& scheme, std::stop_token stop) {
    return open_devices({scheme, devices.description().is_gpu ? INFINITY : 0, false, std::move(stop)});
  }

  /// The batches of all comparisons count against one budget. Each comparison may have one batch even without room.
  [[nodiscard]] bool has_room() const { return reserved_bytes_ < batch_budget_; }
  void reserve_bytes(size_t bytes) { reserved_bytes_ += bytes; }
  void release_bytes(size_t bytes) { reserved_bytes_ -= bytes; }

 private:
  [[nodiscard]] std::shared_future<Gpus> starting_gpus();
  [[nodiscard]] Gpus start_gpus() const;
  [[nodiscard]] std::unique_ptr<Devices> open_gpus(const Workload& workload, const Gpus& gpus);

  RunOptions options_;
  Warn warn_;
  Hardware hardware_;
  Resources resources_;
  /// The rest of the memory is for tracebacks on the CPU, and for reading ahead.
  size_t batch_budget_ = resources_.memory / 2;
  std::atomic<size_t> reserved_bytes_ = 0;
  ThreadPool pool_;
  std::mutex gpus_mutex_;
  std::shared_future<Gpus> gpus_;
};

/// Whether the machine seems to have an NVIDIA GPU that this process is meant to see, usable or not.
bool gpu_is_present();

}  // namespace pairwave
