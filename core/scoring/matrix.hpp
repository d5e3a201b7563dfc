#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/input/line_reader.hpp"

namespace pairwave {

/// A symmetric table of substitution scores.
struct SubstitutionMatrix {
  std::string name;
  std::string letters;
  std::vector<int> halves;  ///< Row by row, twice each score.

  [[nodiscard]] int at(size_t row, size_t column) const { return halves[row * letters.size() + column]; }

  /// A built-in matrix, whose name may have any letter case, or else a file.
  static SubstitutionMatrix load(const std::string& name_or_path);
  /// Reads NCBI's layout: a line of letters, then a line for each of them.
  static SubstitutionMatrix parse(LineReader& lines);
};

struct BuiltInMatrix {
  std::string_view name;
  std::string_view letters;
  std::string_view lower_triangle;
};

std::span<const BuiltInMatrix> built_in_matrices();

}  // namespace pairwave
