// What all calls in one Python process share: its GPUs, the risk of a fork, and its end.
#pragma once

#include "core/engine/context.hpp"

namespace pairwave::python {

/// Call it once, before anything else.
void watch_process();

/// A GPU stays open from its first use on, so that later calls neither start it again nor copy held targets again.
Hardware shared_hardware();

/// Lasts as long as a call's threads may hold locks. A child that is forked meanwhile would wait for those for ever,
/// so there this throws a UsageError.
class CallInProgress {
 public:
  CallInProgress();
  CallInProgress(const CallInProgress&) = delete;
  CallInProgress& operator=(const CallInProgress&) = delete;
  ~CallInProgress();
};

/// Lasts as long as a thread works without the GIL. The process waits for it before it takes its libraries apart.
class Working {
 public:
  Working();
  Working(const Working&) = delete;
  Working& operator=(const Working&) = delete;
  ~Working();

  /// Asks for a stop when the process is about to end.
  static std::stop_token exit_token();
};

}  // namespace pairwave::python
