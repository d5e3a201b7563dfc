#pragma once

#include <array>
#include <string>

#include "pairwave/options.hpp"

namespace pairwave {

/// What users call each value of an enumeration, in its order.
template <class Enum>
inline constexpr std::array<const char*, 0> kNames = {};
template <>
inline constexpr std::array kNames<Mode> = {"lcs", "edit", "global", "local", "hamming"};
template <>
inline constexpr std::array kNames<AlphabetKind> = {"dna", "protein", "tokens", "text"};
template <>
inline constexpr std::array kNames<FreeEnds> = {"none", "target", "query", "both"};
template <>
inline constexpr std::array kNames<Ambiguous> = {"literal", "iupac", "query", "never"};
template <>
inline constexpr std::array kNames<Strands> = {"forward", "both"};
template <>
inline constexpr std::array kNames<Preset> = {"needle", "water", "blast", "genomes", "genes", "proteins"};
template <>
inline constexpr std::array kNames<Mask> = {"none", "lowercase", "low-complexity"};
template <>
inline constexpr std::array kNames<Identity> = {"columns", "full", "shorter", "gap-compressed", "gap-free"};
template <>
inline constexpr std::array kNames<Rank> = {"score", "similarity", "identity"};
template <>
inline constexpr std::array kNames<ClusterMethod> = {"greedy", "single", "directional"};
template <>
inline constexpr std::array kNames<ClusterOrder> = {"abundance", "length", "input"};

template <class Enum>
std::string name_of(Enum value) {
  return kNames<Enum>.at(static_cast<size_t>(value));
}

/// Each has the value FreeEnds::query_start << its index.
inline constexpr std::array kSingleEnds = {"query-start", "query-end", "target-start", "target-end"};
/// Sets of free ends that mean the same have one name.
std::string name_of(FreeEnds ends);

}  // namespace pairwave
