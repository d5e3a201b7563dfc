#include <algorithm>
#include <bit>

#include "core/input/parser.hpp"

namespace pairwave {
namespace {

class FastqParser final : public Parser {
 public:
  FastqParser(LineReader& lines, const ParserOptions& /*options*/) : lines_(lines) {}

  bool seek() override {
    if (lines_.next_starts_with('@')) return true;
    for (std::string_view line; lines_.next_whole(line, "header");) {
      line = trimmed(line);
      if (line.empty() || is_comment(line)) continue;
      if (line[0] != '@') lines_.fail("a FASTQ record should start here with '@', but the line is " + quote(line));
      lines_.put_back();
      return true;
    }
    return false;
  }

  void read(RecordSink& sink) override {
    std::string_view line;
    lines_.next_whole(line, "header");
    const std::string_view header = trimmed(line).substr(1);
    name_ = name_in(header, lines_);
    sink.begin({.name = name_, .header = header, .line = lines_.number(), .kind = RecordSink::Kind::read});
    read_qualities(sink, read_sequence(sink));
    sink.end(false);
  }

 private:
  /// Returns the number of bases.
  size_t read_sequence(RecordSink& sink) {
    size_t length = 0;
    for (std::string_view line; lines_.next(line);) {
      line = trimmed(line);
      if (line.starts_with('+')) {
        if (line.size() > 1 || lines_.unfinished()) check_separator(line);
        return length;
      }
      if (line.starts_with('@')) fail("has no '+' line");
      if (is_comment(line)) continue;
      lines_.finish_line(line, [&](std::string_view piece) { length += add_bases(piece, sink); });
      sink.end_line();
    }
    fail("is cut off before its '+' line");
  }

  void check_separator(std::string_view line) {
    lines_.require_whole(line, "header");
    const std::string_view title = trimmed(line.substr(1));
    const std::string_view name = title.substr(0, title.find_first_of(" \t\v\f"));
    if (!name.empty() && name != name_) fail("has another name after its '+': " + quote(name));
  }

  void read_qualities(RecordSink& sink, size_t length) {
    size_t count = 0;
    for (std::string_view line; count < length && lines_.next(line);) {
      const size_t before = count;
      lines_.finish_line(line, [&](std::string_view piece) {
        piece = trimmed(piece);
        count += piece.size();
        // Most likely the qualities were short, and this is the next header.
        if (count > length) fail_counts(length, before > 0 && piece.starts_with('@') ? before : count);
        const std::string_view bad = illegible_quality(piece);
        if (!bad.empty()) fail("has " + quote(bad) + " among its qualities");
        sink.add_qualities(piece);
      });
    }
    if (count < length) fail_counts(length, count);
  }

  [[noreturn]] void fail_counts(size_t bases, size_t qualities) const {
    fail("has " + std::to_string(bases) + " bases but " + std::to_string(qualities) + " qualities");
  }
  [[noreturn]] void fail(const std::string& cause) const { lines_.fail("FASTQ record " + quote(name_) + ' ' + cause); }

  LineReader& lines_;
  std::string name_;
};

/// A line of qualities may start with '@' too, but two lines after it comes a sequence, and never a '+'.
bool starts_record(std::string_view lines) {
  if (!lines.starts_with('@')) return false;
  const size_t second = lines.find('\n');
  const size_t third = second == std::string_view::npos ? second : lines.find('\n', second + 1);
  return third != std::string_view::npos && lines.substr(third + 1).starts_with('+');
}

}  // namespace

const FileFormat kFastq = {
    make_parser<FastqParser>,
    starts_record,
};

size_t add_bases(std::string_view piece, RecordSink& sink) {
  sink.add_sequence(piece);
  if (all_between(piece, '9' + 1, UINT8_MAX)) return piece.size();
  size_t count = 0;
  for (piece = trimmed(piece); !piece.empty();) {
    const std::string_view word = piece.substr(0, piece.find_first_of(" \t\v\f"));
    count += all_between(word, '0', '9') ? 0 : word.size();
    piece = trimmed(piece.substr(word.size()));
  }
  return count;
}

std::string_view illegible_quality(std::string_view piece) {
  if (all_between(piece, '!', '~')) return {};
  return {std::ranges::find_if(piece, [](char c) { return c < '!' || c > '~'; }), 1};
}

}  // namespace pairwave
