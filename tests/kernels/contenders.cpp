#include "tests/kernels/contenders.hpp"

#include <hwy/targets.h>

#include <atomic>
#include <cmath>
#include <cstdlib>
#include <thread>

#include "kernels/cpu/cpu_backend.hpp"
#include "kernels/cpu/lane_scanner.hpp"
#include "kernels/cuda/gpu_backend.hpp"
#include "kernels/scalar/scalar_backend.hpp"

namespace pairwave::test {
namespace {

constexpr size_t kPlentyOfBytes = size_t{64} << 20;

std::unique_ptr<gpu::Device>& open_device() {
  static std::unique_ptr<gpu::Device> device;
  return device;
}

gpu::Device& gpu_for(const Contender& contender) {
  constexpr double kCellsOfShortLaunch = 3e6;
  if (!open_device()) open_device() = gpu::open(0);
  open_device()->limit_launches(contender.kind == Contender::Kind::gpu_watched ? kCellsOfShortLaunch : INFINITY);
  return *open_device();
}

cpu::Threads threads_of(int count) {
  if (count == 1) return {};
  return {count, [count](size_t tasks, const std::function<void(size_t)>& task) {
            std::atomic<size_t> next = 0;
            std::vector<std::jthread> threads(count);
            for (std::jthread& thread : threads) {
              thread = std::jthread([&] {
                for (size_t index = next++; index < tasks; index = next++) task(index);
              });
            }
          }};
}

}  // namespace

std::string gpu_absence() {
  try {
    gpu::count_devices();
    return "";
  } catch (const DeviceError& error) {
    return error.what();
  }
}

bool gpu_is_required() {
  const char* value = std::getenv("PAIRWAVE_REQUIRE_GPU");  // NOLINT(concurrency-mt-unsafe): no test sets any.
  return value != nullptr && std::string_view(value) == "1";
}

std::vector<Contender> all_contenders() {
  // Once a test has chosen a target, Highway lists only that one.
  static const std::vector<int64_t> targets = hwy::SupportedAndGeneratedTargets();
  std::vector<Contender> contenders = {{"Scalar"}};
  for (const int64_t target : targets) {
    contenders.push_back({std::string("Cpu") + hwy::TargetName(target), Contender::Kind::cpu, target});
  }
  if (gpu_is_required() || gpu_absence().empty()) {
    contenders.push_back({"GpuAuto", Contender::Kind::gpu});
    contenders.push_back({"GpuBlock", Contender::Kind::gpu_blocks});
    contenders.push_back({"GpuWatched", Contender::Kind::gpu_watched});
  }
  return contenders;
}

std::unique_ptr<Backend> make_backend(const Contender& contender, const Scheme& scheme, const Resources& resources) {
  if (contender.kind == Contender::Kind::scalar) return std::make_unique<ScalarBackend>(scheme, resources.stop);
  if (contender.kind == Contender::Kind::cpu) {
    hwy::SetSupportedTargetsForTest(contender.highway_target);
    const size_t trace_bytes = resources.trace_bytes != 0 ? resources.trace_bytes : kPlentyOfBytes;
    return cpu::make_backend(scheme, threads_of(resources.threads), trace_bytes, resources.stop);
  }
  return gpu_for(contender).make_backend(scheme, {.block_per_pair = contender.kind == Contender::Kind::gpu_blocks,
                                                  .trace_bytes = resources.trace_bytes,
                                                  .stop = resources.stop});
}

std::unique_ptr<Scanner> make_scanner(const Contender& contender, const Scheme& scheme, std::span<const Probe> probes) {
  if (contender.kind == Contender::Kind::cpu) {
    hwy::SetSupportedTargetsForTest(contender.highway_target);
    return cpu::make_scanner(scheme, probes);
  }
  return gpu_for(contender).make_scanner(scheme, probes, {});
}

void close_devices() { open_device().reset(); }

}  // namespace pairwave::test
