#include "core/output/format.hpp"

namespace pairwave {
namespace formats {

using enum FormatType::Trait;

constexpr auto kAll = std::to_array<FormatType>({
    {"tsv", {".tsv"}, make<class Tsv>, kColumns | kHeaderLine | kSites | kClusters},
    {"paf", {".paf"}, make<class Paf>, kNeedsMode | kSites},
    {"sam", {".sam"}, make<class Sam>, kNeedsMode | kReads},
    {"bam", {".bam"}, make<class Sam>, kNeedsMode | kReads | kBam},
    {"blast6", {".m8"}, make<class Blast6>, kNeedsMode},
    {"matrix", {}, make<class Matrix>, kHeaderLine | kSquare | kDiagonal},
    {"phylip", {".phy"}, make<class Phylip>, kSquare | kNeedsMode},
    {"pretty", {}, make<class Pretty>, kSites},
    {"fasta", {".fa", ".fasta"}, make<class Fasta>, kSites},
    {"msa", {}, make<class Msa>, kNeedsMode},
    {"bed", {".bed"}, make<class Bed>, kSites | kNeedsMode, Command::search},
    {"uc", {".uc"}, make<class Uc>, kClusters | kNoPairs, Command::cluster},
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

const FormatType* format_by_extension(std::string_view path) {
  if (path.ends_with(".gz")) path.remove_suffix(3);
  for (const FormatType& format : formats::kAll) {
    for (const std::string_view extension : format.extensions) {
      if (!extension.empty() && path.ends_with(extension)) return &format;
    }
  }
  return nullptr;
}

bool misleads(const FormatType* promised, const FormatType& held) {
  // Any table may be called .tsv, and a multiple alignment is FASTA.
  return promised != nullptr && promised != &held && promised->name != "tsv" &&
         !(promised->name == "fasta" && held.name == "msa");
}

const FormatType& format_of(const OutputOptions& options) {
  if (options.format) return format_named(*options.format);
  const FormatType* format = format_by_extension(options.path);
  return format != nullptr && !format->chosen_only_by ? *format : formats::kAll[0];
}

}  // namespace pairwave
