#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/filters/edit_limit.hpp"
#include "core/filters/index.hpp"
#include "core/sequences/records.hpp"
#include "kernels/backend/backend.hpp"

namespace pairwave {

/// Some of the given queries, from all over, and shortest first.
std::vector<uint32_t> sample_of(const Records& queries, std::span<const uint32_t> among);

/// What an index is for.
struct IndexPurpose {
  const Scoring& scoring;
  const EditLimit& limit;
  const Records& targets;
  Shape shape;
  bool top;  ///< A query's best pairs so far rule the others out.
};

/// The kind of index that suits most of a sample of queries, if any does.
std::optional<IndexType> choose_index(const IndexPurpose& purpose, const Records& queries,
                                      std::span<const uint32_t> sample);

}  // namespace pairwave
