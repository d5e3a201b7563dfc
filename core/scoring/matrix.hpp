#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pairwave {

/// A symmetric table of substitution scores.
struct SubstitutionMatrix {
  std::string name;
  std::string letters;
  std::vector<int> halves;  ///< Row by row, twice each score.

  [[nodiscard]] int at(size_t row, size_t column) const { return halves[row * letters.size() + column]; }

  /// The name may have any letter case.
  static std::optional<SubstitutionMatrix> built_in(const std::string& name);
};

struct BuiltInMatrix {
  std::string_view name;
  std::string_view letters;
  std::string_view lower_triangle;
};

std::span<const BuiltInMatrix> built_in_matrices();

}  // namespace pairwave
