#pragma once

#include <stop_token>

#include "pairwave/errors.hpp"

namespace pairwave {

/// The device has too little free memory. A smaller batch may still fit.
struct DeviceMemoryError : DeviceError {
  explicit DeviceMemoryError(const std::string& message) : DeviceError(message, Remedy::use_another_gpu) {}
};

inline void throw_if_cancelled(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Cancelled();
}

}  // namespace pairwave
