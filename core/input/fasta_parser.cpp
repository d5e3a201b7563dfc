#include "core/input/parser.hpp"

namespace pairwave {
namespace {

/// The reader always stands before a header, or at the end.
class FastaParser final : public Parser {
 public:
  FastaParser(LineReader& lines, const ParserOptions& options) : lines_(lines), comments_(options) {}

  bool seek() override {
    if (lines_.next_starts_with('>')) return true;
    std::string_view line;
    if (!lines_.next(line)) return false;
    lines_.put_back();
    return true;
  }

  void read(RecordSink& sink) override {
    std::string_view line;
    lines_.next_whole(line, "header");
    const std::string_view header = trimmed(line).substr(1);
    sink.begin({name_in(header, lines_), header, lines_.number()});
    while (!lines_.next_starts_with('>') && (take_letters(sink) || read_line(sink))) {
      if (!lines_.unfinished()) sink.end_line();
    }
    sink.end(false);
  }

 private:
  bool take_letters(RecordSink& sink) {
    return lines_.offer_letters([&](std::span<const uint8_t> symbols) { return sink.add_symbols(symbols); });
  }

  /// Reads a line, or the next piece of a long one. Returns false at the record's end.
  bool read_line(RecordSink& sink) {
    const bool starts_line = !lines_.unfinished();
    std::string_view line;
    if (!lines_.next(line)) return false;
    const std::string_view content = starts_line ? trimmed(line) : "";
    if (content.starts_with('>')) {
      lines_.put_back();
      return false;
    }
    if (is_comment(content)) {
      comments_.skip(line, lines_);
    } else {
      sink.add_sequence(line);
    }
    return true;
  }

  LineReader& lines_;
  Comments comments_;
};

}  // namespace

void refuse_empty_records(const std::string& name) {
  throw InputError(name +
                   ": every record is empty; a sequence must start on the line after its '>' header, and not "
                   "after a tab or a space");
}

const FileFormat kFasta = {
    make_parser<FastaParser>,
    [](std::string_view lines) { return lines.starts_with('>'); },
};

}  // namespace pairwave
