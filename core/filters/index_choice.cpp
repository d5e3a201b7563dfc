#include "core/filters/index_choice.hpp"

#include <algorithm>
#include <cmath>

#include "core/filters/costs.hpp"

namespace pairwave {

std::vector<uint32_t> sample_of(const Records& queries, std::span<const uint32_t> among) {
  constexpr size_t kSampleSize = 64;
  std::vector<uint32_t> sample(std::min(kSampleSize, among.size()));
  for (size_t k = 0; k < sample.size(); ++k) sample[k] = among[k * among.size() / sample.size()];
  std::ranges::stable_sort(sample, {}, [&](uint32_t query) { return queries.length(query); });
  return sample;
}

std::optional<IndexType> choose_index(const IndexPurpose& purpose, const Records& queries,
                                      std::span<const uint32_t> sample) {
  constexpr int kPiecesForTop = 8;
  const auto& [scoring, limit, targets, shape, top] = purpose;
  const Scheme& scheme = scoring.scheme;
  const int m = queries.length(sample[sample.size() / 2]);
  // Longer queries may be allowed more edits, and the index should serve nearly all.
  const int longer = std::min(queries.length(sample[(sample.size() - 1) * 7 / 8]), 2 * m);
  const int edits = std::max({0, limit.of_query(m, 1), limit.of_query(longer, 1)});
  // A piece should be rare among all targets.
  const double bits_per_letter = scoring.alphabet.kind() == AlphabetKind::dna ? 2 : 4;
  const double n = targets.mean_length();
  const double rare = std::log2(std::max(256 * n, static_cast<double>(targets.residues) / 4)) / bits_per_letter;

  // Even a short query must keep well more whole pieces than a target has by chance.
  const int shorter = queries.length(sample[sample.size() / 8]);
  for (int k = std::min<int>(std::ceil(rare), kMaxPieceLength);
       limit.counts_covered_part() && k > kMinAffinePieceLength; --k) {
    const int pieces = shorter / k;
    const double by_chance = pieces * cost::kSkew * n * std::exp2(-bits_per_letter * k);
    if (pieces - limit.of_query(shorter, k) >= 2 + 3 * by_chance) return piece_index(scheme, k);
  }
  if (edits > m / 3 && !top) return std::nullopt;

  // A top needs no index that reaches as far as the threshold. One that reaches a query's best pairs settles it.
  if (scheme.unit_costs() && scheme.end_to_end()) {
    const int deletions = top && edits > kMaxDeletions ? 1 : edits;
    if (m <= kMaxDeletionLength && deletions <= kMaxDeletions && (deletions == edits || edits > m / 8))
      return deletion_index(scheme, deletions, shape == Shape::later);
    if (edits <= 1 && scheme.literal) return flank_index();
  }

  // A query needs about twice as many pieces as edits.
  const auto length_for = [&](int pieces) {
    return std::min({static_cast<int>(std::ceil(rare)), m / pieces, kMaxPieceLength});
  };
  int length = length_for(2 * std::min(edits, m) + 2);
  if (top && length < rare * 3 / 4) length = std::max(length, length_for(kPiecesForTop));
  if (length < (scheme.unit_costs() ? 1 : kMinAffinePieceLength) || length * bits_per_letter < std::log2(2 * n + 1))
    return std::nullopt;
  return piece_index(scheme, length);
}

}  // namespace pairwave
