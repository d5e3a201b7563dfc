#pragma once

#include <stdexcept>

namespace pairwave {

/// A device failed or gave a wrong answer. The same job may succeed elsewhere.
struct DeviceError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The device has too little free memory. A smaller batch may still fit.
struct DeviceMemoryError : DeviceError {
  using DeviceError::DeviceError;
};

}  // namespace pairwave
