#pragma once

#include "core/output/format.hpp"

namespace pairwave {

struct Column {
  enum class Kind : uint8_t { text, count, ratio, number };
  /// What a job must have or do for it, beyond its fact.
  enum class Needs : uint8_t { nothing, lcs, unit_costs, significance, dna, frames, headers, clusters, split, samples };

  std::string_view name;
  Kind kind;
  Fact fact;
  void (*write)(const Result&, Text&);
  /// The record that it describes. Such a value changes when query and target swap places.
  std::optional<Side> side;
  Needs needs = Needs::nothing;
  bool identifies = false;  ///< A record without a hit has it in its row of text.
  /// These give the values of many pairs as numbers. A column of text has neither, and only the score has both.
  void (*whole_numbers)(const Results&, std::span<const ScoredPair>, int64_t*) = nullptr;
  void (*real_numbers)(const Results&, std::span<const ScoredPair>, double*) = nullptr;
  std::optional<size_t> field;  ///< If it has one, that takes the place of `write`.

  /// The CommandTraits of those that have it.
  [[nodiscard]] unsigned commands() const {
    return needs == Needs::clusters || needs == Needs::split ? kFormsClusters
                                                             : (needs == Needs::samples ? kFindsSites : kAnyCommand);
  }
  [[nodiscard]] bool is_missing(const Result& result) const { return fact != Fact::records && !result.comparable(); }
  void write_or_na(const Result& result, Text& text) const {
    if (field) return static_cast<void>(text << result.field(side.value(), *field));
    is_missing(result) ? static_cast<void>(text << "NA") : write(result, text);
  }
  [[nodiscard]] bool is_whole(const Scoring& scoring) const {
    return whole_numbers != nullptr && (real_numbers == nullptr || scoring.unit == 1);
  }
};

std::span<const Column> all_columns();
/// Null if there is none.
const Column* column_named(std::string_view name);

/// Throws a UsageError if there is no such column, or none for this scoring.
const Column& find_column(std::string_view name, const Scoring& scoring);

/// The column that `--value` names. It must be a number, and the same for both orders of a pair if it is `mirrored`.
const Column& find_value_column(const FormatContext& context, bool mirrored);
/// As find_column(), for a job's columns, among which may be those of fields. They keep references to the fields'
/// titles.
std::vector<Column> find_columns(std::span<const std::string> names, std::span<const Fields::Column> of_fields,
                                 const Scoring& scoring);

/// Throws a UsageError, which names `wanted`, unless the scoring's statistics are known.
void require_significance(const Scoring& scoring, const std::string& wanted);

/// Writes a line of tab-separated columns for each pair.
using WriteLines = void(const SlotResults&, Text&);
/// A faster way to write these columns, or null if they are not a mode's default ones.
WriteLines* inlined_lines(std::span<const Column> columns);

}  // namespace pairwave
