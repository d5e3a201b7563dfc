#include "core/input/byte_source.hpp"

#include <fcntl.h>
#include <htslib/bgzf.h>
#include <htslib/hfile.h>
#include <htslib/hts.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <vector>

#include "core/input/decoder.hpp"

namespace pairwave {
namespace {

using File = std::unique_ptr<hFILE, decltype(&hclose_abruptly)>;
constexpr double kUsualCompression = 3.5;

class FileSource : public ByteSource {
 public:
  struct Opened {
    std::string name;
    File file;
    off_t size;  ///< Zero for a pipe.
  };

  explicit FileSource(Opened opened, double expansion = 1)
      : ByteSource(std::move(opened.name)), owner_(std::move(opened.file)), size_(opened.size), expansion_(expansion) {}

  size_t read(char* data, size_t size) override {
    const ssize_t count = hread(file_, data, size);
    if (count < 0) throw_system_error(name(), "read");
    return count;
  }

  [[nodiscard]] std::optional<double> progress() const override {
    if (size_ == 0) return std::nullopt;
    return static_cast<double>(htell(file_)) / static_cast<double>(size_);
  }
  [[nodiscard]] std::optional<double> expected_size() const override {
    if (size_ == 0) return std::nullopt;
    return static_cast<double>(size_) * expansion_;
  }

 protected:
  File& owner() { return owner_; }

  [[noreturn]] void damaged(std::string_view format, std::string_view how) const {
    throw InputError(name() + ": the " + std::string(format) + " data is " + std::string(how) +
                     "; copy the file again");
  }

 private:
  File owner_;
  hFILE* file_ = owner_.get();
  off_t size_;
  double expansion_;
};

class GzipSource final : public FileSource {
 public:
  GzipSource(Opened opened, bool is_bam)
      : FileSource(std::move(opened), kUsualCompression), stream_(bgzf_hopen(owner().get(), "r")), is_bam_(is_bam) {
    if (stream_ == nullptr) damaged("gzip", "corrupt");
    std::ignore = owner().release();
  }
  ~GzipSource() override { bgzf_close(stream_); }

  size_t read(char* data, size_t size) override {
    // htslib takes a file that is shorter than a gzip header for plain text.
    if (stream_->is_compressed == 0 && !is_bam_) damaged("gzip", "truncated");
    const ssize_t count = bgzf_read(stream_, data, size);
    if (count < 0 || stream_->errcode != 0) damaged("gzip", "truncated or corrupt");
    const bool blocked = stream_->is_compressed != 0 && stream_->is_gzip == 0;
    if (static_cast<size_t>(count) < size && blocked && stream_->last_block_eof == 0) {
      damaged("BGZF", "truncated: its end block is missing");
    }
    return count;
  }

  [[nodiscard]] BGZF* bam() const override { return is_bam_ ? stream_ : nullptr; }

 private:
  BGZF* stream_;
  bool is_bam_;
};

class DecodedSource final : public FileSource {
 public:
  DecodedSource(Opened opened, std::unique_ptr<Decoder> decoder)
      : FileSource(std::move(opened), kUsualCompression), decoder_(std::move(decoder)) {}

  size_t read(char* data, size_t size) override {
    std::span<char> out(data, size);
    while (!out.empty()) {
      if (in_.empty() && !last_) {
        in_ = {buffer_.data(), FileSource::read(buffer_.data(), buffer_.size())};
        last_ = in_.empty();
      }
      if (last_ && state_ == Decoder::State::between_streams) break;
      const size_t room = out.size();
      state_ = decoder_->decode(in_, out, last_);
      if (state_ == Decoder::State::corrupt) damaged(decoder_->format(), "corrupt");
      if (state_ == Decoder::State::out_of_memory) {
        throw InputError(name() + ": there is too little memory to decompress it; give the job more, or use gzip");
      }
      if (last_ && state_ == Decoder::State::inside && out.size() == room) damaged(decoder_->format(), "truncated");
    }
    return size - out.size();
  }

 private:
  std::unique_ptr<Decoder> decoder_;
  std::vector<char> buffer_ = std::vector<char>(size_t{1} << 16);
  std::span<char> in_;
  bool last_ = false;
  Decoder::State state_ = Decoder::State::inside;
};

class MemorySource final : public ByteSource {
 public:
  MemorySource(std::string name, std::string content) : ByteSource(std::move(name)), content_(std::move(content)) {}

  size_t read(char* data, size_t size) override {
    const size_t count = content_.copy(data, size, position_);
    position_ += count;
    return count;
  }

 private:
  std::string content_;
  size_t position_ = 0;
};

/// The descriptor is opened here, because htslib would take some names for URLs.
FileSource::Opened open_file(const std::string& path) {
  const std::string name = path == "-" ? "standard input" : path;
  const int descriptor = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw_system_error(name, "open");
  File file(hdopen(descriptor, "r"), hclose_abruptly);
  struct stat status = {};
  if (!file || fstat(descriptor, &status) != 0) throw_system_error(name, "open");
  return {name, std::move(file), S_ISREG(status.st_mode) ? status.st_size : 0};
}

}  // namespace

std::unique_ptr<ByteSource> open_bytes(const std::string& path) {
  hts_set_log_level(HTS_LOG_OFF);
  FileSource::Opened opened = open_file(path);
  std::array<char, 8> start = {};
  const ssize_t count = hpeek(opened.file.get(), start.data(), start.size());
  if (count < 0) throw_system_error(opened.name, "read");
  const std::string_view magic(start.data(), count);

  if (magic.starts_with("\x1f\x8b") || magic == "\x1f" || magic.starts_with("BAM\1")) {
    htsFormat format = {};
    const bool is_bam = hts_detect_format(opened.file.get(), &format) == 0 && format.format == bam;
    return std::make_unique<GzipSource>(std::move(opened), is_bam);
  }
  if (auto decoder = Decoder::recognise(magic))
    return std::make_unique<DecodedSource>(std::move(opened), std::move(decoder));
  return std::make_unique<FileSource>(std::move(opened));
}

std::unique_ptr<ByteSource> bytes_of(std::string name, std::string content) {
  return std::make_unique<MemorySource>(std::move(name), std::move(content));
}

}  // namespace pairwave
