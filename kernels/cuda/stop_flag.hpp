#pragma once

namespace pairwave::gpu {

/// How a stop request reaches running kernels, which then give up and leave garbage. It lies in the GPU's memory.
///
/// The host makes its request without a CUDA call, since any of those can wait for a running kernel, as it does while
/// another kernel is being loaded. Reading the host's memory is slow, so one thread does it for all, now and then.
struct StopFlag {
  static constexpr unsigned kRaised = ~0U;

  unsigned state;      ///< kRaised, or else the time at which `request` was last read.
  const int* request;  ///< In the host's pinned memory.
};

}  // namespace pairwave::gpu
