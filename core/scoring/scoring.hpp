#pragma once

#include "core/errors.hpp"
#include "core/scoring/alphabet.hpp"

namespace pairwave {

/// Karlin and Altschul's statistics of local scores.
struct Significance {
  double lambda;
  double k;

  [[nodiscard]] double evalue(double score, double search_space) const {
    return k * search_space * std::exp(-lambda * score);
  }
  [[nodiscard]] double bits(double score) const { return (lambda * score - std::log(k)) / std::log(2.0); }
};

/// The mode that the options, or their preset, choose.
Mode mode_of(const ScoringOptions& options);

/// A job's scoring options with every default filled in.
struct Scoring {
  /// Throws a UsageError for options that do not suit the alphabet.
  Scoring(const ScoringOptions& options, AlphabetKind kind, Identity default_identity = Identity::columns);

  /// Throws a UsageError, which names `wanted`, unless the statistics are known.
  void require_significance(const std::string& wanted) const;

  [[nodiscard]] uint32_t strands() const { return both_strands ? 2 : 1; }

  Alphabet alphabet;
  Scheme scheme;
  int unit = 1;  ///< The scheme's scores are this many times the user's: 2 if any has a half.
  Identity identity;
  bool both_strands;
  std::optional<Significance> significance;
};

}  // namespace pairwave
