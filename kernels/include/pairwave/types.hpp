// The plain values that every layer shares, from the public interface down to the GPU's kernels.
#pragma once

#include <cstdint>
#include <optional>

#ifdef __CUDACC__
#define PAIRWAVE_PORTABLE __host__ __device__ __forceinline__
#else
#define PAIRWAVE_PORTABLE inline
#endif

namespace pairwave {

enum class Mode : uint8_t { lcs, edit, global, local, hamming };
/// What an alignment's matches are divided by.
enum class Identity : uint8_t { columns, full, shorter, gap_compressed, gap_free };
/// What makes one pair better than another.
enum class Rank : uint8_t { score, similarity, identity };

/// An exact ratio with a positive bottom.
struct Fraction {
  int64_t top = 0;
  int64_t bottom = 1;

  PAIRWAVE_PORTABLE static Fraction of(int64_t top, int64_t bottom) {
    return bottom == 0 ? Fraction{0, 1} : Fraction{top, bottom};
  }
  [[nodiscard]] PAIRWAVE_PORTABLE double value() const {
    return static_cast<double>(top) / static_cast<double>(bottom);
  }
  PAIRWAVE_PORTABLE bool operator<(const Fraction& other) const {
    return static_cast<__int128_t>(top) * other.bottom < static_cast<__int128_t>(other.top) * bottom;
  }
};

/// Which pairs to keep. A pair must meet every bound that is given, and all bounds are inclusive.
struct SelectionOptions {
  std::optional<Fraction> min_score;
  std::optional<int64_t> max_distance;
  std::optional<Fraction> min_similarity;
  std::optional<Fraction> min_identity;
  std::optional<Fraction> min_query_coverage;
  std::optional<Fraction> min_target_coverage;
  std::optional<double> max_evalue;
  std::optional<int64_t> top;  ///< Keeps only this many of each query's pairs, best first.
  std::optional<Rank> top_by;
  bool keep_ties = false;             ///< Also keeps all that tie with the last of the top.
  bool keep_unmatched = false;        ///< A file gets a line for each query that has no pair left.
  std::optional<int64_t> min_length;  ///< Of the alignment, in columns.
  std::optional<int64_t> max_snps;
};

}  // namespace pairwave
