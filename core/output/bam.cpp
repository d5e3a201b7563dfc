#include "core/output/bam.hpp"

#include <htslib/sam.h>

#include "core/output/references.hpp"

namespace pairwave {
namespace {

template <class Number>
void put(Text& bytes, auto value) {
  const auto number = static_cast<Number>(value);
  std::memcpy(bytes.extend(sizeof number), &number, sizeof number);
}

void put_runs(Text& bytes, std::span<const uint32_t> cigar) {
  bytes << std::string_view(reinterpret_cast<const char*>(cigar.data()), cigar.size_bytes());
}

void overwrite(Text& bytes, size_t offset, size_t value) {
  const auto number = static_cast<uint32_t>(value);
  std::memcpy(bytes.data() + offset, &number, sizeof number);
}

}  // namespace

void write_bam_header(std::string_view sam_header, Text& bytes) {
  put<uint32_t>(bytes << "BAM\1", sam_header.size());
  const size_t count_at = (bytes << sam_header).size();
  put<uint32_t>(bytes, 0);
  size_t count = 0;
  for_each_line(sam_header, [&](std::string_view line) {
    const std::optional<Reference> reference = Reference::declared_by(line);
    if (!reference) return;
    put<uint32_t>(bytes, reference->name.size() + 1);
    put<uint32_t>(bytes << reference->name << '\0', reference->length);
    ++count;
  });
  overwrite(bytes, count_at, count);
}

BamRecord::BamRecord(const Fields& fields, Text& bytes) : bytes_(bytes), start_(bytes.size()) {
  constexpr int kSmallestBinBits = 14;
  constexpr int kBinLevels = 5;
  const int64_t covered = bam_cigar2rlen(static_cast<int>(fields.cigar.size()), fields.cigar.data());
  // The field counts at most 65,535 runs. A longer CIGAR goes into the tag CG, and a stand-in takes its place.
  const std::array stand_in = {static_cast<uint32_t>(fields.length) << BAM_CIGAR_SHIFT | BAM_CSOFT_CLIP,
                               static_cast<uint32_t>(covered) << BAM_CIGAR_SHIFT | BAM_CREF_SKIP};
  if (fields.cigar.size() > UINT16_MAX) long_cigar_ = fields.cigar;
  const std::span<const uint32_t> cigar = long_cigar_.empty() ? fields.cigar : stand_in;

  put<uint32_t>(bytes, 0);
  put<int32_t>(bytes, fields.reference);
  put<int32_t>(bytes, fields.position);
  put<uint8_t>(bytes, fields.name.size() + 1);
  put<uint8_t>(bytes, fields.mapping_quality);
  put<uint16_t>(bytes, hts_reg2bin(fields.position, fields.position + std::max<int64_t>(1, covered), kSmallestBinBits,
                                   kBinLevels));
  put<uint16_t>(bytes, cigar.size());
  put<uint16_t>(bytes, fields.flags);
  put<uint32_t>(bytes, fields.length);
  for (const int32_t of_mate : fields.mate) put<int32_t>(bytes, of_mate);
  put_runs(bytes << fields.name << '\0', cigar);
}

void BamRecord::add_tag(std::string_view name, int64_t number) {
  // It gets the smallest type that holds it, as samtools would choose.
  const int size = number < 0 ? static_cast<int>(number < INT8_MIN) + static_cast<int>(number < INT16_MIN)
                              : static_cast<int>(number > UINT8_MAX) + static_cast<int>(number > UINT16_MAX);
  bytes_ << name << (number < 0 ? "csi" : "CSI")[size]
         << std::string_view(reinterpret_cast<const char*>(&number), size_t{1} << size);
}

void BamRecord::finish() {
  if (!long_cigar_.empty()) {
    put<uint32_t>(bytes_ << "CGBI", long_cigar_.size());
    put_runs(bytes_, long_cigar_);
  }
  overwrite(bytes_, start_, bytes_.size() - start_ - sizeof(uint32_t));
}

}  // namespace pairwave
