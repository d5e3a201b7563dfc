// A sequence on each line that is not blank or a comment.
#include "core/input/parser.hpp"

namespace pairwave {
namespace {

class LinesParser final : public Parser {
 public:
  LinesParser(LineReader& lines, const ParserOptions& options) : lines_(lines), comments_(options) {}

  bool seek() override {
    for (std::string_view line; lines_.next(line);) {
      const std::string_view content = trimmed(line);
      if (is_comment(content)) {
        comments_.skip(line, lines_);
      } else if (!content.empty() || lines_.unfinished()) {
        lines_.put_back();
        return true;
      }
    }
    return false;
  }

  void read(RecordSink& sink) override {
    std::string_view line;
    lines_.next(line);
    sink.begin({.line = lines_.number()});
    lines_.finish_line(line, [&](std::string_view piece) { sink.add_sequence(piece); });
    sink.end_line();
    sink.end(false);
  }

 private:
  LineReader& lines_;
  Comments comments_;
};

}  // namespace

const FileFormat kLines = {
    make_parser<LinesParser>,
    [](std::string_view lines) { return !lines.empty() && lines[0] >= '?'; },
};

}  // namespace pairwave
