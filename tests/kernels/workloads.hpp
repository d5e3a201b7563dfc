// Seeded sequences, with the oracle's answers.
#pragma once

#include <map>

#include "kernels/backend/backend.hpp"
#include "tests/kernels/oracle.hpp"

namespace pairwave::test {

class Workload {
 public:
  explicit Workload(const oracle::Rules& rules) : rules_(&rules) {}

  uint32_t add(const oracle::Sequence& sequence);
  void add_pair(const oracle::Sequence& query, const oracle::Sequence& target, int reach = oracle::kWholeMatrix);
  /// Repeats the sequences from `first` on, which costs the oracle nothing, until there are `total` in all.
  void fill_with_copies(uint32_t first, uint32_t total);
  void hold() { set_.hold(); }

  [[nodiscard]] const oracle::Rules& rules() const { return *rules_; }
  [[nodiscard]] const oracle::Sequence& sequence(uint32_t index) const { return sequences_[index]; }
  [[nodiscard]] const SequenceSet& set() const { return set_; }
  [[nodiscard]] Sides sides() const { return {&set_, &set_}; }
  [[nodiscard]] const std::vector<Hit>& pairs() const { return pairs_; }

  /// Computed once, for all backends.
  [[nodiscard]] const oracle::Answer& answer(uint32_t query, uint32_t target, int reach = oracle::kWholeMatrix) const;
  /// A copy of these sequences that is not held, as a streamed chunk would be.
  [[nodiscard]] SequenceSet copy_of(std::span<const uint32_t> indices) const;

 private:
  const oracle::Rules* rules_;
  std::vector<oracle::Sequence> sequences_;
  std::vector<uint32_t> originals_;
  SequenceSet set_;
  std::vector<Hit> pairs_;  ///< With their right scores.
  mutable std::map<std::pair<uint32_t, uint32_t>, oracle::Answer> answers_;
};

/// Short sequences of ragged lengths, in families, with empty ones and twins.
const Workload& families(const oracle::Rules& rules);
inline constexpr uint32_t kFamilyMembers = 133;

/// kFewLong long sequences, then many short ones with some relatives of the long ones among them. Copies of
/// those follow, from kFirstCopy on.
const Workload& few_and_many(const oracle::Rules& rules);
inline constexpr uint32_t kFewLong = 4;
inline constexpr uint32_t kFirstCopy = 112;

/// kFewLong sequences that are too long for a grid's lanes, then many short ones. Some are parts of the long ones.
const Workload& giants_and_many(const oracle::Rules& rules);

/// Enough sequences of about one length to fill every bit of the widest vector: twins, relatives and strangers.
/// A few stubs follow.
const Workload& crowd(const oracle::Rules& rules, bool short_ones);

/// kGeneQueries pieces of a gene, and then its relatives of ragged lengths, each several times.
const Workload& genes(const oracle::Rules& rules);
inline constexpr uint32_t kGeneQueries = 6;
inline constexpr uint32_t kDistinctGenes = 18;

/// A long read, and then many copies of its genome and of a part of that.
const Workload& read_in_genomes(const oracle::Rules& rules);

/// Variants of one gene, all of its length, and then copies of the gene. The best path between a variant and the gene
/// takes a detour: in the first variants near the start, and in the others further and further on.
const Workload& detours(const oracle::Rules& rules);
inline constexpr uint32_t kDetours = 48;

/// Variants of a gene that a GPU's grid takes in several passes, and many copies of them. Most are so alike that a
/// narrow band proves their scores. The best paths of the others leave such a band.
const Workload& long_genes(const oracle::Rules& rules);
inline constexpr uint32_t kDistinctLongGenes = 11;

/// An amplicon and two strangers, then in turn a copy of it and one with a few gaps.
const Workload& near_twins(const oracle::Rules& rules);
inline constexpr uint32_t kFirstTwin = 3;

/// Variants of a genome and some strangers. Most have one length, and the others are cut short.
const Workload& aligned_genomes(const oracle::Rules& rules);

/// Lists of pairs.
const Workload& one_of_each_size(const oracle::Rules& rules);
const Workload& repeats(const oracle::Rules& rules);
/// Reads of one length with few mismatches, some of which an insertion and a deletion explain better.
const Workload& shifted_reads(const oracle::Rules& rules);
const Workload& boundary_lengths(const oracle::Rules& rules);
/// Pairs too long for a lane, and so close that a CPU takes furthest points. Each difference has several best paths.
const Workload& long_near_twins(const oracle::Rules& rules);
const Workload& kilobase_pairs(const oracle::Rules& rules);
/// Similar pairs that are too long for a grid. A first band proves the score of the first, holds the best path of the
/// second without proving it, and misses that of the third.
const Workload& genome_pairs(const oracle::Rules& rules);
const Workload& very_long_pairs(const oracle::Rules& rules);
const Workload& thin_pairs(const oracle::Rules& rules);
const Workload& planted_reads(const oracle::Rules& rules);
/// A primer that occurs twice in a long sequence, first near the end of a window, and in both orientations.
const Workload& searches(const oracle::Rules& rules);

}  // namespace pairwave::test
