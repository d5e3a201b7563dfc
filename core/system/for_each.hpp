#pragma once

#include <cstddef>
#include <functional>

namespace pairwave {

/// Runs task(0) to task(count - 1), perhaps on several threads, and returns when they are done.
using ForEach = std::function<void(size_t count, const std::function<void(size_t)>& task)>;

inline void on_this_thread(size_t count, const std::function<void(size_t)>& task) {
  for (size_t index = 0; index < count; ++index) task(index);
}

}  // namespace pairwave
