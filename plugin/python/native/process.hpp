// What all calls in one Python process share: its GPUs, and the risk of a fork.
#pragma once

#include "core/engine/context.hpp"

namespace pairwave::python {

/// Call it once, before anything else.
void watch_for_forks();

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

}  // namespace pairwave::python
