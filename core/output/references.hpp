// SAM's @SQ lines.
#pragma once

#include <string>
#include <unordered_map>

#include "core/output/text.hpp"

namespace pairwave {

struct Reference {
  std::string_view name;
  size_t length = 0;
  uint64_t fingerprint = 0;

  /// Writes a line, among the records, from which the header is gathered at the end. It starts with '@'.
  void announce(Text& text) const { tabbed(text, '@', length, fingerprint, name) << '\n'; }
  static Reference announced_by(std::string_view line);
};

class References {
 public:
  /// A name may come again only with the same sequence. SAM has no empty references, so those get no line.
  void add(const Reference& reference, std::string_view origin);
  [[nodiscard]] std::string_view lines() const { return lines_.view(); }

 private:
  std::unordered_map<std::string, uint64_t> fingerprints_;
  Text lines_;
};

}  // namespace pairwave
