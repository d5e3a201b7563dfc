#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

namespace pairwave {

/// Scores and costs in halves, as elsewhere; the mismatch is a positive penalty. `matrix` is a built-in matrix's name
/// in any letter case, or empty for match and mismatch.
struct ScoringSystem {
  bool dna;
  std::string matrix;
  int match;
  int mismatch;
  int gap_open;
  int gap_extend;
};

/// All the targets that a query is compared with.
struct Database {
  int64_t letters;
  int64_t sequences;
};

/// E-values and bit scores of local alignments, as BLAST+ gives them without composition statistics.
///
/// The member functions take scores as users see them, not in halves. An empty sequence counts as one letter.
class Significance {
 public:
  /// Nothing if BLAST+ has no statistics for this scoring.
  static std::optional<Significance> of(const ScoringSystem& system);

  /// A clause for an error message. It lists the gap costs that are known for this matrix or these scores, or else the
  /// matrices or scores that are.
  static std::string alternatives(const ScoringSystem& system);

  /// It is finite, never rises with the score, and is 0 where it would be below the least normal double.
  [[nodiscard]] double evalue(double score, int query_length, int target_length, const Database& database) const;
  [[nodiscard]] double bits(double score) const;

  /// No pair with a lower score has an E-value of at most max_evalue, for any query of at least shortest_query letters
  /// and any target of up to longest_target. It is a whole number from 0 to 2^30.
  [[nodiscard]] double lowest_score(double max_evalue, int shortest_query, int longest_target,
                                    const Database& database) const;

 private:
  struct Line {
    double slope;
    double intercept;

    [[nodiscard]] double at(double x) const { return slope * x + intercept; }
  };

  /// An alignment cannot start too near the end of a sequence. For proteins, its length is taken as a normal variable
  /// whose moments are linear in the score (Park, Sheetlin, Ma, Madden and Spouge 2012).
  struct ProteinEdges {
    Line length;
    Line variance;
    Line covariance;
  };

  /// For DNA, every sequence is shortened by one length: that of an alignment which chance gives once.
  struct DnaEdges {
    Line length;  ///< Of the logarithm of K times the search space.
  };

  Significance(double lambda, double k, int score_step, std::variant<ProteinEdges, DnaEdges> edges);

  static std::optional<Significance> of_protein(const ScoringSystem& system);
  static std::optional<Significance> of_dna(const ScoringSystem& system);

  [[nodiscard]] double rounded(double score) const;
  [[nodiscard]] double chance_hits(double score, double search_space) const;
  [[nodiscard]] double pair_space(const ProteinEdges& edges, double score, double query, double target) const;
  [[nodiscard]] double shortening(const DnaEdges& edges, double query, const Database& database) const;
  [[nodiscard]] double least_space(const ProteinEdges& edges, double score, double query, double longest_target) const;
  [[nodiscard]] double least_space(const DnaEdges& edges, double query, const Database& database) const;

  double lambda_;
  double k_;
  double log_k_;
  int score_step_;  ///< An E-value is that of the score rounded down to a multiple of this.
  std::variant<ProteinEdges, DnaEdges> edges_;
};

}  // namespace pairwave
