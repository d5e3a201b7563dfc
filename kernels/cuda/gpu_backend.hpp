// The GPU backend, without any CUDA type.
#pragma once

#include <memory>

#include "kernels/backend/scanner.hpp"
#include "kernels/support/errors.hpp"

namespace pairwave::gpu {

/// The number of visible GPUs. Throws a DeviceError that says what to do if there is none, or no usable driver.
int count_devices();

/// Such as "NVIDIA H100", and "sm_90, 79.2 GiB".
std::string name_of(int device);
std::string describe(int device);

/// What a GPU's scanner takes, and how many probes it runs side by side.
inline constexpr int kLongestProbe = 31;
inline constexpr int kProbesPerWarp = 64;

struct Options {
  bool block_per_pair = false;  ///< Every pair gets a thread block of its own.
  size_t trace_bytes = 0;       ///< A backend's limit for traceback records. Zero picks it from the free memory.
  std::stop_token stop;         ///< Ends the running kernels, and makes the backend throw Cancelled.
};

/// One GPU. It keeps a copy of each held SequenceSet that its backends have used, which they all share. A copy is freed
/// as soon as its set is cleared or destroyed, or the device is. Any thread may do either, in either order.
class Device {
 public:
  Device() = default;
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  /// A backend with a stream of its own, for one thread at a time. It must not outlive the device.
  virtual std::unique_ptr<Backend> make_backend(const Scheme& scheme, const Options& options) = 0;
  /// The same holds for a scanner.
  virtual std::unique_ptr<Scanner> make_scanner(const Scheme& scheme, std::span<const Probe> probes,
                                                std::stop_token stop) = 0;

  /// Later backends and scanners cut their work into launches of about so many affine cells. A GPU that drives a
  /// display starts with a limit, because a watchdog ends its kernels after a few seconds.
  virtual void limit_launches(double /*cells*/) {}
  /// What to do if the driver must compile this build's PTX for it. Otherwise it is empty.
  [[nodiscard]] virtual std::string advice() const { return ""; }
  /// The GPU memory that the copies of held sets take now.
  [[nodiscard]] virtual size_t resident_bytes() const = 0;
};

/// Starts the GPU, and proves that this build's code runs on it.
std::unique_ptr<Device> open(int device);

}  // namespace pairwave::gpu
