// What a file's name promises about its content. Letter case does not count.
#pragma once

#include "core/output/delimited.hpp"
#include "core/output/format.hpp"

namespace pairwave {

/// Whether it ends in .gz or .bgz.
bool names_gzip(std::string_view path);

/// With its dot, in lower case. A final .gz is skipped.
std::string extension_of(std::string_view path);

/// Null if the extension is none of a format that pairwave writes.
const FormatType* format_by_extension(std::string_view path);

/// Whether the extension says what the file holds, whether or not pairwave can write that.
bool promises_content(std::string_view path);

/// Whether a file of this name would mislead by holding that format.
bool misleads(std::string_view path, const FormatType& held);

/// For a table of counts.
inline const Dialect& dialect_for(std::string_view path) { return extension_of(path) == ".csv" ? kCsv : kTsv; }

}  // namespace pairwave
