#pragma once

#include <cstddef>
#include <functional>

namespace pairwave {

/// Runs task(0) to task(count - 1), perhaps on several threads, and returns when they are done.
using ForEach = std::function<void(size_t count, const std::function<void(size_t)>& task)>;

inline void on_this_thread(size_t count, const std::function<void(size_t)>& task) {
  for (size_t index = 0; index < count; ++index) task(index);
}

/// Shares the indices below `count` among the threads of the caller's pool, as ranges [first, last). A range of up to
/// `grain` is not split. It is no template, because each use of tbb::parallel_for takes long to compile.
void for_each_range(size_t count, size_t grain, const std::function<void(size_t first, size_t last)>& task);

/// The ForEach for a caller that is inside its pool already.
inline void on_callers_pool(size_t count, const std::function<void(size_t)>& task) {
  for_each_range(count, 1, [&](size_t first, size_t last) {
    for (size_t index = first; index < last; ++index) task(index);
  });
}

}  // namespace pairwave
