#pragma once

#include <span>
#include <string_view>

namespace pairwave {

// Scores and costs here are whole numbers as BLAST+ takes them, not halves. For lambda and K, a chance alignment of
// sequences of m and n letters reaches the score S about K * m * n * exp(-lambda * S) times.

/// A chance alignment of score S has a length of about a * S in each sequence. Its variance grows as alpha * S, and the
/// covariance of the two lengths as sigma * S.
struct ProteinGapStatistics {
  int open;
  int extend;
  double lambda;
  double k;
  double a;
  double alpha;
  double sigma;
};

struct MatrixStatistics {
  std::string_view matrix;  ///< Empty for BLAST's IDENTITY matrix, which is a match and a mismatch score.
  double ungapped_a;
  double ungapped_alpha;
  std::span<const ProteinGapStatistics> gaps;
};

inline constexpr int kIdentityMatrixMatch = 9;
inline constexpr int kIdentityMatrixMismatch = 5;

/// A chance alignment of score S has a length of about alpha * S + beta.
struct DnaGapStatistics {
  int open;
  double extend;  ///< The linear cost that blastn calls 0 and 0 may end in a half.
  double lambda;
  double k;
  double alpha;
  double beta;
};

/// For a reward and a penalty with no common divisor.
struct RewardStatistics {
  int reward;
  int penalty;
  bool even_scores;  ///< The parameters hold for even scores, so an odd one is rounded down.
  std::span<const DnaGapStatistics> gaps;
  DnaGapStatistics ungapped;  ///< For any gap costs that are both at least these.
  /// For a multiple of the scores, blastn finds another ungapped K, though in theory it is the same. This is blastn's.
  double ungapped_k_of_multiples;
};

std::span<const MatrixStatistics> matrix_statistics();
std::span<const RewardStatistics> reward_statistics();

}  // namespace pairwave
