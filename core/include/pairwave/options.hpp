// How to compare, and with what. An empty optional means "not given", so the default applies.
#pragma once

#include <string>
#include <vector>

#include "pairwave/types.hpp"

namespace pairwave {

/// In `text`, each UTF-8 character is a token, and letter case counts.
enum class AlphabetKind : uint8_t { dna, protein, tokens, text };
/// Join several with |, as in `FreeEnds::query_start | FreeEnds::target_end`.
enum class FreeEnds : uint8_t {
  none,
  target,
  query,
  both,
  query_start = 4,
  query_end = 8,
  target_start = 16,
  target_end = 32
};
constexpr FreeEnds operator|(FreeEnds a, FreeEnds b) {
  return static_cast<FreeEnds>(static_cast<int>(a) | static_cast<int>(b));
}

enum class Ambiguous : uint8_t { literal, iupac, query, never };
enum class Strands : uint8_t { forward, both };
enum class Preset : uint8_t { needle, water, blast, genomes, genes, proteins };
enum class Mask : uint8_t { none, lowercase, low_complexity };
/// Of the targets. `either` takes a pair as circular if that scores higher, and compares at least 30 more bases.
enum class Topology : uint8_t { linear, circular, either };
enum class DeviceKind : uint8_t { automatic, cpu, gpu };

/// Scores and penalties count in halves, so a reward of 2 is 4 here. None is negative.
struct ScoringOptions {
  std::optional<Mode> mode;
  std::optional<Preset> preset;
  std::optional<FreeEnds> free_ends;
  std::optional<int> match;
  std::optional<int> mismatch;
  std::optional<int> gap_open;
  std::optional<int> gap_extend;
  std::optional<std::string> matrix;
  std::optional<Ambiguous> ambiguous;
  std::optional<Strands> strands;
  std::optional<Identity> identity;
  std::optional<Mask> mask;
  /// A second gap cost, which opens dearer and extends cheaper. A gap pays the lower of the two.
  std::optional<int> long_gap_open;
  std::optional<int> long_gap_extend;
  /// These two are for DNA in `global`. A block with a lower identity is a replacement, and has no SNPs.
  std::optional<Fraction> min_block_identity;
  std::optional<Fraction> min_compared;  ///< A pair with a lower share of aligned bases is not comparable.
  bool translate = false;                ///< One input is protein. The other is DNA, and is read in its frames.
  std::optional<int> genetic_code;       ///< By NCBI's number.
  std::optional<Topology> topology;
};

/// A slice of a sequence, as Python writes one: a negative position counts from the end.
struct Region {
  std::optional<int64_t> start;
  std::optional<int64_t> end;
};

struct SearchOptions {
  std::vector<std::string> patterns;  ///< They take the place of a file of patterns.
  std::optional<int64_t> exact_end;   ///< So many of a pattern's last letters must match.
  std::optional<Region> region;       ///< The part of each target that is searched.
  std::optional<int64_t> exact_start;
  bool best_per_locus = false;
  std::optional<std::string> counts;  ///< A file to write.
};

enum class ClusterMethod : uint8_t { greedy, single, directional };
/// The order in which sequences get the chance to represent a cluster.
enum class ClusterOrder : uint8_t { abundance, length, input };

struct ClusterOptions {
  std::optional<ClusterMethod> method;
  std::optional<ClusterOrder> order;
  std::optional<std::string> representatives;  ///< This and the next are files to write.
  std::optional<std::string> counts;
  std::optional<std::vector<Fraction>> split;  ///< Deals whole clusters to sets with these shares of the records.
  std::optional<std::string> size_field;       ///< "none" counts each record once.
  std::optional<std::string> sample_field;
};

/// None of these changes a result.
struct RunOptions {
  DeviceKind device = DeviceKind::automatic;
  std::vector<int> gpus;  ///< Empty for every visible one.
  bool block_per_pair = false;
  std::optional<int> threads;
  std::optional<size_t> memory;
  size_t verify = 0;        ///< About this many pairs are recomputed with plain scalar code.
  bool exhaustive = false;  ///< Every pair is scored, with no index or filter before it.
};

/// Part `index`, from 0, of `count`.
struct Shard {
  uint32_t index = 0;
  uint32_t count = 1;
};

}  // namespace pairwave
