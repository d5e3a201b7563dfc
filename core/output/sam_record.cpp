#include "core/output/sam_record.hpp"

#include <htslib/sam.h>

#include "core/output/bam.hpp"
#include "core/output/read_tags.hpp"

namespace pairwave {
namespace {

/// Where a read lies on its reference. SAM has no deletion at either end: a leading one moves into the position.
struct Placement {
  explicit Placement(const Result& result) : cigar(result.cigar()) {
    const Alignment alignment = result.alignment();
    position = alignment.target_start;
    clipped_before = alignment.query_start;
    clipped_after = result.query_length() - alignment.query_end;
    if (cigar.front().op() == Op::deletion) {
      position += cigar.front().length();
      cigar = cigar.subspan(1);
    }
    if (cigar.back().op() == Op::deletion) cigar = cigar.first(cigar.size() - 1);
    start = position;
    position %= result.target_length();
  }

  std::span<const Run> cigar;
  int position;
  int start;  ///< The same in the copies of a circle.
  int clipped_before;
  int clipped_after;
};

/// The read along the reference's forward strand.
struct Read {
  explicit Read(const SamRecord& record)
      : reverse((record.flags & SamRecord::kReverse) != 0),
        symbols(record.query.results.queries->read_as({reverse}).symbols(record.query.index()), record.query.length()),
        qualities(record.query.results.queries->qualities[record.query.index()]),
        tags(record.query.results.queries->tags.or_empty(record.query.index())) {}

  /// Writes each quality, less `offset`.
  void write_qualities(char offset, Text& text) const {
    const auto shift = [offset](char quality) { return static_cast<char>(quality - offset); };
    char* out = text.extend(qualities.size());
    if (reverse) {
      std::transform(qualities.rbegin(), qualities.rend(), out, shift);
    } else {
      std::ranges::transform(qualities, out, shift);
    }
  }

  bool reverse;
  std::span<const uint8_t> symbols;
  std::string_view qualities;
  ReadTags tags;
};

/// Writes the value of MD and returns that of NM, as samtools calmd computes them: whatever the scoring said, a code
/// equals only itself, and N nothing.
int64_t write_md(const Result& result, const Placement& placement, Text& text) {
  constexpr auto kN = static_cast<uint8_t>(Alphabet::kDna.find('N'));
  const uint8_t* read = result.query_symbols() + placement.clipped_before;
  const uint8_t* reference = result.target_symbols() + placement.start;
  int64_t differences = 0;
  int equal = 0;
  for (const Run run : placement.cigar) {
    differences += run.gap() ? run.length() : 0;
    if (run.op() == Op::insertion) {
      read += run.length();
    } else if (run.op() == Op::deletion) {
      text << std::exchange(equal, 0) << '^';
      for (int k = 0; k < run.length(); ++k) text << Alphabet::kDna[*reference++];
    } else {
      for (int k = 0; k < run.length(); ++k, ++read, ++reference, ++equal) {
        if (*read == *reference && *read != kN) continue;
        text << std::exchange(equal, -1) << Alphabet::kDna[*reference];
        ++differences;
      }
    }
  }
  text << equal;
  return differences;
}

std::vector<uint32_t> bam_cigar(const Placement& placement, std::string_view name) {
  constexpr std::array<uint32_t, 4> kOps = {BAM_CEQUAL, BAM_CDIFF, BAM_CINS, BAM_CDEL};
  std::vector<uint32_t> cigar;
  cigar.reserve(placement.cigar.size() + 2);
  const auto add = [&](uint32_t length, uint32_t op) {
    if (length > UINT32_MAX >> BAM_CIGAR_SHIFT) {
      throw InputError("BAM cannot hold the row of " + quote(name) + ", whose CIGAR has too long a run; use `-f paf`");
    }
    if (length > 0) cigar.push_back(length << BAM_CIGAR_SHIFT | op);
  };
  add(placement.clipped_before, BAM_CSOFT_CLIP);
  for (const Run run : placement.cigar) add(run.length(), kOps[static_cast<size_t>(run.op())]);
  add(placement.clipped_after, BAM_CSOFT_CLIP);
  return cigar;
}

}  // namespace

void write_as_sam(const SamRecord& record, Text& text) {
  const Read read(record);
  const int flags = record.flags | read.tags.kept_flags();
  const Result* result = record.result;
  const std::optional<Placement> placement = result != nullptr ? std::make_optional<Placement>(*result) : std::nullopt;
  tabbed(text, record.query.name(), flags, "");
  if (placement) {
    tabbed(text, result->target(), placement->position + 1, record.mapping_quality, "");
    if (placement->clipped_before > 0) text << placement->clipped_before << 'S';
    text << placement->cigar;
    if (placement->clipped_after > 0) text << placement->clipped_after << 'S';
  } else {
    text << "*\t0\t0\t*";
  }
  text << "\t*\t0\t0\t" << (read.symbols.empty() ? "*" : "");
  std::ranges::transform(read.symbols, text.extend(read.symbols.size()), [](uint8_t s) { return Alphabet::kDna[s]; });
  read.write_qualities(0, text << '\t' << (read.qualities.empty() ? "*" : ""));
  if (placement) {
    text << "\tAS:i:" << result->score_rounded_down() << "\tMD:Z:";
    const int64_t differences = write_md(*result, *placement, text);
    text << "\tNM:i:" << differences;
  }
  read.tags.write_as_sam(read.reverse, text);
  text << '\n';
}

void write_as_bam(const SamRecord& record, Text& bytes) {
  const Read read(record);
  const Result* result = record.result;
  const std::optional<Placement> placement = result != nullptr ? std::make_optional<Placement>(*result) : std::nullopt;
  const std::vector<uint32_t> cigar = placement ? bam_cigar(*placement, record.query.name()) : std::vector<uint32_t>();
  BamRecord bam({record.query.name(), record.flags, record.reference, placement ? placement->position : -1,
                 record.mapping_quality, record.query.length(), cigar},
                bytes);

  // BAM's four bits for a letter are the set of bases that it stands for.
  const size_t length = read.symbols.size();
  char* packed = bytes.extend(divide_up<size_t>(length, 2));
  for (size_t k = 0; k < length; k += 2) {
    const unsigned second = k + 1 < length ? Alphabet::bases(read.symbols[k + 1]) : 0;
    packed[k / 2] = static_cast<char>(Alphabet::bases(read.symbols[k]) << 4 | second);
  }
  // In SAM a lone '*' means that there are no qualities, and BAM must say the same.
  if (read.qualities.empty() || read.qualities == "*") {
    std::fill_n(bytes.extend(length), length, '\xff');
  } else {
    read.write_qualities('!', bytes);
  }
  if (placement) {
    bam.add_tag("AS", result->score_rounded_down());
    const int64_t differences = write_md(*result, *placement, bytes << "MDZ");
    bytes << '\0';
    bam.add_tag("NM", differences);
  }
  bam.finish();
}

}  // namespace pairwave
