#pragma once

#include <functional>
#include <memory>
#include <stop_token>

#include "kernels/backend/backend.hpp"

namespace pairwave::cpu {

/// The caller's threads. for_each(count, task) runs task(0) ... task(count - 1), and nothing else, before it returns.
struct Threads {
  int count = 1;
  std::function<void(size_t, const std::function<void(size_t)>&)> for_each = [](size_t tasks, const auto& task) {
    for (size_t index = 0; index < tasks; ++index) task(index);
  };
};

/// Any number of threads may call the backend at once. Each spends up to `trace_bytes` on a traceback.
/// Its working memory is kept between calls, and freed with it. Cancelled is never thrown through `for_each`.
std::unique_ptr<Backend> make_backend(const Scheme& scheme, Threads threads, size_t trace_bytes,
                                      std::stop_token stop = {});

/// The vector instructions that this processor will use, such as "AVX2".
std::string instruction_set();

}  // namespace pairwave::cpu
