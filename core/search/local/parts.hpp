#pragma once

#include <span>
#include <vector>

#include "kernels/model/alignment.hpp"
#include "kernels/model/scheme.hpp"

namespace pairwave::search {

/// What lies between the long gaps of an alignment.
struct Part {
  int score = 0;
  Alignment alignment;
  std::span<const Run> cigar;
};

/// The alignment's positions count from `query` and `target`.
std::vector<Part> parts_of(const Scheme& scheme, const Alignment& alignment, std::span<const Run> cigar,
                           const uint8_t* query, const uint8_t* target);

}  // namespace pairwave::search
