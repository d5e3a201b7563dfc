#include "core/output/file_names.hpp"

#include <filesystem>

namespace pairwave {
namespace {

/// Other programs go by these, and pairwave writes no results in any of them.
constexpr auto kForeign = std::to_array<std::string_view>(
    {".2bit",  ".7z",   ".aln",    ".arrow", ".bb",      ".bcf",     ".biom", ".bw",   ".bz2",    ".clstr",
     ".cram",  ".docx", ".embl",   ".fastq", ".feather", ".fq",      ".gb",   ".gbff", ".gbk",    ".gtf",
     ".h5",    ".hdf5", ".html",   ".json",  ".jsonl",   ".lz4",     ".maf",  ".mtx",  ".newick", ".nex",
     ".nexus", ".npy",  ".npz",    ".nwk",   ".ods",     ".parquet", ".pdf",  ".pkl",  ".png",    ".psl",
     ".qza",   ".rds",  ".sqlite", ".sra",   ".stk",     ".sto",     ".tar",  ".tgz",  ".tree",   ".xls",
     ".xlsx",  ".xml",  ".xz",     ".yaml",  ".zip",     ".zst"});

std::string last_extension(std::string_view path) {
  // Each call from Python asks about the standard output, and taking a path apart costs as much as a short alignment.
  if (path.find('.') == std::string_view::npos) return {};
  std::string extension = std::filesystem::path(path).extension();
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return extension;
}

}  // namespace

bool names_gzip(std::string_view path) { return last_extension(path) == ".gz" || last_extension(path) == ".bgz"; }

std::string extension_of(std::string_view path) {
  return last_extension(names_gzip(path) ? path.substr(0, path.rfind('.')) : path);
}

const FormatType* format_by_extension(std::string_view path) {
  const std::string extension = extension_of(path);
  for (const FormatType& format : extension.empty() ? std::span<const FormatType>() : all_formats()) {
    if (extension.substr(1) == format.name || std::ranges::count(format.other_extensions, extension) > 0)
      return &format;
  }
  return nullptr;
}

bool promises_content(std::string_view path) {
  return format_by_extension(path) != nullptr || std::ranges::count(kForeign, extension_of(path)) > 0;
}

bool misleads(std::string_view path, const FormatType& held) {
  const FormatType* promised = format_by_extension(path);
  if (promised == nullptr) return promises_content(path);
  // Any text with tabs may be called .tsv, and a multiple alignment is FASTA.
  if (promised->name == "tsv") return held.name == "csv" || held.has(FormatType::kBam);
  return promised != &held && !(promised->name == "fasta" && held.name == "msa");
}

}  // namespace pairwave
