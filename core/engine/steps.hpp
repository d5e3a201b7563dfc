// What happens to a batch between its plan and its text. score() and align() occupy a device; the others, the host.
#pragma once

#include "core/engine/batch.hpp"
#include "core/engine/criteria.hpp"
#include "core/output/format.hpp"

namespace pairwave {

/// Finds the hits of the slots in hand, or of fewer of them if memory is short.
void score(Batch& batch, const Criteria& criteria, Backend& backend);

/// Turns the hits into rows in output order, drops those that scores rule out, and lists the rest for align().
void rank(Batch& batch, const Criteria& criteria);

void align(Batch& batch, const Criteria& criteria, Backend& backend);

struct Rendering {
  const Format* format = nullptr;
  bool keep_unmatched = false;
  bool square = false;  ///< Only values count as rows, not the line of a query without any.
  bool mark_queries = false;
  int64_t (*key)(const Result&) = nullptr;  ///< For the distribution, if one is wanted.
};

/// Drops the rows that alignments rule out, and writes the rest into passages, on all cores.
void render(Batch& batch, const Criteria& criteria, const Rendering& rendering);

}  // namespace pairwave
