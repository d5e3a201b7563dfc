// What the sources of plain and compressed files share.
#pragma once

#include <span>

#include "core/input/byte_source.hpp"
#include "kernels/support/buffer.hpp"

namespace pairwave {

class FileSource : public ByteSource {
 public:
  /// `expansion` is a guess at the bytes that come out for each one in the file.
  FileSource(std::shared_ptr<InputFile> file, double expansion)
      : ByteSource(file->name()), file_(std::move(file)), expansion_(expansion) {}

  [[nodiscard]] std::optional<double> progress() const final {
    if (file_->size().value_or(0) == 0) return std::nullopt;
    return static_cast<double>(file_->position()) / static_cast<double>(*file_->size());
  }
  [[nodiscard]] std::optional<double> expected_size() const final {
    if (!file_->size()) return std::nullopt;
    return static_cast<double>(*file_->size()) * expansion_;
  }
  void interrupt() final { file_->interrupt(); }
  void rest() final { file_->rest(); }

 protected:
  [[nodiscard]] InputFile& file() const { return *file_; }

 private:
  std::shared_ptr<InputFile> file_;
  double expansion_;
};

class CompressedSource : public FileSource {
 protected:
  explicit CompressedSource(std::shared_ptr<InputFile> file) : FileSource(std::move(file), kUsualCompression) {}

  /// The compressed bytes that have not been used yet: at least `count` of them, if the file has that many left.
  std::span<char>& unused(size_t count);

  [[noreturn]] void damaged(std::string_view format, std::string_view how) const {
    throw InputError(name() + ": the " + std::string(format) + " data is " + std::string(how) +
                     "; copy the file again");
  }

 private:
  static constexpr double kUsualCompression = 3.5;

  Buffer<char> buffer_ = Buffer<char>(size_t{1} << 17);
  std::span<char> unused_;
  bool ended_ = false;
};

/// Takes gzip and BGZF, in any mixture.
std::unique_ptr<ByteSource> make_gzip_source(std::shared_ptr<InputFile> file);

}  // namespace pairwave
