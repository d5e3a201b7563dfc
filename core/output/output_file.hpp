#pragma once

#include <string>
#include <string_view>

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
  [[nodiscard]] int descriptor() const { return descriptor_; }
  /// Where there is most likely room for a temporary file of the output's size.
  [[nodiscard]] std::string scratch_folder() const;

  void write(std::string_view bytes) const;
  /// Some file systems report a full disk only here. So close every output of a run before committing any.
  void close();
  void commit();

  /// Removes the temporary files of all unfinished outputs. It is safe in a signal handler.
  static void remove_unfinished();

 private:
  void open_temporary();

  std::string name_;
  std::string destination_;
  int descriptor_ = -1;
  int slot_ = -1;  ///< Where the temporary file's path is kept, if there is one.
};

/// Writes everything, or throws an InputError that names the file.
void write_all(int descriptor, std::string_view bytes, const std::string& name);

}  // namespace pairwave
