#pragma once

#include <cstdint>

#include "kernels/model/pair.hpp"
#include "kernels/model/span.hpp"

namespace pairwave {

/// A pair that is worth scoring, and what the filters have proven about it. One view is the favourite, and the others
/// are its rivals.
struct Lead {
  uint32_t query;
  uint32_t target;
  int ceiling = kUnknown;    ///< The favourite scores no higher.
  int runner_up = kUnknown;  ///< No rival scores higher.
  uint8_t view = 0;          ///< The favourite.
  bool has_rival = true;     ///< A rival may pass the thresholds too.
  int floor = kRejected;     ///< A lower score is of no use, even if it passes them.
  Span window;               ///< If the favourite reaches the floor, it aligns in here. Empty for the whole target.
};

}  // namespace pairwave
