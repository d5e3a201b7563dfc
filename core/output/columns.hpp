#pragma once

#include "core/output/format.hpp"

namespace pairwave {

struct Column {
  enum class Kind : uint8_t { text, count, ratio, number };
  enum class Modes : uint8_t { any, lcs, unit_costs, significant, dna };

  std::string_view name;
  Kind kind;
  Fact fact;
  void (*write)(const Result&, Text&);
  Modes modes = Modes::any;
  /// These give the values of many pairs as numbers. A column of text has neither, and only the score has both.
  void (*whole_numbers)(const Results&, std::span<const ScoredPair>, int64_t*) = nullptr;
  void (*real_numbers)(const Results&, std::span<const ScoredPair>, double*) = nullptr;

  [[nodiscard]] bool is_missing(const Result& result) const { return fact != Fact::records && !result.comparable(); }
  void write_or_na(const Result& result, Text& text) const {
    is_missing(result) ? static_cast<void>(text << "NA") : write(result, text);
  }
  /// Whether its value changes when query and target swap places.
  [[nodiscard]] bool is_one_sided() const {
    return name.starts_with("query") || name.starts_with("target") || name == "evalue";
  }
  [[nodiscard]] bool is_whole(const Scoring& scoring) const {
    return whole_numbers != nullptr && (real_numbers == nullptr || scoring.unit == 1);
  }
};

std::span<const Column> all_columns();

/// Throws a UsageError if there is no such column, or none for this scoring.
const Column& find_column(std::string_view name, const Scoring& scoring);

/// Throws a UsageError, which names `wanted`, unless the scoring's statistics are known.
void require_significance(const Scoring& scoring, const std::string& wanted);

/// Writes a line of tab-separated columns for each pair.
using WriteLines = void(const QueryResults&, Text&);
/// A faster way to write these columns, or null if they are not a mode's default ones.
WriteLines* inlined_lines(std::span<const Column> columns);

}  // namespace pairwave
