#pragma once

#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <future>
#include <list>

namespace pairwave {

/// A TBB arena whose threads belong to it alone. TBB's own workers are shared by the whole process, can be limited only
/// for the whole process, and abort it if the system refuses to start one.
class ThreadPool {
 public:
  /// The caller of execute() counts as one thread. If the system refuses more, the pool is smaller than wanted.
  explicit ThreadPool(int wanted);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  [[nodiscard]] int size() const { return static_cast<int>(helpers_.size()) + 1; }

  /// Runs `work` on this thread. The TBB algorithms that it starts use the pool.
  template <class Work>
  auto execute(Work work) {
    return arena_.execute(work);
  }

  /// Offers `work` to the pool. If no thread has begun it when the future is waited for, the waiting thread does it, so
  /// waiting cannot deadlock. The caller must wait for the future before it destroys anything that the work uses.
  std::shared_future<void> offer(std::function<void()> work);

 private:
  class Helper;

  tbb::task_arena arena_;
  tbb::task_group offered_;
  std::list<Helper> helpers_;
};

}  // namespace pairwave
