// A column of sequences in a table.
#include <deque>

#include "core/input/parser.hpp"
#include "core/input/rows.hpp"
#include "core/scoring/alphabet.hpp"

namespace pairwave {
namespace {

/// What programs write for a missing value; the last two are TRUST4's. Several would pass for short sequences.
bool is_missing(std::string_view cell) {
  constexpr auto kMissing = std::to_array<std::string_view>({"", "NA", "<NA>", "N/A", "n/a", "#N/A", "None", "none",
                                                             "NULL", "null", "NaN", "nan", "partial", "out_of_frame"});
  return std::ranges::find(kMissing, cell) != kMissing.end();
}

/// Drops the 5'- and -3' with which an oligo is ordered.
std::string_view without_end_marks(std::string_view cell) {
  for (const std::string prime : {"'", "\u2032", "\u2019"}) {
    if (cell.starts_with('5') && cell.substr(1).starts_with(prime)) {
      cell = trimmed(cell.substr(1 + prime.size()));
      if (cell.starts_with('-')) cell = trimmed(cell.substr(1));
    }
    if (cell.ends_with(prime) && cell.substr(0, cell.size() - prime.size()).ends_with('3')) {
      cell = trimmed(cell.substr(0, cell.size() - prime.size() - 1));
      if (cell.ends_with('-')) cell = trimmed(cell.substr(0, cell.size() - 1));
    }
  }
  return cell;
}

bool is_plain_dna(std::string_view cell) { return cell.find_first_not_of(Alphabet::kUsualInDna) == cell.npos; }

/// A word of a note has small letters, and most names have a digit.
bool looks_like_sequence(std::string_view cell) {
  cell = without_end_marks(cell);
  return is_plain_dna(cell) || cell.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ* ") == cell.npos;
}

constexpr size_t kRowsAhead = 100;

class TableParser final : public Parser {
 public:
  /// The reader stands before the header or, if the columns go by their numbers, before the first row.
  TableParser(LineReader& lines, const ParserOptions& options)
      : lines_(lines), options_(options), separator_(read_separator()) {
    if (column_number(options.sequence_column.value())) {
      number_columns();
      return;
    }
    read_row(lines_, separator_, header_);
    sequence_at_ = column_named(options.sequence_column.value());
    if (options.name_column) name_at_ = column_named(*options.name_column);
    if (!has_row_names()) return;
    ++width_of_row_names_;
    ++sequence_at_;
    if (options.name_column) ++name_at_;
  }

