#include <algorithm>
#include <array>

#include "core/input/decoder.hpp"
#include "core/input/file_source.hpp"

namespace pairwave {
namespace {

/// It does not map the file, because a mapped file that is truncated kills the process.
class PlainSource final : public FileSource {
 public:
  explicit PlainSource(std::shared_ptr<InputFile> file) : FileSource(std::move(file), 1) {}

  size_t read(char* data, size_t size) override { return file().read(data, size); }

  Claim claim(char* data, size_t size) override {
    const uint64_t position = file().position();
    const size_t count = file().skip(size);
    if (count == 0) return {read(data, size)};
    return {count, [this, position, data, count] { file().read_at(position, data, count); }};
  }
};

class DecodedSource final : public CompressedSource {
 public:
  DecodedSource(std::shared_ptr<InputFile> file, std::unique_ptr<Decoder> decoder)
      : CompressedSource(std::move(file)), decoder_(std::move(decoder)) {}

  size_t read(char* data, size_t size) override {
    std::span<char> out(data, size);
    while (!out.empty()) {
      std::span<char>& in = unused(1);
      const bool last = in.empty();
      if (last && state_ == Decoder::State::between_streams) break;
      const size_t room = out.size();
      state_ = decoder_->decode(in, out, last);
      if (state_ == Decoder::State::corrupt) damaged(decoder_->format(), "corrupt");
      if (state_ == Decoder::State::out_of_memory) {
        throw InputError(name() + ": there is too little memory to decompress it; give the job more, or use gzip");
      }
      if (last && state_ == Decoder::State::inside && out.size() == room) damaged(decoder_->format(), "truncated");
    }
    return size - out.size();
  }

 private:
  std::unique_ptr<Decoder> decoder_;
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

}  // namespace

std::span<char>& CompressedSource::unused(size_t count) {
  if (unused_.size() >= count || ended_) return unused_;
  const size_t kept = unused_.size();
  if (unused_.data() != buffer_.data()) std::ranges::copy(unused_, buffer_.data());
  unused_ = {buffer_.data(), kept + file().read(buffer_.data() + kept, buffer_.size() - kept)};
  ended_ = unused_.size() < buffer_.size();
  return unused_;
}

std::unique_ptr<ByteSource> open_bytes(std::shared_ptr<InputFile> file) {
  std::array<char, 8> start = {};
  file->rewind();
  const std::string_view magic(start.data(), file->read(start.data(), start.size()));
  file->rewind();
  if (magic.starts_with("\x1f\x8b") || magic == "\x1f") return make_gzip_source(std::move(file));
  if (auto decoder = Decoder::recognise(magic)) {
    return std::make_unique<DecodedSource>(std::move(file), std::move(decoder));
  }
  return std::make_unique<PlainSource>(std::move(file));
}

std::unique_ptr<ByteSource> open_bytes(const std::string& path, const std::stop_token& stop) {
  const auto file = std::make_shared<InputFile>(path, stop);
  std::unique_ptr<ByteSource> source = open_bytes(file);
  file->stop_keeping();
  return source;
}

std::unique_ptr<ByteSource> bytes_of(std::string name, std::string content) {
  return std::make_unique<MemorySource>(std::move(name), std::move(content));
}

}  // namespace pairwave
