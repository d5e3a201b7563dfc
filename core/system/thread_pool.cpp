#include "core/system/thread_pool.hpp"

#include <thread>

namespace pairwave {

/// A TBB thread does other tasks while it waits. So a helper waits for a task that never runs, until that is dropped.
class ThreadPool::Helper {
 public:
  explicit Helper(tbb::task_arena& arena) : thread_([this, &arena] { help(arena); }) {}
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;
  ~Helper() { dismiss(); }

  void dismiss() { never_run_ = tbb::task_handle(); }

 private:
  void help(tbb::task_arena& arena) {
    try {
      arena.execute([&] { group_.wait(); });
    } catch (const std::bad_alloc&) {
      // There was no memory to join the arena, so the other threads do the work.
      return;
    }
  }

  tbb::task_group group_;
  tbb::task_handle never_run_ = group_.defer([] {});
  std::jthread thread_;
};

// Every slot is reserved for threads that join by themselves, so TBB starts none. It would start one for an arena with
// a single slot, which is why there is one to spare.
ThreadPool::ThreadPool(int wanted) : arena_(wanted + 1, wanted + 1) {
  arena_.initialize();
  try {
    while (size() < wanted) helpers_.emplace_back(arena_);
  } catch (const std::system_error&) {
    // Memory is short too if this happens, and each thread that is given up frees its stack.
    for (size_t spare = helpers_.size() / 2; spare > 0; --spare) helpers_.pop_back();
  }
}

ThreadPool::~ThreadPool() {
  arena_.execute([&] { offered_.wait(); });
  for (Helper& helper : helpers_) helper.dismiss();
}

std::shared_future<void> ThreadPool::offer(std::function<void()> work) {
  std::shared_future<void> done = std::async(std::launch::deferred, std::move(work));
  if (!helpers_.empty()) arena_.enqueue(offered_.defer([done] { done.wait(); }));
  return done;
}

}  // namespace pairwave
