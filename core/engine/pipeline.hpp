#pragma once

#include "core/engine/devices.hpp"
#include "core/engine/steps.hpp"
#include "core/engine/verifier.hpp"

namespace pairwave {

struct Pipeline {
  Planner& planner;
  Devices& devices;
  const Criteria& criteria;
  Rendering rendering;
  Verifier* verifier = nullptr;
  /// Gets each batch's passages in input order. A batch that goes round again comes again.
  std::function<void(const Batch&)> write;

  /// Moves batches through the steps, on the current TBB arena. Throws the first error, once nothing is running.
  void run() const;
};

}  // namespace pairwave