  bool seek() override {
    while (!waiting_ && next_row()) {
      if (skips_comment()) continue;
      check_row();
      ++rows_;
      waiting_ = !is_missing(row_.cell(sequence_at_));
      if (!waiting_ && skipped_++ == 0) first_skipped_ = row_.line;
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
    const std::string_view header = row_.cell(name_at_);
    if (header.find('\0') != header.npos) fail("the name holds a NUL byte; the file may be damaged");
    sink.begin({as_one_word(header), header, row_.line, RecordSink::Kind::cell, rows_ - 1, header_.cells,
                std::span(row_.cells).subspan(std::min(width_of_row_names_, row_.cells.size()))});
    const std::string_view sequence = row_.cell(sequence_at_);
    sink.add_sequence(options_.tokens ? sequence : without_end_marks(sequence));
    sink.end_line();
    sink.end(false);
  }

 private:
  [[nodiscard]] size_t width() const { return header_.cells.size() + width_of_row_names_; }

  char read_separator() {
    std::string_view line;
    lines_.next(line);
    const std::string& column = options_.sequence_column.value();
    const char separator = column_number(column) ? separator_of_row(line) : separator_of_header(line, column);
    lines_.put_back();
    return separator;
  }

  [[nodiscard]] size_t column_named(const std::string& name) const {
    const auto has_name = [&](const std::string& cell) { return is_named(cell, name); };
    const auto count = std::ranges::count_if(header_.cells, has_name);
    if (count == 1) return std::ranges::find_if(header_.cells, has_name) - header_.cells.begin();
    std::string names;
    for (const std::string& cell : header_.cells) names += ' ' + quote(cell);
    lines_.fail("the table has " + std::string(count == 0 ? "no" : "more than one") + " column " + quote(name) +
                "; it has" + names);
  }

  /// Each column of the first rows gets its number as its name.
  void number_columns() {
    size_t width = 0;
    for (TableRow row; ahead_.size() < kRowsAhead && read_data_row(row); ahead_.push_back(row))
      width = std::max(width, row.cells.size());
    for (size_t k = 1; k <= width; ++k) header_.cells.push_back(std::to_string(k));
    sequence_at_ = column_named(options_.sequence_column.value());
    if (options_.name_column) name_at_ = column_named(*options_.name_column);
    // A title such as "sequence" would pass for a protein.
    const std::string_view first = ahead_.front().cell(sequence_at_);
    if (options_.tokens || is_missing(first) || looks_like_sequence(first) || ahead_.size() == 1 ||
        !looks_like_sequence(ahead_[1].cell(sequence_at_)))
      return;
    throw InputError(
        lines_.name() +
        ": the table seems to have a header, and a column's number is for one that has none; try `--sequence-column` " +
        quote(first));
  }

  /// A header that is one field short comes from R, which starts each row with its name, or from a program that ends
  /// each row with a separator. The first rows tell which.
  bool has_row_names() {
    for (TableRow row; ahead_.size() < kRowsAhead && read_data_row(row); ahead_.push_back(row)) {
      if (row.cells.size() == width() + 1 || row.cells[0].starts_with('#')) continue;
      ahead_.push_back(row);
      return false;
    }
    if (!holds_sequences(sequence_at_ + 1)) return false;
    if (!holds_sequences(sequence_at_)) return true;
    throw InputError(lines_.name() +
                     ": the header has one field less than the rows, and both columns that it could call " +
                     quote(*options_.sequence_column) + " hold sequences; give every column a name");
  }

  [[nodiscard]] bool holds_sequences(size_t column) const {
    int balance = 0;
    for (const TableRow& row : ahead_) {
      if (!is_missing(row.cell(column))) balance += options_.tokens || looks_like_sequence(row.cell(column)) ? 1 : -1;
    }
    return balance > 0;
  }

  /// Skips blank rows, QIIME 2's directives, and the header where it comes again, as in tables that were joined. In
  /// Illumina's sample sheets, the next [Section] ends the table.
  bool read_data_row(TableRow& row) {
    while (!ended_ && read_row(lines_, separator_, row)) {
      const std::span<const std::string> filled = row.filled();
      ended_ = filled.size() == 1 && filled[0].starts_with('[') && filled[0].ends_with(']');
      if (!ended_ && !filled.empty() && !filled[0].starts_with("#q2:") && !std::ranges::equal(filled, header_.filled()))
        return true;
    }
    return false;
  }

  bool next_row() {
    if (ahead_.empty()) return read_data_row(row_);
    row_ = std::move(ahead_.front());
    ahead_.pop_front();
    return true;
  }

  /// A name may start with '#', so only a row that is too short is a comment. One that could be data gets a warning.
  bool skips_comment() {
    const std::string& first = row_.cells[0];
    if (!first.starts_with('#') || is_missing(first) || (row_.cells.size() >= width() && width() > 1)) return false;
    if (sequence_at_ > 0 && !is_missing(row_.cell(sequence_at_)) && !std::exchange(warned_of_comment_, true)) {
      options_.warn(lines_.name() + ": line " + std::to_string(row_.line) +
                    " starts with '#' and has fewer fields than the header, so it is skipped as a comment");
    }
    return true;
  }

  void check_row() const {
    if (row_.filled().size() > width()) {
      fail("the row has " + std::to_string(row_.cells.size()) + " fields, but the header has " +
           std::to_string(header_.cells.size()) + "; put quotes around a field that holds the separator");
    }
    // One such cell proves nothing: a column may well be called "tag" or "peptide".
    const auto is_title = [&](std::string_view cell) {
      return !cell.empty() &&
             std::ranges::any_of(header_.cells, [&](const auto& title) { return is_named(cell, title); });
    };
    if (is_title(row_.cell(sequence_at_)) && !is_plain_dna(row_.cell(sequence_at_)) &&
        std::ranges::count_if(row_.cells, is_title) > 1) {
      fail("this looks like a second header, but differs from the first; tables that are joined need the same columns");
    }
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(lines_.name() + ": line " + std::to_string(row_.line) + ": " + cause);
  }

  LineReader& lines_;
  const ParserOptions& options_;
  char separator_;
  TableRow header_;
  size_t width_of_row_names_ = 0;
  size_t sequence_at_ = 0;
  size_t name_at_ = SIZE_MAX;
  std::deque<TableRow> ahead_;
  TableRow row_;
  bool waiting_ = false;  ///< seek() has found a row that has not been read.
  bool ended_ = false;
  bool warned_of_comment_ = false;
  uint64_t rows_ = 0;
  uint64_t skipped_ = 0;
  uint64_t first_skipped_ = 0;
};

}  // namespace

// A quoted cell may hold line breaks, so a row cannot be found from the middle of a file.
const FileFormat kTable = {make_parser<TableParser>, nullptr};

}  // namespace pairwave
