#include "core/engine/devices.hpp"

#include <algorithm>
#include <future>

namespace pairwave {

Devices::Devices(Description description, std::unique_ptr<Backend> shared) : description_(std::move(description)) {
  backends_.push_back(std::move(shared));
}

Devices::Devices(Description description, std::vector<std::unique_ptr<Backend>> backends)
    : description_(std::move(description)), backends_(std::move(backends)) {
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
  std::vector<Activity> activities;
  for (const Devices* devices : {this, helpers}) {
    if (devices != nullptr)
      std::ranges::transform(devices->backends_, std::back_inserter(activities), &Backend::activity);
  }
  // An index may leave a GPU no pair to score, and a GPU's backend gives some work to the host.
  const bool worked = std::ranges::any_of(activities, &Activity::on_gpu);
  DeviceReport report = worked ? DeviceReport{true, description_.hardware} : DeviceReport();
  report.add(activities);
  return report;
}

void DeviceReport::add(std::span<const Activity> activities) {
  std::vector<Interval> busy;
  for (const Activity& activity : activities) {
    kernels.insert(activity.kernels.begin(), activity.kernels.end());
    busy.insert(busy.end(), activity.busy.begin(), activity.busy.end());
  }
  std::ranges::sort(busy, {}, &Interval::start);
  double counted_to = -INFINITY;
  for (const Interval& interval : busy) {
    kernel_seconds += std::max(0.0, interval.end - std::max(counted_to, interval.start));
    counted_to = std::max(counted_to, interval.end);
  }
}

void DeviceReport::add(const DeviceReport& later) {
  // A job that used a GPU for any of its steps ran on the GPU.
  if (!on_gpu) std::tie(on_gpu, hardware) = std::tie(later.on_gpu, later.hardware);
  kernels.insert(later.kernels.begin(), later.kernels.end());
  kernel_seconds += later.kernel_seconds;
}

}  // namespace pairwave
