#include "core/output/read_tags.hpp"

#include <htslib/kstring.h>
#include <htslib/sam.h>

#include <memory>

namespace pairwave {
namespace {

/// The type is part of each entry, because programs use one name for different things: BWA's XM:i counts mismatches,
/// and Drop-seq's XM:Z is a UMI.
bool describes_alignment(std::string_view tag) {
  constexpr std::string_view kTags =
      // The SAM specification's, for the read and for its mate.
      "AM:i AS:i BQ:Z CC:Z CG:B CP:i H0:i H1:i H2:i HI:i IH:i MC:Z MD:Z MQ:i NH:i NM:i OA:Z OC:Z OP:i PG:Z PQ:i SA:Z "
      "SM:i TS:A UQ:i "
      // BWA's, Bowtie 2's and HISAT2's.
      "X0:i X1:i XA:Z XG:i XM:i XN:i XO:i XS:A XS:i XT:A YS:i YT:Z ZS:i pa:f "
      // minimap2's, pbmm2's and STAR's.
      "cg:Z cm:i cs:Z de:f ds:Z dv:f ms:i nn:i rl:i s1:i s2:i tp:A ts:A zd:i mc:f mg:f mi:f jI:B jM:B nM:i "
      // Those of bisulfite aligners, and GATK's qualities of indels.
      "XB:A XB:B XB:Z XB:i XG:Z XR:Z YC:Z YD:Z ZS:Z BD:Z BI:Z ";
  constexpr size_t kEntry = 5;
  for (size_t at = 0; at < kTags.size(); at += kEntry) {
    if (tag.starts_with(kTags.substr(at, kEntry - 1))) return true;
  }
  // Bismark's methylation calls.
  return tag.starts_with("XM:Z:") && tag.find_first_not_of(".zZxXhHuU", kEntry) == std::string_view::npos;
}

/// These have a character for each base, in the order of the record's sequence.
bool follows_strand(std::string_view tag) {
  return tag.starts_with("OQ:Z:") || tag.starts_with("U2:Z:") || tag.starts_with("E2:Z:");
}

void write_on_other_strand(std::string_view tag, Text& text) {
  constexpr size_t kNameAndType = 5;
  const std::string_view value = tag.substr(kNameAndType);
  const std::span out((text << tag.substr(0, kNameAndType)).extend(value.size()), value.size());
  std::ranges::reverse_copy(value, out.begin());
  for (char& base : tag.starts_with("E2") ? out : out.first(0)) {
    if (const size_t known = std::string_view("ACGT").find(base); known != std::string_view::npos) base = "TGCA"[known];
  }
}

}  // namespace

ReadTags::ReadTags(std::string_view stored) {
  tags_ = {std::from_chars(stored.begin(), stored.end(), flags_).ptr, stored.end()};
}

int ReadTags::kept_flags() const { return flags_ & (BAM_FPAIRED | BAM_FREAD1 | BAM_FREAD2 | BAM_FQCFAIL | BAM_FDUP); }

void ReadTags::write_as_sam(bool reverse, Text& text) const {
  const bool turned = reverse != ((flags_ & BAM_FREVERSE) != 0);
  for (std::string_view rest = tags_; !rest.empty();) {
    const std::string_view tag = rest.substr(1, rest.find('\t', 1) - 1);
    rest.remove_prefix(tag.size() + 1);
    if (tag.empty() || describes_alignment(tag)) continue;
    if (turned && follows_strand(tag)) {
      write_on_other_strand(tag, text << '\t');
    } else {
      text << '\t' << tag;
    }
  }
}

}  // namespace pairwave
