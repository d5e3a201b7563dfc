#pragma once

#include "core/input/line_reader.hpp"

namespace pairwave {

/// A record as its file spells it.
struct RawRecord {
  std::string name;       ///< May be empty.
  std::string text;       ///< The sequence lines, joined.
  std::string qualities;  ///< One for each character of `text`, or none.
  uint64_t line = 0;      ///< Zero in a binary file.

  void clear() {
    name.clear();
    text.clear();
    qualities.clear();
  }
};

struct ParserOptions {
  bool tokens = false;
  int64_t max_residues = 1'000'000'000;
  /// A record whose text passes this size calls on_large(), which may look ahead and throw.
  size_t large = size_t{32} << 20;
  std::function<void()> on_large;
  bool measure_only = false;  ///< Keeps no large text.
};

/// Reads the records of one file format.
class Parser {
 public:
  Parser() = default;
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  virtual ~Parser() = default;

  virtual bool next(RawRecord& record) = 0;
  [[nodiscard]] virtual const ByteSource& source() const = 0;
};

/// Picks FASTA, FASTQ, SAM or BAM by the content. Anything else is an InputError.
std::unique_ptr<Parser> make_parser(std::unique_ptr<ByteSource> source, const ParserOptions& options = {});

}  // namespace pairwave
