#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "core/engine/planner.hpp"
#include "core/report/summary.hpp"
#include "kernels/cuda/gpu_backend.hpp"

namespace pairwave {

/// Where batches are computed.
class Devices {
 public:
  /// It must not throw.
  using Task = std::function<void(Backend&)>;

  struct Description {
    std::string kind;
    std::string hardware;
    size_t batches = 1;  ///< In flight at once.
    BatchLimits limits;
  };

  /// A backend that every thread calls directly.
  Devices(Description description, std::unique_ptr<Backend> shared);
  /// Backends that get a thread each, so that no TBB thread waits for a card. All take tasks from one queue.
  Devices(Description description, std::vector<std::unique_ptr<gpu::Device>> cards,
          std::vector<std::unique_ptr<Backend>> workers);
  Devices(const Devices&) = delete;
  Devices& operator=(const Devices&) = delete;
  ~Devices();

  [[nodiscard]] const Description& description() const { return description_; }

  /// The task of the earliest batch runs first.
  void submit(uint64_t batch, Task task);

  /// Sets the device, the kernels used, and the time during which any kernel ran.
  void report(Summary& summary) const;

 private:
  void serve(Backend& backend);

  Description description_;
  std::vector<std::unique_ptr<gpu::Device>> cards_;
  std::vector<std::unique_ptr<Backend>> backends_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::multimap<uint64_t, Task> queue_;
  bool closing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace pairwave
