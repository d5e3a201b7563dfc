// A gzip file is a series of members. An ordinary member can only be inflated from its start to its end, which ISA-L
// does fastest. BGZF's members are small blocks that state their sizes, so libdeflate can take many of them at once.
#include <isa-l/igzip_lib.h>
#include <libdeflate.h>

#include <algorithm>
#include <cstring>

#include "core/input/file_source.hpp"

namespace pairwave {
namespace {

constexpr size_t kLargestBlock = size_t{1} << 16;
constexpr size_t kBlockHeader = 18;
constexpr size_t kTrailer = 8;

template <class Number>
Number number_at(std::span<const char> bytes, size_t offset) {
  Number number = 0;
  std::memcpy(&number, bytes.data() + offset, sizeof number);
  return number;
}

/// The size of the BGZF block that starts the bytes, or zero unless a whole one does.
size_t block_size(std::span<const char> bytes) {
  using namespace std::string_view_literals;
  const std::string_view start(bytes.data(), bytes.size());
  if (start.size() < kBlockHeader || !start.starts_with("\x1f\x8b\x08\x04") || start.substr(10, 6) != "\6\0BC\2\0"sv) {
    return 0;
  }
  const size_t size = number_at<uint16_t>(bytes, 16) + 1;
  const bool whole = size >= kBlockHeader + kTrailer && size <= bytes.size();
  return whole && number_at<uint32_t>(bytes, size - 4) <= kLargestBlock ? size : 0;
}

size_t inflated_size(std::span<const char> block) { return number_at<uint32_t>(block, block.size() - 4); }

class GzipSource final : public CompressedSource {
 public:
  explicit GzipSource(std::shared_ptr<InputFile> file) : CompressedSource(std::move(file)) {}

  size_t read(char* data, size_t size) override {
    std::span<char> out(data, size);
    while (!out.empty() && (inside_member_ || begin_member())) inflate(out);
    return size - out.size();
  }

  Claim claim(char* data, size_t size) override {
    std::string blocks;
    size_t total = 0;
    while (!inside_member_ && blocks.size() < size) {
      std::span<char>& in = unused(kLargestBlock);
      const std::span<char> block = in.first(block_size(in));
      if (block.empty() || total + inflated_size(block) > size) break;
      total += inflated_size(block);
      lacks_end_block_ = inflated_size(block) > 0;
      blocks.append(block.data(), block.size());
      in = in.subspan(block.size());
    }
    if (total > 0) return {total, [this, blocks = std::move(blocks), data] { inflate_blocks(blocks, data); }};
    inflate_blocks(blocks, data);
    return {read(data, size)};
  }

  void forgive_missing_end(const Warn& warn) override { warn_of_end_ = warn; }

 private:
  /// Returns false at the end of the file.
  bool begin_member() {
    skip_padding();
    // ISA-L wants all of a member's header at once.
    const std::span<char> in = unused(kLargestBlock);
    if (in.empty()) {
      if (only_bgzf_ && std::exchange(lacks_end_block_, false)) report_missing_end();
      return false;
    }
    constexpr char kReservedFlags = '\xe0';
    if (in.size() > 3 && (in[3] & kReservedFlags) != 0) corrupt();
    const size_t block = block_size(in);
    only_bgzf_ = only_bgzf_ && block > 0;
    lacks_end_block_ = block > 0 && inflated_size(in.first(block)) > 0;
    isal_inflate_init(&state_);
    state_.crc_flag = ISAL_GZIP;
    inside_member_ = true;
    return true;
  }

  void report_missing_end() const {
    if (!warn_of_end_) damaged("BGZF", "truncated: its end block is missing");
    warn_of_end_(name() + " lacks BGZF's end block; bcl2fastq writes none, but another program's file may be cut off");
  }

  /// Tape archives and some transfer tools fill a file up with zeros.
  void skip_padding() {
    for (std::span<char>* in = &unused(1); !in->empty() && in->front() == 0; in = &unused(1)) {
      *in = {std::ranges::find_if(*in, [](char c) { return c != 0; }), in->end()};
    }
  }

  void inflate(std::span<char>& out) {
    std::span<char>& in = unused(1);
    const bool last = in.empty();
    const size_t room = out.size();
    state_.next_in = reinterpret_cast<uint8_t*>(in.data());
    state_.avail_in = in.size();
    state_.next_out = reinterpret_cast<uint8_t*>(out.data());
    state_.avail_out = out.size();
    // After an error, ISA-L's counts may lie outside the buffers.
    if (isal_inflate(&state_) != ISAL_DECOMP_OK) corrupt();
    in = in.last(state_.avail_in);
    out = out.last(state_.avail_out);
    inside_member_ = state_.block_state != ISAL_BLOCK_FINISH;
    if (last && inside_member_ && out.size() == room) corrupt();
  }

  /// Any thread may call this.
  void inflate_blocks(std::span<const char> blocks, char* out) const {
    if (blocks.empty()) return;
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater) throw std::bad_alloc();
    while (!blocks.empty()) {
      const std::span<const char> block = blocks.first(block_size(blocks));
      const size_t size = inflated_size(block);
      if (libdeflate_gzip_decompress(inflater.get(), block.data(), block.size(), out, size, nullptr) != 0) corrupt();
      blocks = blocks.subspan(block.size());
      out += size;
    }
  }

  [[noreturn]] void corrupt() const { damaged("gzip", "truncated or corrupt"); }

  inflate_state state_;
  Warn warn_of_end_;
  bool inside_member_ = false;
  bool only_bgzf_ = true;
  bool lacks_end_block_ = false;  ///< BGZF ends with an empty block, so that a cut between two blocks shows.
};

}  // namespace

std::unique_ptr<ByteSource> make_gzip_source(std::shared_ptr<InputFile> file) {
  return std::make_unique<GzipSource>(std::move(file));
}

}  // namespace pairwave
