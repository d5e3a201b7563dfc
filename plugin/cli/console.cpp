#include "plugin/cli/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <utility>

#include "core/report/summary.hpp"
#include "core/system/messages.hpp"

namespace pairwave::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\033[K";

/// A bar that wraps could not be erased.
size_t usable_width() {
  constexpr size_t kUsualWidth = 80;
  winsize size = {};
  return (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : kUsualWidth) - 1;
}

}  // namespace

Console::Console() : terminal_(isatty(STDERR_FILENO) != 0) {}

void Console::say(std::string_view message) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(bar_shown_, false)) std::cerr << kEraseLine;
  std::cerr << "pairwave: " + printable(message) + '\n';
}

void Console::show(const Progress& progress) {
  constexpr std::chrono::milliseconds kInterval{200};
  const std::scoped_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (!terminal_ || now - last_shown_ < kInterval) return;
  last_shown_ = now;
  bar_shown_ = true;
  const std::string bar = progress_bar(progress, std::chrono::duration<double>(now - start_).count());
  std::cerr << std::string(kEraseLine) + bar.substr(0, usable_width());
}

std::string progress_bar(const Progress& progress, double seconds) {
  constexpr size_t kWidth = 20;
  const double share = std::clamp(progress.share.value_or(0), 0.0, 1.0);
  std::ostringstream bar;
  if (progress.share) {
    const auto filled = static_cast<size_t>(share * kWidth);
    bar << '[' << std::string(filled, '=') << std::string(kWidth - filled, ' ') << "] " << std::setw(3)
        << static_cast<int>(100 * share) << "%  ";
  }
  bar << grouped(progress.pairs) << " pairs  "
      << grouped(static_cast<uint64_t>(static_cast<double>(progress.pairs) / seconds)) << "/s";
  if (share > 0) {
    const auto left = static_cast<int64_t>(std::ceil(seconds * (1 - share) / share));
    bar << "  " << left / 3600 << ':' << std::setfill('0') << std::setw(2) << left / 60 % 60 << ':' << std::setw(2)
        << left % 60 << " left";
  }
  return bar.str();
}

}  // namespace pairwave::cli
