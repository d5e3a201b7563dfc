#include "core/system/for_each.hpp"

#include <tbb/parallel_for.h>

namespace pairwave {

void for_each_range(size_t count, size_t grain, const std::function<void(size_t first, size_t last)>& task) {
  tbb::parallel_for(tbb::blocked_range<size_t>(0, count, grain),
                    [&](const auto& range) { task(range.begin(), range.end()); });
}

}  // namespace pairwave
