#include "core/output/format.hpp"

#include "core/output/file_names.hpp"
#include "core/output/last_steps.hpp"

namespace pairwave {
namespace formats {

using enum FormatType::Trait;

constexpr auto kAll = std::to_array<FormatType>({
    {"tsv", {}, make<class Tsv>, kColumns | kHeaderLine | kSites | kClusters},
    {"csv", {}, make<class Csv>, kColumns | kHeaderLine | kSites | kClusters},
    {"paf", {}, make<class Paf>, kNeedsMode | kSites},
    {"sam", {}, make<class Sam>, kNeedsMode | kReads, assemble_sam},
    {"bam", {}, make<class Sam>, kNeedsMode | kReads | kBam, assemble_bam},
    {"blast6", {".m8", ".b6"}, make<class Blast6>, kNeedsMode},
    {"matrix", {}, make<class Matrix>, kHeaderLine | kSquare | kDiagonal, assemble_square},
    {"phylip", {".phy"}, make<class Phylip>, kSquare | kNeedsMode, assemble_square},
    {"pretty", {}, make<class Pretty>, kSites},
    {"fasta", {".fa", ".fna", ".faa", ".fas"}, make<class Fasta>, kSites},
    {"msa", {".afa"}, make<class Msa>, kNeedsMode},
    {"bed", {}, make<class Bed>, kSites | kNeedsMode},
    {"uc", {}, make<class Uc>, kClusters | kNoPairs},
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
