// Recognises a file's format by its first line.
#include "core/input/parser.hpp"

#include <algorithm>
#include <array>

#include "core/input/rows.hpp"

namespace pairwave {
namespace {

struct Signature {
  std::string_view start;
  std::string_view format;
};

using namespace std::string_view_literals;

/// Their first line may look like anything.
constexpr auto kBinaryFormats = std::to_array<Signature>({
    {"PK\3\4", "a Word, Excel or ZIP file"},
    {"\xd0\xcf\x11\xe0", "a Word or Excel file"},
    {"ABIF", "an ABI trace (.ab1)"},
    {"\x43\x27\x41\x1a", "a 2bit file (twoBitToFa converts it)"},
    {"\x1a\x41\x27\x43", "a 2bit file (twoBitToFa converts it)"},
    {".sff", "an SFF file of 454 or Ion Torrent reads"},
    {"\t\0\0\0\x0eSnapGene"sv, "a SnapGene file (export it as FASTA)"},
    {"NCBI.sra", "an SRA archive"},
    {"\x89HDF", "a FAST5 or HDF5 file"},
    {"\x1f\x8b", "a file that was compressed twice"},
});

constexpr auto kTextFormats = std::to_array<Signature>({
    {"LOCUS ", "a GenBank file"},
    {"ID   ", "an EMBL or UniProt flat file"},
    {"CLUSTAL", "a Clustal alignment"},
    {"MUSCLE", "a Clustal alignment"},
    {"# STOCKHOLM", "a Stockholm alignment"},
    {"#NEXUS", "a NEXUS file"},
    {"#nexus", "a NEXUS file"},
    {"#mega", "a MEGA file"},
    {"#MEGA", "a MEGA file"},
    {"!!", "a GCG or MSF file"},
    {"##gff-version", "a GFF file"},
    {"##fileformat=VCF", "a VCF file"},
    {"{\\rtf", "an RTF document"},
    {"%PDF", "a PDF document"},
    {"<", "an HTML or XML page, perhaps from a failed download"},
    {"pairwave part", "a part file, which is for pairwave merge"},
});

[[noreturn]] void refuse_format(std::string_view format, const LineReader& lines) {
  lines.fail("this is " + std::string(format) +
             "; pairwave reads FASTA, FASTQ, SAM, BAM, and tables saved as CSV or TSV");
}

/// PIR looks like FASTA, but a line of description comes before the sequence. ">P1;size=3" is a FASTA header.
bool is_pir_header(std::string_view line) {
  constexpr std::array<std::string_view, 6> kTypes = {">P1;", ">F1;", ">DL;", ">DC;", ">RL;", ">RC;"};
  return std::ranges::find(kTypes, line.substr(0, 4)) != kTypes.end() && line.find('=') == std::string_view::npos;
}

void refuse_any_of(std::span<const Signature> formats, std::string_view line, const LineReader& lines) {
  for (const auto& [start, format] : formats) {
    if (line.starts_with(start)) refuse_format(format, lines);
  }
}

void refuse_binary_formats(std::string_view line, const LineReader& lines) {
  constexpr size_t kTarMagicAt = 257;
  const bool tar =
      line.size() > kTarMagicAt && line.substr(kTarMagicAt).starts_with("ustar") && line[kTarMagicAt - 1] == 0;
  if (tar) refuse_format("a tar archive", lines);
  // Its version follows as a small number, which tells it from a peptide.
  const bool cram = line.size() > 4 && line.starts_with("CRAM") && line[4] > 0 && line[4] < '\t';
  if (cram) refuse_format("a CRAM file (samtools fastq converts it)", lines);
  refuse_any_of(kBinaryFormats, line, lines);
}

bool is_sam_header(std::string_view line) {
  constexpr std::array<std::string_view, 4> kTagged = {"@HD\t", "@SQ\t", "@RG\t", "@PG\t"};
  return line.starts_with("@CO\t") ||
         (line.size() > 6 && line[6] == ':' && std::ranges::find(kTagged, line.substr(0, 4)) != kTagged.end());
}

bool is_sam_record(std::string_view line, bool unfinished) {
  const size_t tab = line.find('\t');
  const bool has_flag =
      tab != std::string_view::npos && tab + 1 < line.size() && line[tab + 1] >= '0' && line[tab + 1] <= '9';
  return has_flag && std::ranges::count(line, '\t') >= (unfinished ? 5 : 10);
}

bool is_table_header(std::string_view line, std::string_view column) { return separator_of_header(line, column) != 0; }

bool has_table_header(std::string_view text, std::string_view column) {
  for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    if (is_table_header(text.substr(0, end), column)) return true;
    text.remove_prefix(end + 1);
  }
  return false;
}

/// `first` is the line that has just been read. A title may come before a table's header.
const FileFormat& lines_or_table(std::string_view first, LineReader& lines, const ParserOptions& options) {
  const std::optional<std::string>& column = options.sequence_column;
  if (column && column_number(*column)) {
    lines.put_back();
    return kTable;
  }
  if (options.lines && !(column && has_table_header(lines.ahead(), *column))) {
    lines.put_back();
    return kLines;
  }
  if (!column) {
    lines.fail("text before the first header: " + quote(first) +
               "; a record starts with a '>' or '@' line, and other text needs `--lines` or `--sequence-column NAME`");
  }
  const std::string shown = quote(first);
  for (std::string_view line; lines.next_whole(line, "row");) {
    if (!is_table_header(line, *column)) continue;
    lines.put_back();
    return kTable;
  }
  throw InputError(lines.name() + ": no line has a field " + quote(*column) +
                   " between tabs, commas or semicolons; the first is " + shown);
}

}  // namespace

