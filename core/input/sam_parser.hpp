// What the parsers of SAM and BAM share. Both give the primary reads, as they were sequenced.
#pragma once

#include <htslib/sam.h>

#include "core/input/parser.hpp"

namespace pairwave {

inline constexpr unsigned kNotPrimary = BAM_FSECONDARY | BAM_FSUPPLEMENTARY;

/// Adds a line to `header` if it stays true when the reads are aligned again.
inline void note_header_line(std::string_view line, std::string& header) {
  if (line.starts_with("@RG\t") || line.starts_with("@PG\t") || line.starts_with("@CO\t")) {
    header.append(line.starts_with("@CO") ? line : trimmed(line)).append("\n");
  }
}

inline std::string hard_clipped(std::string_view name) {
  return "read " + quote(name) + " is hard-clipped, so the file does not hold it as it was sequenced";
}

}  // namespace pairwave
