#pragma once

#include "core/engine/devices.hpp"
#include "core/engine/renderer.hpp"
#include "core/engine/verifier.hpp"

namespace pairwave {

struct Pipeline {
  Planner& planner;
  Devices& devices;
  const Criteria& criteria;
  Rendering rendering;
  Verifier* verifier = nullptr;
  /// Gets the text, in input order.
  Renderer::Write write;
  /// Follows each batch's text. A batch that goes round again comes again.
  std::function<void(const Batch&)> written;

  /// Moves batches through the steps, on the current TBB arena. Throws the first error, once nothing is running.
  void run() const;
};

}  // namespace pairwave
