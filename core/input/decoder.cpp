#include "core/input/decoder.hpp"

#include <bzlib.h>
#include <lzma.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <new>

namespace pairwave {
namespace {

class Bzip2 final : public Decoder {
 public:
  Bzip2() { start(); }
  ~Bzip2() override { BZ2_bzDecompressEnd(&stream_); }

  [[nodiscard]] std::string_view format() const override { return "bzip2"; }

  State decode(std::span<char>& in, std::span<char>& out, bool /*last*/) override {
    stream_.next_in = in.data();
    stream_.avail_in = static_cast<unsigned>(in.size());
    stream_.next_out = out.data();
    stream_.avail_out = static_cast<unsigned>(out.size());
    const int status = BZ2_bzDecompress(&stream_);
    in = in.last(stream_.avail_in);
    out = out.last(stream_.avail_out);
    if (status == BZ_MEM_ERROR) return State::out_of_memory;
    if (status != BZ_STREAM_END) return status == BZ_OK ? State::inside : State::corrupt;
    BZ2_bzDecompressEnd(&stream_);
    start();
    return State::between_streams;
  }

 private:
  void start() {
    stream_ = {};
    if (BZ2_bzDecompressInit(&stream_, 0, 0) != BZ_OK) throw std::bad_alloc();
  }

  bz_stream stream_ = {};
};

class Xz final : public Decoder {
 public:
  Xz() {
    if (lzma_stream_decoder(&stream_, UINT64_MAX, LZMA_CONCATENATED) != LZMA_OK) throw std::bad_alloc();
  }
  ~Xz() override { lzma_end(&stream_); }

  [[nodiscard]] std::string_view format() const override { return "xz"; }

  State decode(std::span<char>& in, std::span<char>& out, bool last) override {
    stream_.next_in = reinterpret_cast<const uint8_t*>(in.data());
    stream_.avail_in = in.size();
    stream_.next_out = reinterpret_cast<uint8_t*>(out.data());
    stream_.avail_out = out.size();
    const lzma_ret status = lzma_code(&stream_, last ? LZMA_FINISH : LZMA_RUN);
    in = in.last(stream_.avail_in);
    out = out.last(stream_.avail_out);
    if (status == LZMA_MEM_ERROR) return State::out_of_memory;
    if (status == LZMA_STREAM_END) return State::between_streams;
    return status == LZMA_OK || status == LZMA_BUF_ERROR ? State::inside : State::corrupt;
  }

 private:
  lzma_stream stream_ = LZMA_STREAM_INIT;
};

class Zstd final : public Decoder {
 public:
  Zstd() : context_(ZSTD_createDCtx()) {
    if (context_ == nullptr) throw std::bad_alloc();
    // Collections of genomes are often packed with --long.
    ZSTD_DCtx_setParameter(context_, ZSTD_d_windowLogMax, ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
  }
  ~Zstd() override { ZSTD_freeDCtx(context_); }

  [[nodiscard]] std::string_view format() const override { return "zstd"; }

  State decode(std::span<char>& in, std::span<char>& out, bool /*last*/) override {
    ZSTD_inBuffer from = {in.data(), in.size(), 0};
    ZSTD_outBuffer to = {out.data(), out.size(), 0};
    const size_t status = ZSTD_decompressStream(context_, &to, &from);
    in = in.subspan(from.pos);
    out = out.subspan(to.pos);
    if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation) return State::out_of_memory;
    if (ZSTD_isError(status) != 0) return State::corrupt;
    return status == 0 ? State::between_streams : State::inside;
  }

 private:
  ZSTD_DCtx* context_;
};

}  // namespace

std::unique_ptr<Decoder> Decoder::recognise(std::string_view magic) {
  const bool skippable_frame = magic.size() >= 4 && (magic[0] & 0xf0) == 0x50 && magic.substr(1, 3) == "\x2a\x4d\x18";
  if (magic.starts_with("BZh") && magic.size() > 3 && magic[3] >= '1' && magic[3] <= '9')
    return std::make_unique<Bzip2>();
  if (magic.starts_with("\xfd\x37zXZ")) return std::make_unique<Xz>();
  if (magic.starts_with("\x28\xb5\x2f\xfd") || skippable_frame) return std::make_unique<Zstd>();
  return nullptr;
}

}  // namespace pairwave
