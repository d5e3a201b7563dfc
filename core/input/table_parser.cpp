// A column of sequences in a table, as spreadsheets, R and pandas save it.
//
// A CSV library wants to be told the separator and where the header is. Finding those is most of the work here.
#include <strings.h>

#include <algorithm>

#include "core/input/parser.hpp"

namespace pairwave {
namespace {

using Cells = std::vector<std::string>;

/// Splits a row, which may have several lines. A quote counts only at the start of a cell, and inside quotes a doubled
/// one stands for itself.
class RowSplitter {
 public:
  explicit RowSplitter(char separator) : separator_(separator) {}

  /// Returns false if the row goes on in the next line.
  bool add_line(std::string_view line) {
    if (!quoted_) cells_.assign(1, "");
    for (size_t at = 0; at < line.size(); ++at) {
      const char c = line[at];
      if (quoted_ && c == '"' && line.substr(at + 1).starts_with('"')) {
        cells_.back() += line[at++];
      } else if (c == '"' && (quoted_ || trimmed(cells_.back()).empty())) {
        quoted_ = !quoted_;
        const std::string_view rest = trimmed(line.substr(at + 1, line.find(separator_, at) - at - 1));
        stray_quote_ = stray_quote_ || (!quoted_ && !rest.empty());
      } else if (c == separator_ && !quoted_) {
        cells_.emplace_back();
      } else if (c == kNoBreakSpace[0] && line.substr(at).starts_with(kNoBreakSpace)) {
        cells_.back() += ' ';
        ++at;
      } else {
        cells_.back() += c;
      }
    }
    if (quoted_) cells_.back() += ' ';
    return !quoted_;
  }

  [[nodiscard]] const Cells& cells() const { return cells_; }
  /// Whether text has followed a closing quote since the last call.
  bool take_stray_quote() { return std::exchange(stray_quote_, false); }

 private:
  char separator_;
  Cells cells_;
  bool quoted_ = false;
  bool stray_quote_ = false;
};

bool is_named(std::string_view cell, std::string_view name) {
  cell = trimmed(cell);
  if (cell.starts_with('#') && !name.starts_with('#')) cell = trimmed(cell.substr(1));
  return cell.size() == name.size() && strncasecmp(cell.data(), name.data(), name.size()) == 0;
}

size_t index_of(const Cells& cells, std::string_view name) {
  return std::ranges::find_if(cells, [&](const std::string& cell) { return is_named(cell, name); }) - cells.begin();
}

struct Header {
  char separator = 0;  ///< Zero if the line is no header.
  Cells cells;
};

/// Of the separators that give the line a cell of that name, the one that gives the most cells wins.
Header header_in(std::string_view line, std::string_view column) {
  Header best;
  for (const char separator : {'\t', ',', ';'}) {
    RowSplitter splitter(separator);
    splitter.add_line(line);
    const Cells& cells = splitter.cells();
    if (index_of(cells, column) < cells.size() && cells.size() > best.cells.size()) best = {separator, cells};
  }
  return best.cells.size() == 1 && is_comment(trimmed(line)) ? Header() : best;
}

/// What programs write for a missing value. Several of these would pass for short sequences, all equal.
bool is_missing(std::string_view cell) {
  constexpr auto kMissing = std::to_array<std::string_view>(
      {"", "NA", "<NA>", "N/A", "n/a", "#N/A", "None", "none", "NULL", "null", "NaN", "nan"});
  return std::ranges::find(kMissing, trimmed(cell)) != kMissing.end();
}

class TableParser final : public Parser {
 public:
  /// The reader stands before the header.
  TableParser(LineReader& lines, const ParserOptions& options)
      : lines_(lines), options_(options), splitter_(read_separator()) {
    next_row();
    const Cells& header = splitter_.cells();
    width_ = header.size();
    sequence_at_ = column_in(header, options.sequence_column.value());
    if (options.name_column) name_at_ = column_in(header, *options.name_column);
  }

