#pragma once

#include <atomic>
#include <chrono>
#include <mutex>

#include "kernels/cpu/cpu_backend.hpp"
#include "kernels/support/errors.hpp"

namespace pairwave::cpu {

/// Runs a backend's tasks on the caller's threads, and notes when they ran and which kernels they used.
class TaskRunner {
 public:
  TaskRunner(Threads threads, std::stop_token stop) : threads_(std::move(threads)), stop_(std::move(stop)) {}

  [[nodiscard]] const Threads& threads() const { return threads_; }

  /// A task returns the kernels that it used, as a set of bits.
  void run(size_t tasks, const std::function<unsigned(size_t)>& task) {
    const double start = seconds_now();
    threads_.for_each(tasks, [&](size_t index) {
      if (stop_.stop_requested()) return;
      try {
        kernels_ |= task(index);
      } catch (const Cancelled&) {
        return;  // The caller's threads need not carry exceptions, so it is thrown again below.
      }
    });
    throw_if_cancelled(stop_);
    const std::scoped_lock lock(mutex_);
    busy_.push_back({start, seconds_now()});
  }

  /// `names` has the name for each kernel's bit.
  [[nodiscard]] Activity activity(std::initializer_list<std::pair<unsigned, const char*>> names) const {
    const std::scoped_lock lock(mutex_);
    Activity activity{{}, busy_};
    for (const auto& [kernel, name] : names) {
      if ((kernels_ & kernel) != 0) activity.kernels.insert(name);
    }
    return activity;
  }

 private:
  static double seconds_now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
  }

  Threads threads_;
  std::stop_token stop_;
  std::atomic<unsigned> kernels_ = 0;
  mutable std::mutex mutex_;
  std::vector<Interval> busy_;
};

}  // namespace pairwave::cpu
