#pragma once

#include <iconv.h>

#include <string>

#include "kernels/support/buffer.hpp"

namespace pairwave {

/// Turns UTF-16, which Windows programs write, into UTF-8.
class Utf16 {
 public:
  /// The encoding's name if the text starts with a UTF-16 byte-order mark, or with two ASCII characters in UTF-16.
  static const char* encoding_of(std::string_view start);

  /// `name` is the input's, for messages.
  Utf16(const char* encoding, std::string name);
  Utf16(const Utf16&) = delete;
  Utf16& operator=(const Utf16&) = delete;
  ~Utf16() { iconv_close(converter_); }

  /// Replaces the buffer's first `size` bytes, which are the next of the text, and returns the new size. A size of zero
  /// ends the text.
  size_t convert(Buffer<char>& buffer, size_t size);

 private:
  iconv_t converter_;
  std::string name_;
  std::string pending_;  ///< The start of a character that was cut in two.
};

}  // namespace pairwave
