#pragma once

#include "kernels/model/band.hpp"

namespace pairwave {

/// Which steps back from a cell lie on an optimal path. The tie rule is their order: the traceback goes diagonally if
/// it can, otherwise up, and otherwise left.
struct Moves {
  bool diagonal = false;
  bool up = false;
  /// These matter while the traceback is inside a gap, which has brought it to this cell from below or from the right.
  /// They say that the gap cannot have been opened here, so the traceback must stay in it.
  bool stay_up = false;
  bool stay_left = false;
  /// With two gap costs: the gap that leads here pays the steep one. If both are optimal, that gap is the shorter.
  bool steep = false;
  bool stay_steep_up = false;
  bool stay_steep_left = false;

  [[nodiscard]] PAIRWAVE_PORTABLE bool stays(bool upwards, bool in_steep_gap) const {
    if (in_steep_gap) return upwards ? stay_steep_up : stay_steep_left;
    return upwards ? stay_up : stay_left;
  }
};

}  // namespace pairwave
