#include "core/engine/devices.hpp"

#include <algorithm>
#include <future>

namespace pairwave {

Devices::Devices(Description description, std::unique_ptr<Backend> shared) : description_(std::move(description)) {
  backends_.push_back(std::move(shared));
}

Devices::Devices(Description description, std::vector<std::unique_ptr<Backend>> backends)
    : Devices(std::move(description), {}, std::move(backends)) {}

Devices::Devices(Description description, std::vector<std::unique_ptr<gpu::Device>> gpus,
                 std::vector<std::unique_ptr<Backend>> backends)
    : description_(std::move(description)), gpus_(std::move(gpus)), backends_(std::move(backends)) {
  threads_.reserve(backends_.size());
  try {
    for (const auto& backend : backends_) threads_.emplace_back([this, &backend] { serve(*backend); });
  } catch (const std::exception&) {
    // The system refuses more threads. Any one backend can do all the work.
    if (threads_.empty()) throw;
  }
}

Devices::~Devices() {
  for (size_t k = 0; k < threads_.size(); ++k) submit(nullptr);
}

void Devices::call(const Task& task) {
  if (Backend* shared = shared_backend()) return task(*shared);
  const auto packaged = std::make_shared<std::packaged_task<void(Backend&)>>(std::cref(task));
  std::future<void> done = packaged->get_future();
  submit([packaged](Backend& backend) { (*packaged)(backend); });
  done.get();
}

void Devices::serve(Backend& backend) {
  for (Task task; queue_.pop(task), task;) task(backend);
}

DeviceReport Devices::report(const Devices* helpers) const {
  DeviceReport report = {description_.kind, description_.hardware};
  std::vector<Interval> busy;
  const auto count = [&](const std::unique_ptr<Backend>& backend) {
    const Activity activity = backend->activity();
    report.kernels.insert(activity.kernels.begin(), activity.kernels.end());
    busy.insert(busy.end(), activity.busy.begin(), activity.busy.end());
  };
  std::ranges::for_each(backends_, count);
  if (helpers != nullptr) std::ranges::for_each(helpers->backends_, count);
  std::ranges::sort(busy, {}, &Interval::start);
  double counted_to = -INFINITY;
  for (const Interval& interval : busy) {
    report.kernel_seconds += std::max(0.0, interval.end - std::max(counted_to, interval.start));
    counted_to = std::max(counted_to, interval.end);
  }
  return report;
}

}  // namespace pairwave
