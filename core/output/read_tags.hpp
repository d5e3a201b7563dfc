// What a read from SAM or BAM keeps of its old record.
#pragma once

#include "core/output/text.hpp"

namespace pairwave {

/// Reads Records::tags of one read.
class ReadTags {
 public:
  explicit ReadTags(std::string_view stored);

  /// Which mate it is, and whether it failed quality control or is a duplicate.
  [[nodiscard]] int kept_flags() const;
  /// Writes the tags that do not describe the old alignment. `reverse` is the read's new strand.
  void write_as_sam(bool reverse, Text& text) const;

 private:
  int flags_ = 0;
  std::string_view tags_;  ///< Each has a tab before it.
};

}  // namespace pairwave
