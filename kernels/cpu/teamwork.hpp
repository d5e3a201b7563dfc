// Threads that share one matrix, each following the one above it.
#pragma once

#include <algorithm>
#include <atomic>
#include <ctime>

#include "kernels/cpu/cpu_backend.hpp"

namespace pairwave::cpu {

/// How many columns a strip has finished. Each has a cache line to itself, since another thread reads it.
class alignas(64) Progress {
 public:
  void report(int columns) {
    columns_ = columns;
    columns_.notify_one();
  }
  void wait_for(int columns) const {
    for (int finished = columns_; finished < columns; finished = columns_) columns_.wait(finished);
  }

 private:
  std::atomic<int> columns_ = 0;
};

/// A team stands still whenever one member has lost its core, so on a busy machine it is slower than one thread. This
/// notices that, and then lets one thread work alone for a while.
class Team {
 public:
  /// Without helpers, the team is the calling thread.
  explicit Team(const Threads* helpers) : helpers_(helpers) {}

  [[nodiscard]] bool has_helpers() const { return helpers_ != nullptr && helpers_->count > 1; }
  [[nodiscard]] int size() const { return has_helpers() && lost_seconds_ < kPatience ? helpers_->count : 1; }

  /// Calls work(0) to work(threads - 1) side by side.
  template <class Work>
  void run(int threads, const Work& work) {
    if (!has_helpers()) return work(0);
    const double start = seconds_on(CLOCK_MONOTONIC);
    std::atomic<double> worked = 0;
    const auto timed = [&](size_t thread) {
      const double before = seconds_on(CLOCK_THREAD_CPUTIME_ID);
      work(thread);
      worked += seconds_on(CLOCK_THREAD_CPUTIME_ID) - before;
    };
    if (threads > 1) {
      helpers_->for_each(threads, timed);
    } else {
      work(0);
    }
    const double passed = seconds_on(CLOCK_MONOTONIC) - start;
    lost_seconds_ = std::max(0.0, lost_seconds_ + (threads > 1 ? passed - worked : -kForgiven * passed));
  }

 private:
  static constexpr double kPatience = 0.003;
  /// The share of the time alone that may be risked on trying the team again.
  static constexpr double kForgiven = 0.05;

  static double seconds_on(clockid_t clock) {
    timespec time = {};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
  }

  const Threads* helpers_;
  double lost_seconds_ = 0;  ///< Against one thread with a core of its own.
};

}  // namespace pairwave::cpu
