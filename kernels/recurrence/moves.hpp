#pragma once

#include "kernels/band.hpp"

namespace pairwave {

/// Which ways back from a cell keep the score optimal. The first that holds is taken; if none does, it is left.
struct Moves {
  bool diagonal = false;
  bool up = false;
  bool stay_up = false;  ///< A gap that reaches this cell from below cannot end here.
  bool stay_left = false;
};

}  // namespace pairwave
