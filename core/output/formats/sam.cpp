// SAM text, which the BAM sink also takes.
#include <utility>

#include "core/fingerprint.hpp"
#include "core/output/formats/make.hpp"
#include "core/output/formats/standing.hpp"
#include "core/output/references.hpp"
#include "core/version.hpp"

namespace pairwave::formats {
namespace {

enum Flag : uint16_t { kUnmapped = 4, kReverse = 16, kSecondary = 256 };

bool visible(char c) { return c >= '!' && c <= '~'; }

[[noreturn]] void refuse_name(const Records& records, std::string_view name, std::string_view rule) {
  throw InputError(records.origin + ": SAM cannot hold the name " + quote(name) + ": " + std::string(rule) +
                   "; rename the record, or use -f paf");
}

std::string_view read_name(const QueryRows& query) {
  constexpr size_t kLongest = 254;
  const std::string_view name = query.name();
  if (name.size() > kLongest || name == "*" ||
      !std::ranges::all_of(name, [](char c) { return visible(c) && c != '@'; })) {
    refuse_name(*query.findings.queries, name, "a read's name is up to 254 ASCII characters, without '@'");
  }
  return name;
}

Reference reference_of(const Records& targets, uint32_t index) {
  const std::string_view name = targets.names[index];
  if (name[0] == '*' || name[0] == '=' || name.find_first_of("\\,\"'`()[]{}<>") != std::string_view::npos ||
      !std::ranges::all_of(name, visible)) {
    refuse_name(targets, name, "a reference's name is ASCII without \\ , quotes or brackets, and not led by * or =");
  }
  const auto length = static_cast<size_t>(targets.length(index));
  return {name, length,
          Fingerprint().add({reinterpret_cast<const char*>(targets.sequences.symbols(index)), length}).value()};
}

void write_read(const QueryRows& query, bool reverse, Text& text) {
  const Records& reads = *query.findings.queries;
  const uint8_t* symbols = reads.strand(reverse).symbols(query.query);
  const std::string_view qualities = reads.qualities[query.query];
  text << "\t*\t0\t0\t" << (query.length() == 0 ? "*" : "");
  for (int k = 0; k < query.length(); ++k) text << Alphabet::kDna[symbols[k]];
  text << '\t' << (qualities.empty() ? "*" : "");
  for (size_t k = 0; k < qualities.size(); ++k) text << qualities[reverse ? qualities.size() - 1 - k : k];
}

void write_unmapped(const QueryRows& query, int flags, Text& text) {
  tabbed(text, read_name(query), flags | kUnmapped, "*\t0\t0\t*");
  write_read(query, false, text);
  text << '\n';
}

/// Writes MD and NM as samtools calmd does: whatever the scoring said, a code equals only itself, and N nothing.
void write_differences(const Result& result, std::span<const Run> cigar, int target_start, Text& text) {
  constexpr auto kN = static_cast<uint8_t>(Alphabet::kDna.find('N'));
  const uint8_t* read = result.query_symbols() + result.alignment().query_start;
  const uint8_t* reference = result.target_symbols() + target_start;
  int64_t differences = 0;
  int equal = 0;
  text << "\tMD:Z:";
  for (const Run run : cigar) {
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
  text << equal << "\tNM:i:" << differences;
}

}  // namespace

class Sam final : public Format {
 public:
  explicit Sam(const FormatContext& context)
      : command_line_(printable(context.job.command_line)),
        streams_targets_(context.job.command == Command::pairs && !context.job.input.list) {
    if (context.scoring.alphabet.kind() != AlphabetKind::dna) throw UsageError("SAM and BAM hold DNA only; use -f paf");
  }

  [[nodiscard]] Assembly assembly() const override {
    return streams_targets_ ? Assembly::gather_references : Assembly::none;
  }

  void write_header(const Records* targets, Text& text) const override {
    text << "@HD\tVN:1.6\tSO:unsorted\tGO:query\n";
    References references;
    for (uint32_t k = 0; targets != nullptr && k < targets->size(); ++k) {
      references.add(reference_of(*targets, k), targets->origin);
    }
    text << references.lines() << "@PG\tID:pairwave\tPN:pairwave\tVN:" << version();
    text << (command_line_.empty() ? "" : "\tCL:") << command_line_ << '\n';
  }

  void write_rows(const QueryRows& query, Text& text) const override {
    announce_target(query, text);
    const Standing standing(query.rows);
    for (const Row& row : query.rows) {
      const Result result(query.findings, row);
      const int flags = standing.is_primary(row) ? 0 : kSecondary;
      if (result.alignment().pairs_letters()) {
        write_mapped(query, result, flags, standing.mapping_quality(row), text);
      } else {
        write_unmapped(query, flags, text);
      }
    }
  }

  void write_unmatched(const QueryRows& query, Text& text) const override {
    announce_target(query, text);
    write_unmapped(query, 0, text);
  }

 private:
  /// A streamed target has its query's index.
  void announce_target(const QueryRows& query, Text& text) const {
    if (streams_targets_) reference_of(*query.findings.targets, query.query).announce(text);
  }

  static void write_mapped(const QueryRows& query, const Result& result, int flags, int quality, Text& text) {
    const Alignment a = result.alignment();
    std::span<const Run> cigar = result.cigar();
    int start = a.target_start;
    if (cigar.front().op() == Op::deletion) {
      start += cigar.front().length();
      cigar = cigar.subspan(1);
    }
    if (cigar.back().op() == Op::deletion) cigar = cigar.first(cigar.size() - 1);

    tabbed(text, read_name(query), flags | (result.reverse() ? kReverse : 0), result.target(), start + 1, quality, "");
    if (a.query_start > 0) text << a.query_start << 'S';
    text << cigar;
    if (a.query_end < query.length()) text << query.length() - a.query_end << 'S';
    write_read(query, result.reverse(), text);
    text << "\tAS:i:" << result.score_rounded_down();
    write_differences(result, cigar, start, text);
    text << '\n';
  }

  std::string command_line_;
  bool streams_targets_;
};

template MakeFormat make<Sam>;

}  // namespace pairwave::formats