void Comments::skip(std::string_view line, LineReader& lines) {
  constexpr auto kCellErrors = std::to_array<std::string_view>({"#N/A", "#VALUE!", "#REF!", "#NAME?"});
  if (options_.lines && std::ranges::find(kCellErrors, trimmed(line)) != kCellErrors.end()) {
    // A parser that works ahead does not know the line's number.
    options_.warn(lines.name() + ": each line that reads " + quote(trimmed(line)) +
                  " is skipped as a comment, and is no record");
  } else if (std::exchange(warns_of_tokens_, false)) {
    options_.warn(lines.name() + ": line " + std::to_string(lines.number()) +
                  " starts with '#' or ';', so its tokens are skipped as a comment: " + quote(line));
  }
  lines.finish_line(line, [](std::string_view /*piece*/) {});
}

void RecordSink::add_text(std::string_view text) {
  // The next line feed is remembered, or each line that ends in a carriage return would search all the rest for one.
  for (size_t start = 0, feed = text.find('\n'); start < text.size();) {
    if (feed < start) feed = text.find('\n', start);
    const std::string_view rest = text.substr(start, feed - start);
    const std::string_view line = rest.substr(0, rest.find('\r'));
    add_sequence(line);
    end_line();
    start += line.size() + 1;
  }
}

const FileFormat& recognise_format(LineReader& lines, const ParserOptions& options) {
  if (lines.chunks().holds_bam()) return kBam;
  Comments comments(options);
  for (std::string_view line; lines.next(line);) {
    refuse_binary_formats(line, lines);
    const std::string_view content = trimmed(line);
    const bool table = options.sequence_column && !column_number(*options.sequence_column) &&
                       is_table_header(line, *options.sequence_column);
    const bool sam =
        is_sam_header(line) || (!table && !content.starts_with('@') && is_sam_record(line, lines.unfinished()));
    if (content.starts_with('>')) {
      if (is_pir_header(content)) refuse_format("a PIR file", lines);
      lines.put_back();
      break;
    }
    if (sam || content.starts_with('@')) {
      lines.put_back();
      return sam ? kSam : kFastq;
    }
    if (table) {
      lines.put_back();
      return kTable;
    }
    refuse_any_of(kTextFormats, content, lines);
    if (!content.empty() && !is_comment(content)) return lines_or_table(content, lines, options);
    lines.require_whole(line, "comment");
    // Before the first header of FASTA no line is data, but without headers any could be.
    if (options.lines && !content.empty()) comments.skip(line, lines);
  }
  return kFasta;
}

std::string_view find_interior(std::string_view chunk, const FileFormat& format) {
  // These are the line feeds before the two lines. The chunk's own first line may be the end of a longer one.
  size_t first = chunk.find('\n');
  while (first != std::string_view::npos && !format.starts_record(chunk.substr(first + 1))) {
    first = chunk.find('\n', first + 1);
  }
  if (first == std::string_view::npos) return {};
  size_t last = chunk.rfind('\n');
  while (last > first && !format.starts_record(chunk.substr(last + 1))) last = chunk.rfind('\n', last - 1);
  return chunk.substr(first + 1, last - first);
}

}  // namespace pairwave
