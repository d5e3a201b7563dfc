#pragma once

#include <functional>
#include <memory>

#include "core/input/input_file.hpp"
#include "core/system/messages.hpp"
#include "pairwave/errors.hpp"

namespace pairwave {

/// An input's bytes, after decompression.
class ByteSource {
 public:
  /// Some bytes that the source has moved past.
  struct Claim {
    size_t size = 0;              ///< Zero at the end.
    std::function<void()> fetch;  ///< If it is set, the bytes arrive only when some thread calls it.
  };

  explicit ByteSource(std::string name) : name_(std::move(name)) {}
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  virtual ~ByteSource() = default;

  /// For messages.
  [[nodiscard]] const std::string& name() const { return name_; }

  /// Gives fewer bytes than `size` only at the end. A damaged or cut-off stream is an InputError.
  virtual size_t read(char* data, size_t size) = 0;
  /// Like read(), for up to `size` bytes, which must be at least 64 KiB. A plain file and BGZF leave the slow part for
  /// later, so that several threads can share it.
  virtual Claim claim(char* data, size_t size) { return {read(data, size)}; }

  /// The share of the file that has been read, unless it is a pipe.
  [[nodiscard]] virtual std::optional<double> progress() const { return std::nullopt; }
  /// A rough guess at the number of bytes in all.
  [[nodiscard]] virtual std::optional<double> expected_size() const { return std::nullopt; }
  /// Ends a wait for a pipe with Cancelled. Any thread may call this.
  virtual void interrupt() {}
  /// Closes the file until the next read. No claim may be waiting for its bytes.
  virtual void rest() {}
  /// From now on, BGZF without its end block gets a warning instead of an error.
  virtual void forgive_missing_end(const Warn& /*warn*/) {}

 private:
  std::string name_;
};

/// Reads a file from its start. Its first bytes tell whether it is gzip, BGZF, bzip2, xz or zstd.
std::unique_ptr<ByteSource> open_bytes(std::shared_ptr<InputFile> file);
/// The same for a file that is read only once. "-" is standard input.
std::unique_ptr<ByteSource> open_bytes(const std::string& path, const std::stop_token& stop = {});

/// Bytes that are already in memory, taken as they are.
std::unique_ptr<ByteSource> bytes_of(std::string name, std::string content);

}  // namespace pairwave
