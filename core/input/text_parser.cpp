#include "core/input/text_parser.hpp"

namespace pairwave {

void TextParser::begin(RawRecord& record, std::string_view header) {
  header = trimmed(header);
  const auto* end = std::ranges::find_if(header, [](char c) { return is_blank(c) || c == '\0'; });
  if (end != header.end() && *end == '\0') lines_->fail("the header holds a NUL byte; the file may be damaged");
  record.clear();
  record.name.append(header.data(), end - header.begin());
  record.line = lines_->number();
  measured_ = 0;
  residues_ = 0;
  in_token_ = false;
}

void TextParser::measure(RawRecord& record) {
  if (options_.on_large) std::exchange(options_.on_large, nullptr)();
  const std::string_view fresh = std::string_view(record.text).substr(measured_);
  if (options_.tokens) {
    for (const char c : fresh) residues_ += !std::exchange(in_token_, !is_blank(c)) && !is_blank(c) ? 1 : 0;
  } else {
    residues_ += std::ranges::count_if(fresh, [](char c) { return c >= '?'; });
  }
  if (residues_ > options_.max_residues) lines_->fail(too_long(record.name, options_));
  if (options_.measure_only) record.text.clear();
  measured_ = record.text.size();
}

std::string too_long(std::string_view name, const ParserOptions& options) {
  return "record " + quote(name) + " is over the limit of " + std::to_string(options.max_residues) + " residues";
}

}  // namespace pairwave
