#pragma once

#include "core/compare/batch.hpp"
#include "core/compare/filter_plan.hpp"
#include "core/compare/steps.hpp"

namespace pairwave {

/// Finds the hits of a rectangle's slots in hand. Each query takes the cheapest way that works for it:
///
///   twins ─► index ─► candidates ─► bound ─► scores of listed pairs
///              └─ too many ─► bound on the rectangle ─┘
///                               └─ too many ─► relaxed scores of the rectangle ─► scores of listed pairs
///                                                └─ too many ─► scores of the rectangle
///
/// Without a plan, every pair is scored. Returns false if the hits do not fit in the batch.
bool find_hits(Batch& batch, const Steps& steps, Backend& backend);

}  // namespace pairwave
