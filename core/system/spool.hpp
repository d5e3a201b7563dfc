#pragma once

#include "core/system/descriptor.hpp"

namespace pairwave {

/// Bytes that are put aside to be read again. The first few stay in memory, and the rest go to a nameless file.
class Spool {
 public:
  /// The file is made in `folder` or, if that is empty, in the system's folder for temporary files.
  explicit Spool(std::string folder = "") : folder_(std::move(folder)) {}

  [[nodiscard]] uint64_t size() const { return size_; }
  void append(std::string_view bytes);
  /// Gives fewer bytes than `size` only at the end.
  size_t read_at(uint64_t offset, char* data, size_t size) const;

 private:
  std::string folder_;
  std::string start_;
  Descriptor rest_;
  uint64_t size_ = 0;
};

}  // namespace pairwave
