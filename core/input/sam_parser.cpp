// htslib's own reader would turn letters that are not bases into N, and needs @SQ lines that do not matter here.
#include "core/input/sam_parser.hpp"

#include <algorithm>
#include <charconv>

namespace pairwave {
namespace {

class SamParser final : public Parser {
 public:
  SamParser(LineReader& lines, const ParserOptions& options) : lines_(lines), keeps_tags_(options.tags) {}

  [[nodiscard]] std::optional<std::string> sam_header() const override { return header_; }

  bool seek() override {
    for (std::string_view line; lines_.next(line);) {
      if (line.starts_with('@') || trimmed(line).empty()) {
        if (!lines_.unfinished()) note_header_line(line, header_);
        lines_.finish_line(line, [](std::string_view /*piece*/) {});
      } else if ((flag_of(line) & kNotPrimary) != 0) {
        for_each_field(line, [](size_t /*field*/, std::string_view /*piece*/) {});
      } else {
        lines_.put_back();
        return true;
      }
    }
    return false;
  }

  void read(RecordSink& sink) override {
    std::string_view line;
    lines_.next(line);
    const unsigned flag = flag_of(line);
    const std::string_view first_field = line.substr(0, line.find('\t'));
    name_ = first_field == "*" ? "" : name_in(first_field, lines_);
    sink.begin({.name = name_, .line = lines_.number(), .kind = RecordSink::Kind::read});

    tags_ = keeps_tags_ ? std::to_string(flag) : "";
    size_t tagged_field = kQualities;
    bool clipped = false;
    size_t bases = 0;
    Qualities qualities;
    for_each_field(line, [&](size_t field, std::string_view piece) {
      if (field == kCigar) clipped = clipped || piece.find('H') != std::string_view::npos;
      if (field == kSequence && (bases > 0 || piece != "*")) bases += add_bases(piece, sink);
      if (field == kQualities) qualities.add(trimmed(piece), bases, sink);
      if (field <= kQualities || !keeps_tags_) return;
      if (std::exchange(tagged_field, field) != field) begin_tag(piece);
      tags_.append(piece);
    });
    if (keeps_tags_) sink.add_tags(tags_);
    if (clipped) lines_.fail(hard_clipped(name_));
    if (!qualities.fit(bases)) lines_.fail("the qualities of read " + quote(name_) + " do not fit its bases");
    sink.end((flag & BAM_FREVERSE) != 0);
  }

 private:
  enum Field : uint8_t { kCigar = 5, kSequence = 9, kQualities = 10 };

  /// A '*' is a quality like any other, unless it is the only one. So a first one is held back until another follows.
  struct Qualities {
    void add(std::string_view piece, size_t bases, RecordSink& sink) {
      if (piece.empty()) return;
      const bool held_back = std::exchange(only_star, count == 0 && piece == "*");
      count += piece.size();
      legible = legible && illegible_quality(piece).empty();
      if (only_star || !legible || count > bases) return;
      if (held_back) sink.add_qualities("*");
      sink.add_qualities(piece);
    }
    [[nodiscard]] bool fit(size_t bases) const { return only_star || count == 0 || (legible && count == bases); }

    size_t count = 0;
    bool only_star = false;
    bool legible = true;
  };

  void begin_tag(std::string_view piece) {
    constexpr size_t kNameAndType = 5;
    const bool typed = piece.size() >= kNameAndType && piece[2] == ':' && piece[4] == ':';
    // The rest of a short piece is in the next one.
    if (!typed && !piece.empty() && !(lines_.unfinished() && piece.size() < kNameAndType)) {
      lines_.fail("read " + quote(name_) + " has " + quote(piece) + " where a tag such as RG:Z:lane should be");
    }
    tags_ += '\t';
  }

  [[nodiscard]] unsigned flag_of(std::string_view line) const {
    const size_t tab = std::min(line.find('\t'), line.size());
    if (tab >= LineReader::kLongestWholeLine) lines_.fail("the header is over the limit of 1 MiB");
    const size_t end = line.find('\t', tab + 1);
    if (end == std::string_view::npos) too_few_fields();
    const std::string_view text = line.substr(tab + 1, end - tab - 1);
    uint16_t flag = 0;
    const auto [stop, error] = std::from_chars(text.begin(), text.end(), flag);
    if (error == std::errc() && stop == text.end()) return flag;
    if (std::ranges::count(line, '\t') < kQualities && !lines_.unfinished()) too_few_fields();
    lines_.fail("the SAM flag " + quote(text) + " is not valid");
  }

  /// Calls use(field, piece) for each piece of each field.
  template <class Use>
  void for_each_field(std::string_view line, Use use) {
    size_t field = 0;
    lines_.finish_line(line, [&](std::string_view piece) {
      for (;; ++field) {
        const std::string_view text = piece.substr(0, piece.find('\t'));
        use(field, text);
        if (text.size() == piece.size()) break;
        piece.remove_prefix(text.size() + 1);
      }
    });
    if (field < kQualities) too_few_fields();
  }

  [[noreturn]] void too_few_fields() const {
    lines_.fail("a SAM record needs 11 fields, split by tabs; the file may be cut off");
  }

  LineReader& lines_;
  bool keeps_tags_;
  std::string name_;
  std::string tags_;
  std::string header_;
};

}  // namespace

const FileFormat kSam = {
    make_parser<SamParser>,
    // The parser stops only before primary reads, so an interior must start with one.
    [](std::string_view lines) {
      const size_t tab = lines.find('\t');
      unsigned flag = kNotPrimary;
      if (tab != std::string_view::npos) std::from_chars(lines.begin() + tab + 1, lines.end(), flag);
      return !lines.starts_with('@') && (flag & kNotPrimary) == 0;
    },
};

}  // namespace pairwave
