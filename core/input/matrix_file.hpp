#pragma once

#include "core/scoring/matrix.hpp"

namespace pairwave {

/// A built-in matrix, whose name may have any letter case, or the text of a matrix if that has several lines, or else a
/// file.
SubstitutionMatrix load_matrix(const std::string& name_or_path);

}  // namespace pairwave
