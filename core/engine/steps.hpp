// What happens to a batch between its plan and its text. score() and align() occupy a device; rank(), the host.
#pragma once

#include "core/engine/batch.hpp"
#include "core/engine/criteria.hpp"

namespace pairwave {

/// Finds the hits of the slots in hand, or of fewer of them if memory is short.
void score(Batch& batch, const Criteria& criteria, Backend& backend);

/// Turns the hits into rows in output order, drops those that scores rule out, and lists the rest for align().
void rank(Batch& batch, const Criteria& criteria);

void align(Batch& batch, const Criteria& criteria, Backend& backend);

}  // namespace pairwave
