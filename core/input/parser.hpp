// The file formats that hold sequences. To add one, write a Parser, and recognise it in parser.cpp.
#pragma once

#include "core/input/line_reader.hpp"

namespace pairwave {

/// In UTF-8. Web pages and spreadsheets leave it where a space was meant.
inline constexpr std::string_view kNoBreakSpace = "\xc2\xa0";

/// Gets records as their file spells them. They come in pieces, so that a parser never holds a whole one.
class RecordSink {
 public:
  enum class Kind : uint8_t {
    text,
    read,  ///< From FASTQ, SAM or BAM, where each character stands for one position.
    cell,  ///< From a table.
  };

  struct Start {
    std::string_view name;    ///< The header's first word. It may be empty.
    std::string_view header;  ///< Without its '>' or '@'. It is empty if it would only repeat the name.
    uint64_t line = 0;        ///< Zero in a binary file.
    Kind kind = Kind::text;
    std::optional<uint64_t> place;  ///< From 0, if the file has places without a record.
    /// The titles of a table, which stay where they are, and the row's cells. It may have fewer.
    std::span<const std::string> columns;
    std::span<const std::string> cells;
  };

  RecordSink() = default;
  RecordSink(const RecordSink&) = delete;
  RecordSink& operator=(const RecordSink&) = delete;
  virtual ~RecordSink() = default;

  virtual void begin(const Start& start) = 0;
  virtual void add_sequence(std::string_view piece) = 0;
  /// The same for letters that are encoded already. If it declines, it gets them as text.
  virtual bool add_symbols(std::span<const uint8_t> /*symbols*/) { return false; }
  /// A whole sequence that was typed or is in memory. It may have several lines.
  virtual void add_text(std::string_view text);
  /// One token, whatever characters it has.
  virtual void add_token(std::string_view token) {
    add_sequence(token);
    end_line();
  }
  /// A line of the sequence has ended, and with it a token.
  virtual void end_line() = 0;
  /// In all, there is a quality for each character of the sequence, or none.
  virtual void add_qualities(std::string_view piece) = 0;
  /// SAM and BAM give these only if ParserOptions::tags is set, and in one piece. See Records::tags.
  virtual void add_tags(std::string_view piece) = 0;
  /// With `reversed`, the file holds the reverse complement of what was sequenced.
  virtual void end(bool reversed) = 0;
};

struct ParserOptions {
  bool tokens = false;
  bool tags = false;
  /// How to read a file that is none of the usual formats.
  bool lines = false;
  std::optional<std::string> sequence_column;
  std::optional<std::string> name_column;
  Warn warn = [](const std::string& /*message*/) {};
};

/// Reads the records of one file format.
class Parser {
 public:
  Parser() = default;
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  virtual ~Parser() = default;

  /// Moves on to the start of the next record, or returns false at the end.
  virtual bool seek() = 0;
  /// Reads that record.
  virtual void read(RecordSink& sink) = 0;
  /// The @RG, @PG and @CO lines, once seek() has been called. Only SAM and BAM have a header.
  [[nodiscard]] virtual std::optional<std::string> sam_header() const { return std::nullopt; }
};

template <class Kind>
std::unique_ptr<Parser> make_parser(LineReader& lines, const ParserOptions& options) {
  return std::make_unique<Kind>(lines, options);
}

struct FileFormat {
  /// The parser keeps both references.
  std::unique_ptr<Parser> (*make_parser)(LineReader& lines, const ParserOptions& options);
  /// Whether a record seems to start with the first of these lines. A wrong yes costs only time. It is null if the
  /// format's records cannot be found from the middle of a file.
  bool (*starts_record)(std::string_view lines);
};

extern const FileFormat kFasta;
extern const FileFormat kFastq;
extern const FileFormat kSam;
extern const FileFormat kBam;
extern const FileFormat kLines;
extern const FileFormat kTable;

/// Picks the format by the content, and leaves `lines` before the first record. Any other format is an InputError.
const FileFormat& recognise_format(LineReader& lines, const ParserOptions& options);

/// Throws the InputError for a FASTA file that has only headers.
[[noreturn]] void refuse_empty_records(const std::string& name);

/// The part of a chunk from the first line that seems to start a record up to the last such line.
std::string_view find_interior(std::string_view chunk, const FileFormat& format);

// What the parsers of text share.

constexpr bool is_comment(std::string_view line) { return line.starts_with(';') || line.starts_with('#'); }

/// Skips comment lines. Among tokens such a line could be data, so the first gets a warning. With --lines, so does
/// a spreadsheet's error value, whose loss moves every later record up.
class Comments {
 public:
  explicit Comments(const ParserOptions& options) : options_(options), warns_of_tokens_(options.tokens) {}

  void skip(std::string_view line, LineReader& lines);

 private:
  const ParserOptions& options_;
  bool warns_of_tokens_;
};

/// The first word of a header.
inline std::string_view name_in(std::string_view header, const LineReader& lines) {
  header = trimmed(header);
  size_t length = 0;
  for (; length < header.size(); ++length) {
    if (static_cast<unsigned char>(header[length]) > ' ') continue;
    if (header[length] == '\0') lines.fail("the header holds a NUL byte; the file may be damaged");
    if (is_blank(header[length])) break;
  }
  return header.substr(0, length);
}

/// Passes on a piece of a read. Returns its number of characters, without blanks and position numbers.
size_t add_bases(std::string_view piece, RecordSink& sink);
/// The first character that is no Phred quality, if there is one.
std::string_view illegible_quality(std::string_view piece);

}  // namespace pairwave
