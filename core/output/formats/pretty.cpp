#include "core/output/columns.hpp"
#include "core/output/formats/make.hpp"

namespace pairwave::formats {
namespace {

constexpr int kColumnsPerLine = 60;

/// One sequence's line in a block, between the 1-based positions of its first and last letters.
class Line {
 public:
  Line(std::string_view label, Reading reading, int length, int start)
      : label_(label), reading_(reading), length_(length), read_{start, start} {}

  /// `colour` is a terminal's code, or empty.
  void add(std::string_view letter, bool gap, size_t padding, std::string_view colour) {
    letters_.append(colour).append(letter).append(colour.empty() ? "" : "\033[0m").append(padding, ' ');
    read_.last += gap ? 0 : 1;
  }

  void write(size_t digits, Text& text) {
    const Span span = reading_.to_record(read_, length_);
    const int low = span.empty() && !reading_.reverse ? span.first : span.first + 1;
    const int high = span.empty() ? low : span.last;
    const std::string first = std::to_string(reading_.reverse ? high : low);
    text << label_ << std::string(digits + 1 - first.size(), ' ') << first << ' ' << trimmed_end() << ' '
         << (reading_.reverse ? low : high) << '\n';
    letters_.clear();
    read_.first = read_.last;
  }

 private:
  [[nodiscard]] std::string_view trimmed_end() const {
    return std::string_view(letters_).substr(0, letters_.find_last_not_of(' ') + 1);
  }

  std::string_view label_;
  Reading reading_;
  int length_;
  Span read_;  ///< The letters of the reading that the line has.
  std::string letters_;
};

size_t one_column(std::string_view /*character*/) { return 1; }
size_t bytes_in(std::string_view token) { return token.size(); }

/// For each Op, and then for a mismatch that scores above zero.
constexpr std::string_view kMarks = "|.  +";
constexpr std::array<std::string_view, 5> kColours = {"", "\033[1;31m", "\033[36m", "\033[36m", "\033[33m"};

void write_blocks(const Result& result, Style style, Text& text) {
  const Scheme& scheme = result.scoring().scheme;
  const size_t digits = std::to_string(std::max(result.query_length() + 1,
                                                result.target_length() + (result.view().target.reverse ? 1 : 0)))
                            .size();
  const size_t spacing = result.scoring().alphabet.kind() == AlphabetKind::tokens ? 1 : 0;
  const auto width_of = result.scoring().alphabet.kind() == AlphabetKind::text ? one_column : bytes_in;
  Line query("query ", result.view().query, result.query_length(), result.alignment().query_start);
  Line target("target", result.view().target, result.target_length(), result.alignment().target_start);
  std::string marks;
  int64_t columns_left = result.alignment().columns();
  int in_line = 0;
  result.for_each_column([&](Op op, int i, int j) {
    const std::string_view above = op == Op::deletion ? "-" : result.query_letter(i);
    const std::string_view below = op == Op::insertion ? "-" : result.target_letter(j);
    const size_t width = std::max(width_of(above), width_of(below)) + spacing;
    const bool similar = style != Style::file && op == Op::mismatch && !scheme.unit_costs() &&
                         scheme.score[result.query_symbols()[i]][result.target_symbols()[j]] > 0;
    const size_t kind = similar ? kMarks.size() - 1 : static_cast<size_t>(op);
    const std::string_view colour = style == Style::colour ? kColours.at(kind) : "";
    query.add(above, op == Op::deletion, width - width_of(above), colour);
    target.add(below, op == Op::insertion, width - width_of(below), colour);
    marks.append(1, kMarks[kind]).append(width - 1, ' ');
    if (--columns_left > 0 && ++in_line < kColumnsPerLine) return;

    query.write(digits, text);
    marks.insert(0, std::string_view("target  ").size() + digits, ' ');
    text << std::string_view(marks).substr(0, marks.find_last_not_of(' ') + 1) << '\n';
    target.write(digits, text);
    text << '\n';
    marks.clear();
    in_line = 0;
  });
}

}  // namespace

class Pretty final : public Format {
 public:
  explicit Pretty(const FormatContext& context) : style_(context.job.output.style) {
    const Scoring& scoring = context.scoring;
    if (context.has_samples()) title_.push_back(find_column("sample", scoring));
    for (const char* name : {"query", "target", scoring.translated ? "frame" : "strand", "score", "identity"}) {
      if (scoring.both_strands() || std::string_view(name) != "strand") title_.push_back(find_column(name, scoring));
    }
    if (style_ != Style::file && scoring.significance) title_.push_back(find_column("evalue", scoring));
  }

  void write_pairs(const SlotResults& query, Text& text) const override {
    for (const ScoredPair& pair : query.pairs) {
      const Result result(query.results, pair);
      text << '#';
      for (const Column& column : title_) column.write_or_na(result, text << ' ' << column.name << '=');
      if (!result.comparable()) {
        text << "\n(not comparable)\n\n";
        continue;
      }
      text << (result.cigar().empty() ? "\n(no alignment)\n\n" : "\n");
      write_blocks(result, style_, text);
    }
  }

  void write_unmatched(const SlotResults& query, Text& text) const override {
    text << "# query=" << query.name() << " target=" << query.target() << "\n(no alignment)\n\n";
  }

 private:
  Style style_;
  std::vector<Column> title_;
};

template MakeFormat make<Pretty>;

}  // namespace pairwave::formats
