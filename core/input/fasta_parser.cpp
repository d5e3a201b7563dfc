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
    while (!lines_.next_starts_with('>') && lines_.next(line)) {
      const std::string_view content = trimmed(line);
      if (content.starts_with('>')) {
        lines_.put_back();
        break;
      }
      if (is_comment(content)) {
        comments_.skip(line, lines_);
        continue;
      }
      lines_.finish_line(line, [&](std::string_view piece) { sink.add_sequence(piece); });
      sink.end_line();
    }
    sink.end(false);
  }

 private:
  LineReader& lines_;
  Comments comments_;
};

}  // namespace

const FileFormat kFasta = {
    make_parser<FastaParser>,
    [](std::string_view lines) { return lines.starts_with('>'); },
};

}  // namespace pairwave
