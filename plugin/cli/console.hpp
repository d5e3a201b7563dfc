#pragma once

#include <chrono>
#include <mutex>
#include <string_view>
#include <thread>

#include "pairwave/job.hpp"

namespace pairwave::cli {

/// Standard error: messages, and on a terminal a progress bar below them. Any thread may use it.
class Console {
 public:
  Console();

  void say(std::string_view message);
  /// Draws the bar several times a second, for as long as the thread lives. A job may report nothing for minutes.
  [[nodiscard]] std::jthread show_progress();
  void note(const Progress& progress);

 private:
  using Clock = std::chrono::steady_clock;

  std::mutex mutex_;
  bool terminal_;
  bool bar_shown_ = false;
  Clock::time_point start_ = Clock::now();
  Progress progress_;
};

/// How long a line can be without wrapping, on the terminal that has this descriptor.
size_t usable_width(int descriptor);

/// Such as "[=====     ]  50%  1,234 pairs  617/s  0:00:02  0:00:02 left".
std::string progress_bar(const Progress& progress, double seconds);

}  // namespace pairwave::cli
