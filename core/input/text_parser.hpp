// What the parsers of the text formats share.
#pragma once

#include <algorithm>
#include <utility>

#include "core/input/parser.hpp"

namespace pairwave {

class TextParser : public Parser {
 public:
  TextParser(std::unique_ptr<LineReader> lines, ParserOptions options)
      : lines_(std::move(lines)), options_(std::move(options)) {}

  [[nodiscard]] const ByteSource& source() const final { return lines_->source(); }

 protected:
  [[nodiscard]] LineReader& lines() const { return *lines_; }
  [[nodiscard]] const ParserOptions& options() const { return options_; }

  static bool is_comment(std::string_view line) { return line.starts_with(';') || line.starts_with('#'); }

  /// Starts a record, which is named by the first word of `header`.
  void begin(RawRecord& record, std::string_view header);

  /// Adds to the record's sequence, and refuses it as soon as it passes the limit.
  void append(RawRecord& record, std::string_view text) {
    record.text.append(text);
    if (residues_ > 0 || record.text.size() > options_.large) measure(record);
  }

  /// Calls use() with `piece` and every other piece of its line.
  template <class Use>
  void finish_line(std::string_view piece, Use use) {
    use(piece);
    while (lines_->unfinished() && lines_->next(piece)) use(piece);
  }

 private:
  void measure(RawRecord& record);

  std::unique_ptr<LineReader> lines_;
  ParserOptions options_;
  size_t measured_ = 0;
  int64_t residues_ = 0;  ///< Zero until the record is large.
  bool in_token_ = false;
};

std::unique_ptr<Parser> make_fasta_parser(std::unique_ptr<LineReader> lines, const ParserOptions& options);
std::unique_ptr<Parser> make_fastq_parser(std::unique_ptr<LineReader> lines, const ParserOptions& options);
std::unique_ptr<Parser> make_sam_parser(std::unique_ptr<LineReader> lines, const ParserOptions& options);
std::unique_ptr<Parser> make_bam_parser(std::unique_ptr<ByteSource> source, const ParserOptions& options);

/// Why a sequence is refused for its length.
std::string too_long(std::string_view name, const ParserOptions& options);

}  // namespace pairwave
