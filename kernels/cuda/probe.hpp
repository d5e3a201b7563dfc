#pragma once

#include <string>

namespace pairwave::gpu {

/// Device::advice() for the selected GPU.
std::string advice_on_code();

}  // namespace pairwave::gpu
