#pragma once

#include <cstring>
#include <string_view>

#include "core/input/byte_source.hpp"

namespace pairwave {

constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\v' || c == '\f'; }

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  return text;
}

/// Splits UTF-8 or UTF-16 text at LF, CRLF or CR, in bounded memory. A view lasts until the next call.
class LineReader {
 public:
  static constexpr size_t kLongestWholeLine = (size_t{1} << 20) + 1;

  explicit LineReader(std::unique_ptr<ByteSource> source);
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;
  ~LineReader();

  /// Gives the next line, without a byte-order mark. A long one comes in pieces, and unfinished() says so.
  bool next(std::string_view& piece) {
    const char* start = buffer_.get() + begin_;
    const auto* end = static_cast<const char*>(std::memchr(start, '\n', end_ - begin_));
    if (end == nullptr) return next_after_refill(piece);
    piece = take(end - start, false);
    return true;
  }
  [[nodiscard]] bool unfinished() const { return unfinished_; }

  /// Like next(), but a line over 1 MiB is an error that calls it `what`.
  bool next_whole(std::string_view& line, std::string_view what);
  void require_whole(std::string_view piece, std::string_view what) const;

  /// Makes next() give the last piece again.
  void put_back() {
    begin_ = last_begin_;
    number_ -= last_continued_ ? 0 : 1;
    unfinished_ = last_continued_;
  }

  [[nodiscard]] const std::string& name() const { return source_->name(); }
  [[nodiscard]] uint64_t number() const { return number_; }
  [[nodiscard]] const ByteSource& source() const { return *source_; }

  /// Throws an InputError about the current line.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  class Utf16;

  std::string_view take(size_t length, bool unfinished) {
    std::string_view piece(buffer_.get() + begin_, length);
    last_begin_ = begin_;
    last_continued_ = unfinished_;
    begin_ += length + (unfinished ? 0 : 1);
    if (!unfinished_) {
      ++number_;
      if (piece.starts_with("\xef\xbb\xbf")) piece.remove_prefix(3);
    }
    unfinished_ = unfinished;
    return piece;
  }

  bool next_after_refill(std::string_view& piece);
  bool refill();
  size_t unify_line_ends(char* data, size_t size);

  std::unique_ptr<ByteSource> source_;
  std::unique_ptr<Utf16> utf16_;
  std::unique_ptr<char[]> buffer_;
  size_t begin_ = 0;
  size_t end_ = 0;
  size_t last_begin_ = 0;
  uint64_t number_ = 0;
  bool started_ = false;
  bool exhausted_ = false;
  bool after_cr_ = false;
  bool unfinished_ = false;
  bool last_continued_ = false;
};

}  // namespace pairwave
