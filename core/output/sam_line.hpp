#pragma once

#include <charconv>

#include "core/output/text.hpp"

namespace pairwave {

/// A line of SAM that pairwave wrote, split into the fields that a last step changes.
struct SamLine {
  explicit SamLine(std::string_view line) : rest(line) {
    name = take();
    flags = take_number();
    reference = take();
    position = take_number();
    mapping_quality = take();
    cigar = take();
    mate_reference = take();
    mate_position = take_number();
    template_length = take_number();
  }

  /// Without the line's end.
  Text& write(Text& text) const {
    return tabbed(text, name, flags, reference, position, mapping_quality, cigar, mate_reference, mate_position,
                  template_length, rest);
  }

  std::string_view name;
  int64_t flags;
  std::string_view reference;
  int64_t position;
  std::string_view mapping_quality;
  std::string_view cigar;
  std::string_view mate_reference;
  int64_t mate_position;
  int64_t template_length;
  std::string_view rest;  ///< The sequence, the qualities and the tags.

 private:
  std::string_view take() {
    const std::string_view field = rest.substr(0, rest.find('\t'));
    rest.remove_prefix(std::min(field.size() + 1, rest.size()));
    return field;
  }

  int32_t take_number() {
    const std::string_view field = take();
    int32_t number = 0;
    std::from_chars(field.begin(), field.end(), number);
    return number;
  }
};

}  // namespace pairwave
