#include "core/engine/devices.hpp"

#include <algorithm>

namespace pairwave {

Devices::Devices(Description description, std::unique_ptr<Backend> shared) : description_(std::move(description)) {
  backends_.push_back(std::move(shared));
}

Devices::Devices(Description description, std::vector<std::unique_ptr<gpu::Device>> cards,
                 std::vector<std::unique_ptr<Backend>> workers)
    : description_(std::move(description)), cards_(std::move(cards)), backends_(std::move(workers)) {
  for (const auto& backend : backends_) threads_.emplace_back([this, &backend] { serve(*backend); });
}

Devices::~Devices() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Devices::submit(uint64_t batch, Task task) {
  if (threads_.empty()) return task(*backends_[0]);
  {
    const std::scoped_lock lock(mutex_);
    queue_.emplace(batch, std::move(task));
  }
  changed_.notify_one();
}

void Devices::serve(Backend& backend) {
  for (;;) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return closing_ || !queue_.empty(); });
    if (queue_.empty()) return;
    const auto next = queue_.extract(queue_.begin());
    lock.unlock();
    next.mapped()(backend);
  }
}

void Devices::report(Summary& summary) const {
  summary.device = description_.kind;
  summary.hardware = description_.hardware;
  std::vector<Interval> busy;
  for (const auto& backend : backends_) {
    const Activity activity = backend->activity();
    summary.kernels.insert(activity.kernels.begin(), activity.kernels.end());
    busy.insert(busy.end(), activity.busy.begin(), activity.busy.end());
  }
  std::ranges::sort(busy, {}, &Interval::start);
  double counted_to = -INFINITY;
  for (const Interval& interval : busy) {
    summary.kernel_seconds += std::max(0.0, interval.end - std::max(counted_to, interval.start));
    counted_to = std::max(counted_to, interval.end);
  }
}

}  // namespace pairwave
