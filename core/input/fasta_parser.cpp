#include "core/input/parser.hpp"

namespace pairwave {
namespace {

/// The reader always stands before a header, or at the end.
class FastaParser final : public Parser {
 public:
  explicit FastaParser(LineReader& lines) : lines_(lines) {}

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
    sink.begin({name_in(trimmed(line).substr(1), lines_), lines_.number()});
    while (!lines_.next_starts_with('>') && lines_.next(line)) {
      const std::string_view content = trimmed(line);
      if (content.starts_with('>')) {
        lines_.put_back();
        break;
      }
      const bool comment = is_comment(content);
      lines_.finish_line(line, [&](std::string_view piece) {
        if (!comment) sink.add_sequence(piece);
      });
      sink.end_line();
    }
    sink.end(false);
  }

 private:
  LineReader& lines_;
};

}  // namespace

const FileFormat kFasta = {
    [](LineReader& lines, ChunkReader* /*chunks*/) -> std::unique_ptr<Parser> {
      return std::make_unique<FastaParser>(lines);
    },
    [](std::string_view lines) { return lines.starts_with('>'); },
};

}  // namespace pairwave
