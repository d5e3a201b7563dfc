// A sequence on each line that is not blank or a comment.
#include "core/input/parser.hpp"

namespace pairwave {
namespace {

/// Whether the words are the blocks of 3, 5 or 10 letters in which people space out one sequence.
bool is_in_blocks(std::string_view line) {
  const size_t block = line.find(' ');
  if ((block != 3 && block != 5 && block != 10) || line.size() < 2 * (block + 1)) return false;
  for (size_t at = 0; at < line.size(); ++at) {
    if ((line[at] == ' ') != (at % (block + 1) == block)) return false;
  }
  return true;
}

class LinesParser final : public Parser {
 public:
  LinesParser(LineReader& lines, const ParserOptions& options)
      : lines_(lines), comments_(options), tokens_(options.tokens) {}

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
    lines_.finish_line(line, [&](std::string_view piece) {
      if (!tokens_ && !all_between(piece, ';' + 1, UINT8_MAX)) refuse_more_than_a_sequence(trimmed(piece));
      sink.add_sequence(piece);
    });
    sink.end_line();
    sink.end(false);
  }

 private:
  /// A count would be dropped, and a second column would be joined to the first.
  void refuse_more_than_a_sequence(std::string_view line) const {
    const auto has_any = [&](const char* characters) { return line.find_first_of(characters) != line.npos; };
    const bool has_number = has_any("0123456789");
    if (!has_number && !has_any("\t,;") && (!has_any(" ") || is_in_blocks(line))) return;
    lines_.fail(quote(line) + " has " + (has_number ? "a number" : "a second column") +
                ", but `--lines` takes only a sequence on each line; read a table with `--sequence-column`");
  }

  LineReader& lines_;
  Comments comments_;
  bool tokens_;
};

}  // namespace

const FileFormat kLines = {
    make_parser<LinesParser>,
    [](std::string_view lines) { return !lines.empty() && lines[0] >= '?'; },
};

}  // namespace pairwave
