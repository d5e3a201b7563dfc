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
    Mode mode;
    bool minus_strand;
    uint32_t query;
    uint32_t target;

    auto operator<=>(const Key&) const = default;
  };

  /// A filter may score the pairs in a cheaper mode too. Only those in this mode are traced.
  explicit BestWindows(Mode mode) : mode_(mode) {}

  void note(const Key& pair, Columns window) {
    const std::scoped_lock lock(mutex_);
    if (pair.mode == mode_ && windows_.size() < kMostPairs) windows_[pair] = window;
  }

  [[nodiscard]] std::optional<Columns> find(const Key& pair) const {
    const std::scoped_lock lock(mutex_);
    const auto found = windows_.find(pair);
    return found != windows_.end() ? std::optional(found->second) : std::nullopt;
  }

 private:
  /// This bounds the memory, at about 4 MB. Further pairs are searched again.
  static constexpr size_t kMostPairs = 1 << 16;

  Mode mode_;
  mutable std::mutex mutex_;
  std::map<Key, Columns> windows_;
};

}  // namespace pairwave
