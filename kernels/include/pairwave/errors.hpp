// How a call fails, and how it warns.
#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>

// A program catches these across the border of the shared library.
#pragma GCC visibility push(default)
namespace pairwave {

/// A sequence or a file cannot be read, understood or written.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The options contradict each other, or the kind of input.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A device failed or gave a wrong answer. The same job may succeed elsewhere.
struct DeviceError : std::runtime_error {
  /// What else the caller could try. Each front end says that in its own words.
  enum class Remedy : uint8_t { none, use_cpu, use_another_gpu, run_doctor };

  explicit DeviceError(const std::string& message, Remedy what_to_try = Remedy::none)
      : std::runtime_error(message), remedy(what_to_try) {}

  Remedy remedy;
};

/// The caller's stop token ended the call.
struct Cancelled : std::runtime_error {
  Cancelled() : std::runtime_error("the run was cancelled") {}
};

/// Receives warnings, which may quote any bytes of a file.
using Warn = std::function<void(const std::string&)>;

}  // namespace pairwave
#pragma GCC visibility pop
