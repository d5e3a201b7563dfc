// What the parsers of SAM and BAM share. Both give the primary reads, as they were sequenced.
#pragma once

#include <htslib/sam.h>

#include "core/input/parser.hpp"

namespace pairwave {

inline constexpr unsigned kNotPrimary = BAM_FSECONDARY | BAM_FSUPPLEMENTARY;

/// Adds a line of the header to `groups` if it describes a read group.
inline void note_read_group(std::string_view line, std::string& groups) {
  if (line.starts_with("@RG\t")) groups.append(trimmed(line)).append("\n");
}

inline std::string hard_clipped(std::string_view name) {
  return "read " + quote(name) + " is hard-clipped, so the file does not hold it as it was sequenced";
}

}  // namespace pairwave
