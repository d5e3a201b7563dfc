// The rows of a table, as spreadsheets, R and pandas save them.
//
// A CSV library wants to be told the separator and where the header is. Finding those is most of the work here.
#pragma once

#include <optional>
#include <vector>

#include "core/input/line_reader.hpp"

namespace pairwave {

struct TableRow {
  std::vector<std::string> cells;  ///< Trimmed, and without the invisible characters that web pages leave.
  uint64_t line = 0;               ///< Where it starts.

  /// Empty if the row is too short.
  [[nodiscard]] std::string_view cell(size_t index) const {
    return index < cells.size() ? std::string_view(cells[index]) : "";
  }
  /// The cells up to the last one that has text.
  [[nodiscard]] std::span<const std::string> filled() const;
};

/// Whether a header's cell is this name, in any letter case and perhaps after a '#'.
bool is_named(std::string_view cell, std::string_view name);

/// From 0, if the text is a column's number and not its name.
std::optional<size_t> column_number(std::string_view text);

/// The separator that gives a row without a header the most cells. A tab is taken before any other.
char separator_of_row(std::string_view line);

/// Of the separators that give the line a cell of that name, the one that gives the most cells. Zero if there is none.
char separator_of_header(std::string_view line, std::string_view column);

/// Reads the next row, which may have several lines. Returns false at the end.
bool read_row(LineReader& lines, char separator, TableRow& row);

}  // namespace pairwave
