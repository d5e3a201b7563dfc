// What the parsers of SAM and BAM share. Both give the primary reads, as they were sequenced.
#pragma once

#include <htslib/sam.h>

#include "core/input/parser.hpp"

namespace pairwave {

inline constexpr unsigned kNotPrimary = BAM_FSECONDARY | BAM_FSUPPLEMENTARY;

inline std::string hard_clipped(std::string_view name) {
  return "read " + quote(name) + " is hard-clipped, so the file does not hold it as it was sequenced";
}

}  // namespace pairwave
