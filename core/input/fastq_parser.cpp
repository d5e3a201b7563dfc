#include "core/input/text_parser.hpp"

namespace pairwave {
namespace {

class FastqParser final : public TextParser {
 public:
  using TextParser::TextParser;

  bool next(RawRecord& record) override {
    if (!read_header(record)) return false;
    read_qualities(record, read_sequence(record));
    return true;
  }

 private:
  bool read_header(RawRecord& record) {
    for (std::string_view line; lines().next_whole(line, "header");) {
      line = trimmed(line);
      if (line.empty() || is_comment(line)) continue;
      if (line[0] != '@') lines().fail("a FASTQ record should start here with '@', but the line is " + quote(line));
      begin(record, line.substr(1));
      return true;
    }
    return false;
  }

  /// Returns the number of bases.
  size_t read_sequence(RawRecord& record) {
    size_t length = 0;
    for (std::string_view line; lines().next(line);) {
      line = trimmed(line);
      if (line.starts_with('+')) {
        check_separator(record, line);
        return length;
      }
      if (line.starts_with('@')) fail(record, "has no '+' line");
      if (!is_comment(line)) {
        finish_line(line, [&](std::string_view piece) { length += append_bases(record, piece); });
      }
    }
    fail(record, "is cut off before its '+' line");
  }

  size_t append_bases(RawRecord& record, std::string_view piece) {
    unsigned char lowest = UINT8_MAX;
    for (const unsigned char c : piece) lowest = std::min(lowest, c);
    if (lowest > '9') {
      append(record, piece);
      return piece.size();
    }
    std::string bases(piece);
    std::erase_if(bases, [](char c) { return is_blank(c) || (c >= '0' && c <= '9'); });
    append(record, bases);
    return bases.size();
  }

  void check_separator(const RawRecord& record, std::string_view line) {
    lines().require_whole(line, "header");
    const std::string_view title = trimmed(line.substr(1));
    const std::string_view name = title.substr(0, title.find_first_of(" \t\v\f"));
    if (!name.empty() && name != record.name) fail(record, "has another name after its '+': " + quote(name));
  }

  void read_qualities(RawRecord& record, size_t length) {
    size_t count = 0;
    for (std::string_view line; count < length && lines().next(line);) {
      const size_t before = count;
      finish_line(line, [&](std::string_view piece) {
        piece = trimmed(piece);
        count += piece.size();
        // Most likely the qualities were short, and this is the next header.
        if (count > length) fail_counts(record, length, before > 0 && piece.starts_with('@') ? before : count);
        check_qualities(record, piece);
        if (!options().measure_only) record.qualities.append(piece);
      });
    }
    if (count < length) fail_counts(record, length, count);
  }

  void check_qualities(const RawRecord& record, std::string_view piece) {
    constexpr unsigned char kHighest = '~' - '!';
    unsigned char highest = 0;
    for (const char c : piece) highest = std::max(highest, static_cast<unsigned char>(c - '!'));
    if (highest <= kHighest) return;
    const char* bad = std::ranges::find_if(piece, [](char c) { return c < '!' || c > '~'; });
    fail(record, "has " + quote({bad, 1}) + " among its qualities");
  }

  [[noreturn]] void fail_counts(const RawRecord& record, size_t bases, size_t qualities) const {
    fail(record, "has " + std::to_string(bases) + " bases but " + std::to_string(qualities) + " qualities");
  }
  [[noreturn]] void fail(const RawRecord& record, const std::string& cause) const {
    lines().fail("FASTQ record " + quote(record.name) + ' ' + cause);
  }
};

}  // namespace

std::unique_ptr<Parser> make_fastq_parser(std::unique_ptr<LineReader> lines, const ParserOptions& options) {
  return std::make_unique<FastqParser>(std::move(lines), options);
}

}  // namespace pairwave