  bool seek() override {
    while (!waiting_ && next_row()) {
      if (is_filler() || skips_comment()) continue;
      const Cells& cells = splitter_.cells();
      if (std::any_of(cells.begin() + std::min(width_, cells.size()), cells.end(), has_text)) {
        lines_.fail("the row has " + std::to_string(cells.size()) + " fields, but the header has " +
                    std::to_string(width_) + "; put quotes around a field that holds the separator");
      }
      ++rows_;
      waiting_ = !is_missing(cell(sequence_at_));
      if (!waiting_ && skipped_++ == 0) first_skipped_ = first_line_;
    }
    if (!waiting_ && skipped_ > 0) {
      options_.warn(lines_.name() + ": " + std::to_string(skipped_) + (skipped_ == 1 ? " row has" : " rows have") +
                    " no sequence, or only a mark such as NA, and " + (skipped_ == 1 ? "is" : "are") +
                    " skipped; the first is in line " + std::to_string(first_skipped_));
      skipped_ = 0;
    }
    return waiting_;
  }

  void read(RecordSink& sink) override {
    waiting_ = false;
    const std::string_view header = trimmed(cell(name_at_));
    sink.begin({.name = name_in(header, lines_), .header = header, .line = first_line_, .place = rows_ - 1});
    sink.add_sequence(cell(sequence_at_));
    sink.end_line();
    sink.end(false);
  }

 private:
  static bool has_text(const std::string& cell) { return !trimmed(cell).empty(); }

  char read_separator() {
    std::string_view line;
    lines_.next(line);
    const char separator = header_in(line, options_.sequence_column.value()).separator;
    lines_.put_back();
    return separator;
  }

  [[nodiscard]] size_t column_in(const Cells& header, const std::string& name) const {
    const auto count = std::ranges::count_if(header, [&](const std::string& cell) { return is_named(cell, name); });
    if (count == 1) return index_of(header, name);
    std::string names;
    for (const std::string& cell : header) names += ' ' + quote(cell);
    lines_.fail("the table has " + std::string(count == 0 ? "no" : "more than one") + " column " + quote(name) +
                "; it has" + names);
  }

  [[nodiscard]] std::string_view cell(size_t index) const {
    return index < splitter_.cells().size() ? std::string_view(splitter_.cells()[index]) : "";
  }

  /// A blank row, or the header again, as in tables that were joined.
  [[nodiscard]] bool is_filler() const {
    return std::ranges::none_of(splitter_.cells(), has_text) || is_named(cell(sequence_at_), *options_.sequence_column);
  }

  /// A name may start with '#', so only a row that is too short is a comment. One that could be data gets a warning.
  bool skips_comment() {
    const Cells& cells = splitter_.cells();
    if (!trimmed(cells[0]).starts_with('#') || is_missing(cells[0]) || (cells.size() >= width_ && width_ > 1))
      return false;
    if (sequence_at_ > 0 && !is_missing(cell(sequence_at_)) && !std::exchange(warned_of_comment_, true)) {
      options_.warn(lines_.name() + ": line " + std::to_string(first_line_) +
                    " starts with '#' and has fewer fields than the header, so it is skipped as a comment");
    }
    return true;
  }

  bool next_row() {
    std::string_view line;
    if (!lines_.next_whole(line, "row")) return false;
    first_line_ = lines_.number();
    bool closed = splitter_.add_line(line);
    for (size_t bytes = 0; !closed && bytes <= LineReader::kLongestWholeLine && lines_.next_whole(line, "row");) {
      closed = splitter_.add_line(line);
      bytes += line.size() + 1;
    }
    // A quote that was not meant to open a cell would otherwise swallow the rows up to the next one.
    if ((splitter_.take_stray_quote() && lines_.number() > first_line_) || !closed) {
      lines_.fail("the quote that opens a field in line " + std::to_string(first_line_) + " is not closed");
    }
    return true;
  }

  LineReader& lines_;
  const ParserOptions& options_;
  RowSplitter splitter_;
  size_t width_ = 0;
  size_t sequence_at_ = 0;
  size_t name_at_ = SIZE_MAX;
  uint64_t first_line_ = 0;  ///< Of the current row.
  bool waiting_ = false;     ///< seek() has found a row that has not been read.
  bool warned_of_comment_ = false;
  uint64_t rows_ = 0;
  uint64_t skipped_ = 0;
  uint64_t first_skipped_ = 0;
};

}  // namespace

// A quoted cell may hold line breaks, so a row cannot be found from the middle of a file.
const FileFormat kTable = {make_parser<TableParser>, nullptr};

bool is_table_header(std::string_view line, std::string_view column) { return header_in(line, column).separator != 0; }

}  // namespace pairwave
