#pragma once

#include <chrono>
#include <mutex>
#include <string_view>

#include "pairwave/job.hpp"

namespace pairwave::cli {

/// Standard error: messages, and on a terminal a progress bar below them. Any thread may use it.
class Console {
 public:
  Console();

  void say(std::string_view message);
  void show(const Progress& progress);

 private:
  using Clock = std::chrono::steady_clock;

  std::mutex mutex_;
  bool terminal_;
  bool bar_shown_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_shown_ = start_;
};

/// Such as "[=====     ]  50%  1,234 pairs  617/s  0:00:02 left".
std::string progress_bar(const Progress& progress, double seconds);

}  // namespace pairwave::cli
