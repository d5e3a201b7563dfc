// The fields of TSV and CSV, written so that other programs read them as they are meant.
#pragma once

#include <string>

#include "core/output/text.hpp"

namespace pairwave {

/// The field between double quotes, with its own ones doubled.
std::string in_quotes(std::string_view field);

struct Dialect {
  char separator;
  std::string_view line_end;

  /// Protects the field that `text` ends with, from `start` on. It is `untrusted` if it comes from the input.
  void protect(Text& text, size_t start, bool untrusted) const;

  Text& write(std::string_view untrusted, Text& text) const {
    const size_t start = text.size();
    protect(text << untrusted, start, true);
    return text;
  }
};

/// pandas and R take a quote at the start of a field for CSV's, so only such a field is quoted.
inline constexpr Dialect kTsv = {'\t', "\n"};
/// RFC 4180. Input that a spreadsheet would run as a formula gets an apostrophe before it.
inline constexpr Dialect kCsv = {',', "\r\n"};

}  // namespace pairwave
