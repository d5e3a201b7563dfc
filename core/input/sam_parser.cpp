// The primary reads of SAM and BAM, turned back to the strand on which they were sequenced.
#include <htslib/bgzf.h>
#include <htslib/sam.h>

#include <charconv>

#include "core/input/text_parser.hpp"
#include "core/scoring/alphabet.hpp"

namespace pairwave {
namespace {

constexpr unsigned kNotPrimary = BAM_FSECONDARY | BAM_FSUPPLEMENTARY;
constexpr std::string_view kHardClipped = " is hard-clipped, so the file does not hold it as it was sequenced";

void reverse_complement(RawRecord& record) {
  static const Alphabet dna(AlphabetKind::dna);
  std::ranges::reverse(record.text);
  std::ranges::reverse(record.qualities);
  for (char& letter : record.text) {
    const uint8_t symbol = dna.codes()[static_cast<uint8_t>(letter)];
    if (symbol < Alphabet::kSpecial) letter = Alphabet::kDna[Alphabet::complement(symbol)];
  }
}

/// htslib's own reader would turn letters that are not bases into N, and needs @SQ lines that do not matter here.
class SamParser final : public TextParser {
 public:
  using TextParser::TextParser;

  bool next(RawRecord& record) override {
    for (std::string_view line; lines().next(line);) {
      if (line.starts_with('@') || trimmed(line).empty()) {
        finish_line(line, [](std::string_view /*piece*/) {});
        continue;
      }
      const unsigned flag = read_fields(record, line);
      if ((flag & kNotPrimary) != 0) continue;
      if (hard_clipped_) lines().fail("read " + quote(record.name) + std::string(kHardClipped));
      if (record.text == "*") record.text.clear();
      if (record.qualities == "*") record.qualities.clear();
      if (!record.qualities.empty() && !options().measure_only) check_qualities(record);
      if ((flag & BAM_FREVERSE) != 0) reverse_complement(record);
      return true;
    }
    return false;
  }

 private:
  enum Field : uint8_t { kName = 0, kFlag = 1, kCigar = 5, kSequence = 9, kQualities = 10 };

  /// Returns the flag.
  unsigned read_fields(RawRecord& record, std::string_view line) {
    const std::string_view name = line.substr(0, line.find('\t'));
    if (name.size() >= LineReader::kLongestWholeLine) lines().fail("the header is over the limit of 1 MiB");
    begin(record, name == "*" ? "" : name);
    size_t field = kName;
    std::string flag_text;
    hard_clipped_ = false;
    finish_line(line, [&](std::string_view piece) {
      for (; field <= kQualities; ++field) {
        const std::string_view text = piece.substr(0, piece.find('\t'));
        if (field == kFlag) flag_text += text.substr(0, 8);
        if (field == kCigar) hard_clipped_ = hard_clipped_ || text.find('H') != std::string_view::npos;
        if (field == kSequence) append(record, text);
        if (field == kQualities && !options().measure_only) record.qualities.append(trimmed(text));
        if (text.size() == piece.size()) break;
        piece.remove_prefix(text.size() + 1);
      }
    });
    if (field < kQualities) lines().fail("a SAM record needs 11 fields, split by tabs; the file may be cut off");
    uint16_t flag = 0;
    const char* end = flag_text.data() + flag_text.size();
    const auto [stop, error] = std::from_chars(flag_text.data(), end, flag);
    if (error != std::errc() || stop != end) lines().fail("the SAM flag " + quote(flag_text) + " is not valid");
    return flag;
  }

  void check_qualities(const RawRecord& record) const {
    const bool legible = std::ranges::all_of(record.qualities, [](char c) { return c >= '!' && c <= '~'; });
    if (legible && record.qualities.size() == record.text.size()) return;
    lines().fail("the qualities of read " + quote(record.name) + " do not fit its bases");
  }

  bool hard_clipped_ = false;
};

class BamParser final : public Parser {
 public:
  BamParser(std::unique_ptr<ByteSource> source, ParserOptions options)
      : source_(std::move(source)), options_(std::move(options)) {
    sam_hdr_t* header = bam_hdr_read(source_->bam());
    if (header == nullptr || !read_) throw InputError(source_->name() + ": the BAM header is truncated or corrupt");
    sam_hdr_destroy(header);
  }

  bool next(RawRecord& record) override {
    do {
      ++number_;
      const int status = bam_read1(source_->bam(), read_.get());
      if (status < -1) fail("the BAM data is truncated or corrupt");
      // Reading past the end makes the source check its end block.
      if (char past_end = 0; status == -1) return source_->read(&past_end, 1) > 0;
    } while ((read_->core.flag & kNotPrimary) != 0);
    unpack(record);
    if ((read_->core.flag & BAM_FREVERSE) != 0) reverse_complement(record);
    return true;
  }

  [[nodiscard]] const ByteSource& source() const override { return *source_; }

 private:
  void unpack(RawRecord& record) const {
    constexpr uint8_t kNoQuality = 0xff;
    const bam1_t* read = read_.get();
    const int length = read->core.l_qseq;
    const std::string_view name = bam_get_qname(read);
    record.clear();
    record.name = name == "*" ? "" : name.substr(0, name.find_first_of(" \t\v\f\r\n"));
    if (length > options_.max_residues) fail(too_long(name, options_));
    for (uint32_t k = 0; k < read->core.n_cigar; ++k) {
      if (bam_cigar_op(bam_get_cigar(read)[k]) == BAM_CHARD_CLIP)
        fail("read " + quote(name) + std::string(kHardClipped));
    }
    for (int k = 0; k < length; ++k) record.text += seq_nt16_str[bam_seqi(bam_get_seq(read), k)];
    const uint8_t* qualities = bam_get_qual(read);
    for (int k = 0; k < length && qualities[0] != kNoQuality; ++k) {
      record.qualities += static_cast<char>(std::min<int>('!' + qualities[k], '~'));
    }
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(source_->name() + ": record " + std::to_string(number_) + ": " + cause);
  }

  std::unique_ptr<ByteSource> source_;
  ParserOptions options_;
  std::unique_ptr<bam1_t, decltype(&bam_destroy1)> read_{bam_init1(), bam_destroy1};
  uint64_t number_ = 0;
};

}  // namespace

std::unique_ptr<Parser> make_sam_parser(std::unique_ptr<LineReader> lines, const ParserOptions& options) {
  return std::make_unique<SamParser>(std::move(lines), options);
}

std::unique_ptr<Parser> make_bam_parser(std::unique_ptr<ByteSource> source, const ParserOptions& options) {
  return std::make_unique<BamParser>(std::move(source), options);
}

}  // namespace pairwave
