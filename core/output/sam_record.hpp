// One alignment as SAM describes it, and its two spellings.
#pragma once

#include "core/output/format.hpp"

namespace pairwave {

struct SamRecord {
  enum Flag : uint16_t { kUnmapped = 4, kReverse = 16, kSecondary = 256 };

  const SlotResults& query;
  int flags = 0;
  const Result* result = nullptr;  ///< Null if the read is unmapped.
  int32_t reference = -1;          ///< The target's number in BAM.
  int mapping_quality = 0;
};

void write_as_sam(const SamRecord& record, Text& text);
/// Not for a read from SAM or BAM, whose old flags and tags only the text has.
void write_as_bam(const SamRecord& record, Text& bytes);

}  // namespace pairwave
