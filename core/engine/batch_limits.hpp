#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "pairwave/engine.hpp"

namespace pairwave {

/// How large a batch may be. It always holds at least one query.
struct BatchLimits {
  size_t bytes = 0;  ///< Of sequences and results.
  size_t rows = 0;   ///< Selected pairs. This and the next three keep a device busy without making a batch slow.
  size_t listed_pairs = 0;
  double pairs = 0;
  double cells = 0;
  double cells_of_lone_pair = INFINITY;  ///< Larger pairs share no work, so a batch may have few queries.
  size_t copied_bytes = SIZE_MAX;  ///< Of streamed pairs, which are then still in the cache when they are compared.
  double sparse_share = 1;         ///< Of `rows`, for a sparse batch, whose few hits stand for much work.
  Detail detail = Detail::score;
  bool sparse = false;               ///< Most pairs may be rejected.
  size_t hits_per_query = SIZE_MAX;  ///< A guess, for the batches that are planned before any has been scored.
  size_t queries = SIZE_MAX;
  bool wastes_corner = true;  ///< In `all`, the kernels also work on the part of a batch that is below the diagonal.
};

}  // namespace pairwave
