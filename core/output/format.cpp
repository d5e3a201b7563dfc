#include "core/output/format.hpp"

#include "core/output/file_names.hpp"
#include "core/output/formats/pictures.hpp"
#include "core/output/last_steps.hpp"

namespace pairwave {
namespace formats {

using enum FormatType::Trait;

constexpr auto kAll = std::to_array<FormatType>({
    {"tsv", {}, make<class Tsv>, kAnyCommand, kColumns | kHeaderLine},
    {"csv", {}, make<class Csv>, kAnyCommand, kColumns | kHeaderLine},
    {"paf", {}, make<class Paf>, kStreamsRows, kNeedsMode | kOneAlphabet},
    {"sam", {}, make<class Sam>, kMakesPairs, kNeedsMode | kOneAlphabet | kReads, assemble_sam},
    {"bam", {}, make<class Sam>, kMakesPairs, kNeedsMode | kOneAlphabet | kReads | kBam, assemble_bam},
    {"blast6", {".m8", ".b6"}, make<class Blast6>, kStreamsRows, kNeedsMode},
    {"matrix",
     {},
     make<class Matrix>,
     kFillsMatrix | kFillsTriangle,
     kHeaderLine | kSquare | kDiagonal,
     assemble_square},
    {"phylip", {".phy"}, make<class Phylip>, kFillsTriangle, kSquare | kNeedsMode, assemble_square},
    {"pretty", {}, make<class Pretty>, kStreamsRows},
    {"fasta", {".fa", ".fna", ".faa", ".fas"}, make<class Fasta>, kStreamsRows},
    {"msa", {".afa"}, make<class Msa>, kMakesPairs, kNeedsMode | kOneAlphabet},
    {"bed", {}, make<class Bed>, kStreamsRows, kNeedsMode},
    {"gff3", {".gff"}, make<class Gff3>, kFindsSites},
    {"vcf", {}, make<class Vcf>, kListsPairs | kFillsMatrix, kNeedsMode | kOneAlphabet | kVariants},
    {"svg", {}, picture, kRanksRows, kPicture},
    {"uc", {}, make<class Uc>, kFormsClusters},
});

}  // namespace formats

std::span<const FormatType> all_formats() { return formats::kAll; }

const FormatType& format_named(std::string_view name) {
  std::string names;
  for (const FormatType& format : formats::kAll) {
    if (format.name == name) return format;
    (names += ' ') += format.name;
  }
  throw UsageError("there is no format " + quote(name) + "; choose from" + names);
}

const FormatType& format_of(const OutputOptions& options) {
  if (options.format) return format_named(*options.format);
  const FormatType* format = format_by_extension(options.path);
  return format != nullptr ? *format : formats::kAll[0];
}

}  // namespace pairwave
