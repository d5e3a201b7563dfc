// An alignment's changes as VCF has them.
#pragma once

#include <string>
#include <vector>

#include "core/engine/results.hpp"

namespace pairwave {

/// It is trimmed and left-aligned, so a change has one spelling in all queries. Neither allele is empty.
struct Variant {
  int position = 0;  ///< From 0.
  std::string reference;
  std::string alternative;

  [[nodiscard]] Span span() const { return {position, position + static_cast<int>(reference.size())}; }
  [[nodiscard]] bool is_snp() const { return reference.size() == 1 && alternative.size() == 1; }
};

/// What one query says of its target.
struct Calls {
  std::vector<Variant> variants;
  /// Where it is not known to have the target's bases: its changes, its codes, and what it does not cover. These are in
  /// order, and apart.
  std::vector<Span> unlike;

  [[nodiscard]] bool has_reference_in(Span span) const;
};

/// The result is DNA, and needs its CIGAR.
Calls calls_of(const Result& result);

}  // namespace pairwave
