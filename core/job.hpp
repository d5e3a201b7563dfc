// Everything that a user can ask for. An empty optional means "not given", which some checks need to know.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/selection.hpp"

namespace pairwave {

enum class Command : uint8_t { pairs, cross, all };
enum class AlphabetKind : uint8_t { dna, protein, tokens };
enum class FreeEnds : uint8_t { none, target, query, both };
enum class Ambiguous : uint8_t { literal, iupac, query, never };
enum class Strands : uint8_t { forward, both };
enum class Preset : uint8_t { needle, water };
enum class DeviceKind : uint8_t { automatic, cpu, gpu };

/// What users call each value of an enumeration, in its order.
template <class Enum>
inline constexpr std::array<const char*, 0> kNames = {};
template <>
inline constexpr std::array kNames<Command> = {"pairs", "cross", "all"};
template <>
inline constexpr std::array kNames<Mode> = {"lcs", "edit", "global", "local"};
template <>
inline constexpr std::array kNames<AlphabetKind> = {"dna", "protein", "tokens"};
template <>
inline constexpr std::array kNames<FreeEnds> = {"none", "target", "query", "both"};
template <>
inline constexpr std::array kNames<Ambiguous> = {"literal", "iupac", "query", "never"};
template <>
inline constexpr std::array kNames<Strands> = {"forward", "both"};
template <>
inline constexpr std::array kNames<Preset> = {"needle", "water"};
template <>
inline constexpr std::array kNames<Identity> = {"columns", "full", "shorter", "gap-compressed", "gap-free"};
template <>
inline constexpr std::array kNames<Rank> = {"score", "similarity", "identity"};

template <class Enum>
std::string name_of(Enum value) {
  return kNames<Enum>.at(static_cast<size_t>(value));
}

struct InputOptions {
  std::vector<std::string> files;  ///< "-" is standard input.
  bool literal = false;            ///< `files` are the two sequences themselves.
  std::optional<std::string> list;
  std::optional<AlphabetKind> alphabet;
};

/// Scores and penalties count in halves, and none is negative.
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
};

using RowOptions = SelectionOptions;

struct OutputOptions {
  std::string path = "-";
  std::optional<std::string> format;
  std::vector<std::string> columns;
  std::optional<std::string> value;
  bool align = false;
  bool header = true;
};

struct ReportOptions {
  std::optional<std::string> stats;
  std::optional<std::string> multiqc;
};

/// Part `index`, from 0, of `count`.
struct Shard {
  uint32_t index = 0;
  uint32_t count = 1;
};

/// None of these changes a result.
struct RunOptions {
  DeviceKind device = DeviceKind::automatic;
  std::vector<int> gpus;  ///< Empty for every visible one.
  bool block_per_pair = false;
  std::optional<int> threads;
  std::optional<size_t> memory;
  size_t verify = 0;
};

struct Job {
  Command command = Command::pairs;
  InputOptions input;
  ScoringOptions scoring;
  RowOptions rows;
  OutputOptions output;
  ReportOptions reports;
  RunOptions run;
  std::optional<Shard> shard;
  std::string command_line;  ///< For SAM's @PG line.
};

}  // namespace pairwave
