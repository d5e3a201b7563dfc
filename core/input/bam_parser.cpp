// htslib reads BAM only from a stream that it inflates itself. Here the pool has inflated the chunks already.
#include <algorithm>

#include "core/input/sam_parser.hpp"

namespace pairwave {
namespace {

/// The fields at the start of every record, as they lie in the file.
struct FixedFields {
  int32_t reference;
  int32_t position;
  uint8_t name_bytes;
  uint8_t mapping_quality;
  uint16_t bin;
  uint16_t cigar_runs;
  uint16_t flag;
  uint32_t length;
  int32_t mate_reference;
  int32_t mate_position;
  int32_t template_length;
};

class BamParser final : public Parser {
 public:
  BamParser(LineReader& lines, const ParserOptions& options) : chunks_(lines.chunks()), keeps_tags_(options.tags) {
    take(std::string_view("BAM\1").size());
    std::string_view header = take(number());
    for (header = header.substr(0, header.find('\0')); !header.empty();) {
      const std::string_view line = header.substr(0, header.find('\n'));
      note_header_line(line, header_);
      header.remove_prefix(std::min(line.size() + 1, header.size()));
    }
    for (uint32_t references = number(); references > 0; --references) take(size_t{number()} + sizeof(uint32_t));
  }

  ~BamParser() override { ks_free(&tags_); }

  [[nodiscard]] std::optional<std::string> sam_header() const override { return header_; }

  bool seek() override {
    while (!waiting_ && fill()) {
      ++number_;
      record_ = take(number());
      if (record_.size() < sizeof fields_) damaged();
      std::memcpy(&fields_, record_.data(), sizeof fields_);
      record_.remove_prefix(sizeof fields_);
      waiting_ = (fields_.flag & kNotPrimary) == 0;
    }
    return waiting_;
  }

  void read(RecordSink& sink) override {
    constexpr char kNoQuality = '\xff';
    waiting_ = false;
    const size_t length = fields_.length;
    std::string_view name = field(fields_.name_bytes);
    name = name.substr(0, name.find_first_of(std::string_view(" \t\v\f\r\n\0", 7)));
    const std::string_view cigar = field(fields_.cigar_runs * sizeof(uint32_t));
    const std::string_view bases = field((length + 1) / 2);
    const std::string_view qualities = field(length);
    if (is_hard_clipped(cigar) || is_hard_clipped(long_cigar(cigar))) fail(hard_clipped(name));

    sink.begin({.name = name == "*" ? "" : name, .kind = RecordSink::Kind::read});
    text_.resize(length);
    for (size_t k = 0; k < length; ++k) text_[k] = seq_nt16_str[bam_seqi(bases.data(), k)];
    sink.add_sequence(text_);
    if (!qualities.starts_with(kNoQuality)) {
      std::ranges::transform(qualities, text_.begin(), [](uint8_t q) { return std::min<int>('!' + q, '~'); });
      sink.add_qualities(text_);
    }
    if (keeps_tags_) sink.add_tags(tags_as_text());
    sink.end((fields_.flag & BAM_FREVERSE) != 0);
  }

 private:
  /// The tags are what is left of the record. Each has two letters, a type and a value.
  std::string_view tags_as_text() {
    constexpr ptrdiff_t kSmallestTag = 4;
    ks_clear(&tags_);
    if (kputw(fields_.flag, &tags_) < 0) throw std::bad_alloc();
    const auto* tag = reinterpret_cast<const uint8_t*>(record_.data());
    for (const uint8_t* end = tag + record_.size(); tag != end;) {
      if (end - tag < kSmallestTag || kputc('\t', &tags_) < 0) damaged();
      const size_t start = tags_.l;
      tag = sam_format_aux1(tag, tag[2], tag + 3, end, &tags_);
      if (tag == nullptr) damaged();
      if (std::string_view(tags_.s + start, tags_.l - start).find_first_of("\t\r\n") != std::string_view::npos) {
        fail("a tag holds a tab or a line break, which SAM forbids");
      }
    }
    return {tags_.s, tags_.l};
  }

  static bool is_hard_clipped(std::string_view cigar) {
    for (size_t at = 0; at < cigar.size(); at += sizeof(uint32_t)) {
      if (bam_cigar_op(cigar[at]) == BAM_CHARD_CLIP) return true;
    }
    return false;
  }

  /// A CIGAR of over 65,535 runs is in the tag CG, and the field holds only a soft clip and a skip.
  [[nodiscard]] std::string_view long_cigar(std::string_view cigar) const {
    constexpr size_t kTypesAndCount = 6;
    if (cigar.size() != 2 * sizeof(uint32_t) || bam_cigar_op(cigar[sizeof(uint32_t)]) != BAM_CREF_SKIP) return {};
    bam1_t tags = {};
    tags.data = reinterpret_cast<uint8_t*>(const_cast<char*>(record_.data()));
    tags.l_data = static_cast<int>(record_.size());
    const uint8_t* tag = bam_aux_get(&tags, "CG");
    if (tag == nullptr || tag[0] != 'B' || tag[1] != 'I') return {};
    return {reinterpret_cast<const char*>(tag) + kTypesAndCount, bam_auxB_len(tag) * sizeof(uint32_t)};
  }

  /// Takes a field off the front of the record.
  std::string_view field(size_t size) {
    if (size > record_.size()) damaged();
    return std::exchange(record_, record_.substr(size)).substr(0, size);
  }

  /// Returns false at the end of the file.
  bool fill() {
    if (!rest_.empty()) return true;
    const Chunk* chunk = chunks_.next();
    if (chunk != nullptr) rest_ = chunk->bytes;
    return chunk != nullptr;
  }

  /// The next bytes of the file, which last until the next call. Memory is taken only for bytes that are really there.
  std::string_view take(size_t size) {
    if (size <= rest_.size()) return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    for (joined_.clear(); joined_.size() < size;) {
      if (!fill()) damaged();
      joined_.append(take(std::min(size - joined_.size(), rest_.size())));
    }
    return joined_;
  }

  uint32_t number() {
    uint32_t value = 0;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    if (value > INT32_MAX) damaged();
    return value;
  }

  [[noreturn]] void damaged() const {
    if (number_ > 0) fail("the BAM data is truncated or corrupt");
    throw InputError(chunks_.source().name() + ": the BAM header is truncated or corrupt");
  }
  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(chunks_.source().name() + ": record " + std::to_string(number_) + ": " + cause);
  }

  ChunkReader& chunks_;
  bool keeps_tags_;
  std::string header_;
  kstring_t tags_ = KS_INITIALIZE;
  std::string_view rest_;  ///< Of the current chunk.
  std::string joined_;
  std::string text_;
  FixedFields fields_ = {};
  std::string_view record_;  ///< What has not been taken of the current record.
  bool waiting_ = false;     ///< seek() has found a record that has not been read.
  uint64_t number_ = 0;
};

}  // namespace

const FileFormat kBam = {make_parser<BamParser>, nullptr};

}  // namespace pairwave
