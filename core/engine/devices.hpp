#pragma once

#include <tbb/concurrent_queue.h>

#include <functional>
#include <thread>

#include "core/engine/batch_limits.hpp"
#include "kernels/cpu/cpu_backend.hpp"
#include "kernels/cuda/gpu_backend.hpp"

namespace pairwave {

/// What the devices did for a comparison.
struct DeviceReport {
  bool on_gpu = false;
  std::string hardware = cpu::instruction_set();
  std::set<std::string> kernels;
  double kernel_seconds = 0;  ///< The time during which any kernel ran.

  /// Adds work that ran side by side, after all that has been added so far.
  void add(std::span<const Activity> activities);
  /// The same, for the work of another report.
  void add(const DeviceReport& later);
};

/// The backends on which one comparison's batches are computed.
class Devices {
 public:
  /// It must not throw.
  using Task = std::function<void(Backend&)>;

  struct Description {
    bool is_gpu = false;
    std::string hardware;
    size_t batches = 1;  ///< In flight at once.
    BatchLimits limits;
  };

  /// A backend that every thread of the pool calls directly.
  Devices(Description description, std::unique_ptr<Backend> shared);
  /// Backends that get a thread each, so that no thread of the pool waits for a GPU. All take tasks from one queue.
  Devices(Description description, std::vector<std::unique_ptr<Backend>> backends);
  Devices(const Devices&) = delete;
  Devices& operator=(const Devices&) = delete;
  ~Devices();

  [[nodiscard]] const Description& description() const { return description_; }
  [[nodiscard]] Description& description() { return description_; }
  /// Null if the backends have threads of their own, and take their work through submit().
  [[nodiscard]] Backend* shared_backend() const { return threads_.empty() ? backends_[0].get() : nullptr; }
  void submit(Task task) { queue_.push(std::move(task)); }
  /// Runs a task on some backend, and waits for it. This one may throw.
  void call(const Task& task);

  /// It also counts the kernels of `helpers`, which are of the same kind, unless that is null.
  [[nodiscard]] DeviceReport report(const Devices* helpers = nullptr) const;

 private:
  void serve(Backend& backend);

  Description description_;
  std::vector<std::unique_ptr<Backend>> backends_;
  tbb::concurrent_bounded_queue<Task> queue_;  ///< An empty task ends the thread that takes it.
  std::vector<std::jthread> threads_;
};

}  // namespace pairwave
