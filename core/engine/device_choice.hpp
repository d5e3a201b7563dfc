#pragma once

#include "core/engine/devices.hpp"
#include "core/resources.hpp"

namespace pairwave {

std::unique_ptr<Devices> open_cpu(const Scheme& scheme, const Resources& resources);
/// Throws a DeviceError if one of the GPUs that the options name cannot be used.
std::unique_ptr<Devices> open_gpus(const RunOptions& options, const Scheme& scheme, const Resources& resources);

/// Follows the options. For `auto`, the expected number of cells decides whether a GPU repays its start-up.
std::unique_ptr<Devices> open_devices(const RunOptions& options, const Scheme& scheme, const Resources& resources,
                                      double cells, const Warn& warn);

/// Whether the machine seems to have an NVIDIA card that this process is meant to see, usable or not.
bool gpu_is_present();

}  // namespace pairwave
