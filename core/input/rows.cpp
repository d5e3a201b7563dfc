#include "core/input/rows.hpp"

#include <charconv>

#include <strings.h>

#include "core/input/parser.hpp"

namespace pairwave {
namespace {

struct Invisible {
  std::string_view bytes;
  std::string_view meaning;
};

/// The no-break spaces and the zero-width ones.
constexpr auto kInvisible = std::to_array<Invisible>({{kNoBreakSpace, " "},
                                                      {"\u2007", " "},
                                                      {"\u202f", " "},
                                                      {"\u200b", ""},
                                                      {"\u200c", ""},
                                                      {"\u200d", ""},
                                                      {"\u2060", ""},
                                                      {"\ufeff", ""}});

/// A quote counts only at the start of a cell, and inside quotes a doubled one stands for itself.
class RowSplitter {
 public:
  RowSplitter(char separator, std::vector<std::string>& cells) : separator_(separator), cells_(cells) {
    cells_.assign(1, "");
  }

  /// Returns false if the row goes on in the next line.
  bool add_line(std::string_view line) {
    while (!line.empty()) line.remove_prefix(take(line));
    if (quoted_) {
      add(' ');
    } else {
      end_cell();
    }
    return !quoted_;
  }

  /// Whether text has followed a closing quote.
  [[nodiscard]] bool has_stray_quote() const { return stray_quote_; }

 private:
  /// Returns how many bytes it has used.
  size_t take(std::string_view rest) {
    if (quoted_ && rest.starts_with("\"\"")) {
      add('"');
      return 2;
    }
    if (rest[0] == '"' && (quoted_ || cells_.back().empty())) {
      closed_ = quoted_;
      quoted_ = !quoted_;
    } else if (rest[0] == separator_ && !quoted_) {
      end_cell();
      cells_.emplace_back();
    } else if (const Invisible* invisible = invisible_in(rest)) {
      for (const char c : invisible->meaning) add(c);
      return invisible->bytes.size();
    } else {
      add(rest[0]);
    }
    return 1;
  }

  [[nodiscard]] const Invisible* invisible_in(std::string_view rest) const {
    const auto is_ascii = [](char c) { return static_cast<uint8_t>(c) < 0x80; };
    if (is_ascii(rest[0])) return nullptr;
    // Other scripts, and emoji, need their joiners.
    const bool joins = rest.starts_with("\u200c") || rest.starts_with("\u200d");
    if (joins && !cells_.back().empty() && !is_ascii(cells_.back().back())) return nullptr;
    const auto* found = std::ranges::find_if(kInvisible, [&](const Invisible& i) { return rest.starts_with(i.bytes); });
    return found != kInvisible.end() ? found : nullptr;
  }

  void add(char c) {
    stray_quote_ = stray_quote_ || (closed_ && !is_blank(c));
    if (!is_blank(c) || !cells_.back().empty()) cells_.back() += c;
  }

  void end_cell() {
    cells_.back().resize(trimmed(cells_.back()).size());
    closed_ = false;
  }

  char separator_;
  std::vector<std::string>& cells_;
  bool quoted_ = false;
  bool closed_ = false;
  bool stray_quote_ = false;
};

}  // namespace

std::span<const std::string> TableRow::filled() const {
  std::span<const std::string> rest = cells;
  while (!rest.empty() && rest.back().empty()) rest = rest.first(rest.size() - 1);
  return rest;
}

bool is_named(std::string_view cell, std::string_view name) {
  if (cell.starts_with('#') && !name.starts_with('#')) cell = trimmed(cell.substr(1));
  return cell.size() == name.size() && strncasecmp(cell.data(), name.data(), name.size()) == 0;
}

std::optional<size_t> column_number(std::string_view text) {
  size_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() && number > 0 ? std::optional(number - 1) : std::nullopt;
}

char separator_of_row(std::string_view line) {
  std::vector<std::string> cells;
  const auto count = [&](char separator) {
    RowSplitter(separator, cells).add_line(line);
    return cells.size();
  };
  return count('\t') > 1 ? '\t' : std::ranges::max({',', ';'}, {}, count);
}

char separator_of_header(std::string_view line, std::string_view column) {
  char best = 0;
  size_t most = is_comment(trimmed(line)) ? 1 : 0;
  std::vector<std::string> cells;
  for (const char separator : {'\t', ',', ';'}) {
    RowSplitter(separator, cells).add_line(line);
    if (cells.size() <= most || std::ranges::none_of(cells, [&](const auto& cell) { return is_named(cell, column); }))
      continue;
    best = separator;
    most = cells.size();
  }
  return best;
}

bool read_row(LineReader& lines, char separator, TableRow& row) {
  std::string_view line;
  if (!lines.next_whole(line, "row")) return false;
  row.line = lines.number();
  RowSplitter splitter(separator, row.cells);
  bool closed = splitter.add_line(line);
  for (size_t bytes = 0; !closed && bytes <= LineReader::kLongestWholeLine && lines.next_whole(line, "row");) {
    closed = splitter.add_line(line);
    bytes += line.size() + 1;
  }
  // A quote that was not meant to open a cell would otherwise swallow the rows up to the next one.
  if ((splitter.has_stray_quote() && lines.number() > row.line) || !closed) {
    lines.fail("the quote that opens a field in line " + std::to_string(row.line) + " is not closed");
  }
  return true;
}

}  // namespace pairwave
