#include "core/output/format.hpp"

namespace pairwave {

MakeFormat make_tsv, make_paf, make_sam, make_blast6, make_matrix, make_phylip, make_pretty, make_fasta;

namespace {

constexpr auto kFormats = std::to_array<FormatType>({
    {"tsv", {".tsv"}, make_tsv},
    {"paf", {".paf"}, make_paf},
    {"sam", {".sam"}, make_sam, FormatType::kReads},
    {"bam", {".bam"}, make_sam, FormatType::kReads | FormatType::kBam},
    {"blast6", {".m8"}, make_blast6},
    {"matrix", {}, make_matrix, FormatType::kSquare | FormatType::kDiagonal},
    {"phylip", {".phy"}, make_phylip, FormatType::kSquare},
    {"pretty", {}, make_pretty},
    {"fasta", {".fa", ".fasta"}, make_fasta},
});

}  // namespace

std::span<const FormatType> all_formats() { return kFormats; }

const FormatType& format_named(std::string_view name) {
  std::string names;
  for (const FormatType& format : kFormats) {
    if (format.name == name) return format;
    (names += ' ') += format.name;
  }
  throw UsageError("there is no format " + quote(name) + "; choose from" + names);
}

const FormatType* format_by_extension(std::string_view path) {
  if (path.ends_with(".gz")) path.remove_suffix(3);
  for (const FormatType& format : kFormats) {
    for (const std::string_view extension : format.extensions) {
      if (!extension.empty() && path.ends_with(extension)) return &format;
    }
  }
  return nullptr;
}

const FormatType& format_of(const OutputOptions& options) {
  if (options.format) return format_named(*options.format);
  const FormatType* format = format_by_extension(options.path);
  return format != nullptr ? *format : kFormats[0];
}

}  // namespace pairwave
