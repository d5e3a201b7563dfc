// The bytes of BAM, before they are compressed. htslib writes BAM only to a stream that it compresses itself, one
// record at a time. These functions let all threads build records, and leave the compression to the sink.
#pragma once

#include "core/output/text.hpp"

namespace pairwave {

/// The start of a BAM file, for a SAM header.
void write_bam_header(std::string_view sam_header, Text& bytes);

/// Writes one record. After the constructor, the caller appends the packed bases, the qualities and the tags.
class BamRecord {
 public:
  struct Fields {
    std::string_view name;
    int flags = 0;
    int32_t reference = -1;
    int32_t position = -1;  ///< From 0.
    int mapping_quality = 0;
    int length = 0;
    std::span<const uint32_t> cigar;            ///< In BAM's encoding. It must last until finish().
    std::array<int32_t, 3> mate = {-1, -1, 0};  ///< Its reference and position, and the template's length.
  };

  BamRecord(const Fields& fields, Text& bytes);

  void add_tag(std::string_view name, int64_t number);
  void finish();

 private:
  Text& bytes_;
  size_t start_;
  std::span<const uint32_t> long_cigar_;
};

}  // namespace pairwave
