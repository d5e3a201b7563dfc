// The targets of a SAM or BAM file, which SAM calls references.
#pragma once

#include <memory_resource>
#include <string>
#include <unordered_map>

#include "core/output/text.hpp"

namespace pairwave {

struct Reference {
  std::string_view name;
  size_t length = 0;
  uint64_t fingerprint = 0;
  bool circular = false;

  /// A shard does not see all streamed targets. So it writes a line for each, among its records, from which `merge`
  /// gathers the header. The line starts with '@'.
  void announce(Text& text) const { tabbed(text, circular ? "@circular" : "@", length, fingerprint, name) << '\n'; }
  static Reference announced_by(std::string_view line);
  /// Nothing unless it is an @SQ line.
  static std::optional<Reference> declared_by(std::string_view header_line);
};

class References {
 public:
  static constexpr int32_t kNone = -1;

  explicit References(bool full_names_may_help = false) : full_names_may_help_(full_names_may_help) {}

  /// Returns the reference's number in BAM. A name may come again only with the same sequence. SAM has no empty
  /// references, so those get no line, and their number is kNone.
  int32_t add(const Reference& reference, std::string_view origin);
  [[nodiscard]] int32_t number_of(std::string_view name) const;

  /// The header, with the @SQ lines after its first line.
  [[nodiscard]] std::string inserted_into(std::string_view header) const;

 private:
  struct Known {
    uint64_t fingerprint;
    int32_t number;
  };

  bool full_names_may_help_;
  // Each of millions of pairs may bring a target of its own.
  std::pmr::monotonic_buffer_resource memory_;
  std::pmr::unordered_map<std::string_view, Known> known_{&memory_};
  int32_t count_ = 0;
  Text lines_;
};

}  // namespace pairwave
