#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/errors.hpp"

struct BGZF;

namespace pairwave {

/// An input's bytes, after decompression.
class ByteSource {
 public:
  explicit ByteSource(std::string name) : name_(std::move(name)) {}
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  virtual ~ByteSource() = default;

  /// For messages.
  [[nodiscard]] const std::string& name() const { return name_; }

  /// Gives fewer bytes than `size` only at the end. A damaged or cut-off stream is an InputError.
  virtual size_t read(char* data, size_t size) = 0;

  /// The share of the file that has been read, unless it is a pipe.
  [[nodiscard]] virtual std::optional<double> progress() const { return std::nullopt; }
  /// A rough guess at the number of bytes in all.
  [[nodiscard]] virtual std::optional<double> expected_size() const { return std::nullopt; }
  /// The stream for htslib to read, if the content is BAM.
  [[nodiscard]] virtual BGZF* bam() const { return nullptr; }

 private:
  std::string name_;
};

/// Opens a file, or standard input for "-". Its first bytes tell whether it is gzip, BGZF, bzip2, xz or zstd.
std::unique_ptr<ByteSource> open_bytes(const std::string& path);

/// Bytes that are already in memory, taken as they are.
std::unique_ptr<ByteSource> bytes_of(std::string name, std::string content);

}  // namespace pairwave
