#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "kernels/windows.hpp"

namespace pairwave {

/// Hands on, from the scoring of pairs to their traceback, which window (see windows.hpp) holds each alignment. The two
/// may run on different backends, and on many threads at once.
class BestWindows {
 public:
  struct Key {
    Mode mode;  ///< A filter may score the same pair in a cheaper mode.
    bool minus_strand;
    uint32_t query;
    uint32_t target;

    auto operator<=>(const Key&) const = default;
  };

  void note(const Key& pair, Columns window) {
    const std::scoped_lock lock(mutex_);
    windows_[pair] = window;
  }

  [[nodiscard]] std::optional<Columns> find(const Key& pair) const {
    const std::scoped_lock lock(mutex_);
    const auto found = windows_.find(pair);
    return found != windows_.end() ? std::optional(found->second) : std::nullopt;
  }

 private:
  mutable std::mutex mutex_;
  std::map<Key, Columns> windows_;
};

}  // namespace pairwave
