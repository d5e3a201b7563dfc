#include "plugin/cli/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <future>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <utility>

#include "core/report/summary.hpp"
#include "core/system/messages.hpp"

namespace pairwave::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\033[K";

std::string clock_time(double seconds) {
  const auto whole = static_cast<int64_t>(seconds);
  std::ostringstream text;
  text << whole / 3600 << ':' << std::setfill('0') << std::setw(2) << whole / 60 % 60 << ':' << std::setw(2)
       << whole % 60;
  return text.str();
}

}  // namespace

size_t usable_width(int descriptor) {
  constexpr size_t kUsualWidth = 80;
  winsize size = {};
  return (ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : kUsualWidth) - 1;
}

Console::Console() : terminal_(isatty(STDERR_FILENO) != 0) {}

void Console::say(std::string_view message) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(bar_shown_, false)) std::cerr << kEraseLine;
  std::cerr << "pairwave: " + printable(message) + '\n';
}

void Console::note(const Progress& progress) {
  const std::scoped_lock lock(mutex_);
  progress_ = progress;
}

std::jthread Console::show_progress() {
  if (!terminal_) return {};
  return std::jthread([this](const std::stop_token& stop) {
    constexpr std::chrono::milliseconds kInterval{200};
    std::promise<void> stopped;
    const std::future<void> end = stopped.get_future();
    const std::stop_callback on_stop(stop, [&] { stopped.set_value(); });
    while (end.wait_for(kInterval) == std::future_status::timeout) {
      const std::scoped_lock lock(mutex_);
      bar_shown_ = true;
      const std::string bar = progress_bar(progress_, std::chrono::duration<double>(Clock::now() - start_).count());
      std::cerr << std::string(kEraseLine) + bar.substr(0, usable_width(STDERR_FILENO));
    }
  });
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
  bar << "  " << clock_time(seconds);
  if (share > 0) bar << "  " << clock_time(std::ceil(seconds * (1 - share) / share)) << " left";
  return bar.str();
}

}  // namespace pairwave::cli
