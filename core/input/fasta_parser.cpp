#include "core/input/text_parser.hpp"

namespace pairwave {
namespace {

class FastaParser final : public TextParser {
 public:
  using TextParser::TextParser;

  /// The reader stands before a header, or at the end.
  bool next(RawRecord& record) override {
    std::string_view line;
    if (!lines().next_whole(line, "header")) return false;
    begin(record, trimmed(line).substr(1));
    while (lines().next(line)) {
      const std::string_view content = trimmed(line);
      if (content.starts_with('>')) {
        lines().put_back();
        break;
      }
      const bool comment = is_comment(content);
      finish_line(line, [&](std::string_view piece) {
        if (!comment) append(record, piece);
      });
      if (options().tokens) append(record, " ");
    }
    return true;
  }
};

}  // namespace

std::unique_ptr<Parser> make_fasta_parser(std::unique_ptr<LineReader> lines, const ParserOptions& options) {
  return std::make_unique<FastaParser>(std::move(lines), options);
}

}  // namespace pairwave
