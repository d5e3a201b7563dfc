// The way into the engine.
#pragma once

#include <memory>

#include "core/errors.hpp"
#include "core/job.hpp"
#include "core/report/summary.hpp"

namespace pairwave {

class Devices;

struct Progress {
  uint64_t pairs = 0;
  std::optional<double> share;  ///< Unknown for a pipe.
};

/// How a run talks to its caller. Any thread may call these.
struct Hooks {
  Warn warn = [](const std::string& /*message*/) {};
  std::function<void(const Progress&)> progress;
  /// Replaces the choice of devices.
  std::function<std::unique_ptr<Devices>(const Scheme&)> open_devices;
};

/// Does a job from its files to its files. It throws a UsageError, an InputError or a DeviceError, and then leaves
/// no output file.
Summary run(const Job& job, const Hooks& hooks = {});

}  // namespace pairwave
