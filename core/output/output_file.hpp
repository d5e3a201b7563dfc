#pragma once

#include <span>

#include "core/system/descriptor.hpp"

namespace pairwave {

/// A file that appears under its name whole, or not at all. Standard output, FIFOs and devices are written in place.
class OutputFile {
 public:
  /// "-" is standard output.
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  /// Removes what was not committed.
  ~OutputFile();

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] int descriptor() const { return descriptor_.number(); }
  /// Where there is most likely room for a temporary file of the output's size.
  [[nodiscard]] std::string scratch_folder() const;

  void write(std::string_view bytes);
  /// Waits until the bytes are on the disk, which is where some failures first show. So close every output of a run
  /// before committing any.
  void close();
  /// Gives closed files their names, in order. A signal that comes meanwhile waits until all have theirs.
  static void commit(std::span<OutputFile* const> files);

  /// Removes the temporary files of all unfinished outputs. It is safe in a signal handler, and the process must end
  /// after it.
  static void remove_unfinished();

 private:
  void open_temporary();

  std::string name_;
  std::string destination_;
  std::string temporary_;  ///< Empty if the file is written in place, or has been committed.
  Descriptor descriptor_;
  int slot_ = -1;  ///< Where a signal handler finds the temporary file's path.
  size_t unsent_bytes_ = 0;
};

}  // namespace pairwave
