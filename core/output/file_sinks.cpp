#include <fcntl.h>
#include <htslib/bgzf.h>
#include <htslib/hfile.h>
#include <htslib/kstring.h>
#include <htslib/sam.h>
#include <unistd.h>

#include <utility>

#include "core/output/sink.hpp"

namespace pairwave {
namespace {

class PlainSink final : public Sink {
 public:
  explicit PlainSink(OutputFile& file) : file_(file) {}

  void write(std::string_view lines) override {
    constexpr size_t kWorthACall = size_t{1} << 16;
    if (lines.size() < kWorthACall) pending_ << std::exchange(lines, {});
    if (pending_.size() + lines.size() >= kWorthACall) finish();
    file_.write(lines);
  }

  void finish() override {
    file_.write(pending_.view());
    pending_.clear();
  }

 private:
  OutputFile& file_;
  Text pending_;
};

class BgzfSink : public Sink {
 public:
  BgzfSink(OutputFile& file, int threads)
      : name_(file.name()), descriptor_(dup(file.descriptor())), stream_(bgzf_dopen(descriptor_, "w")) {
    constexpr int kBlocksPerThread = 64;
    hts_set_log_level(HTS_LOG_OFF);
    check(stream_ != nullptr);
    // Without its threads, htslib compresses on this one.
    if (threads > 1) bgzf_mt(stream_, threads, kBlocksPerThread);
  }

  ~BgzfSink() override {
    if (stream_ == nullptr) return;
    // Closing writes the end block, which must not reach the reader of a failed run.
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, descriptor_);
    close(nowhere);
    bgzf_close(stream_);
  }

  void write(std::string_view lines) override { check(bgzf_write(stream_, lines.data(), lines.size()) >= 0); }
  void finish() final {
    check(bgzf_flush(stream_) == 0);
    check(bgzf_close(std::exchange(stream_, nullptr)) == 0);
  }

 protected:
  [[nodiscard]] BGZF* stream() const { return stream_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  void check(bool succeeded) const {
    if (succeeded) return;
    // The write may have failed on one of htslib's threads, with that thread's errno.
    if (stream_ != nullptr && herrno(stream_->fp) != 0) errno = herrno(stream_->fp);
    throw_system_error(name_, "write");
  }

 private:
  std::string name_;
  int descriptor_;
  BGZF* stream_;
};

class BamSink final : public BgzfSink {
 public:
  using BgzfSink::BgzfSink;

  void write_header(std::string_view header) override {
    header_.reset(sam_hdr_parse(header.size(), std::string(header).c_str()));
    if (!header_) throw InputError(name() + ": BAM cannot hold this header; use -f sam");
    check(bam_hdr_write(stream(), header_.get()) == 0);
  }

  void write(std::string_view lines) override {
    for_each_line(lines, [&](std::string_view line) {
      line_ = line;
      kstring_t text = {line_.size(), line_.size() + 1, line_.data()};
      if (sam_parse1(&text, header_.get(), record_.get()) < 0) {
        throw InputError(name() + ": BAM cannot hold the row of " + quote(line.substr(0, line.find('\t'))) +
                         "; use -f paf");
      }
      check(bam_write1(stream(), record_.get()) >= 0);
    });
  }

 private:
  std::unique_ptr<sam_hdr_t, decltype(&sam_hdr_destroy)> header_{nullptr, sam_hdr_destroy};
  std::unique_ptr<bam1_t, decltype(&bam_destroy1)> record_{bam_init1(), bam_destroy1};
  std::string line_;
};

}  // namespace

std::unique_ptr<Sink> make_byte_sink(OutputFile& file, int threads) {
  if (file.name().ends_with(".gz")) return std::make_unique<BgzfSink>(file, threads);
  return std::make_unique<PlainSink>(file);
}

std::unique_ptr<Sink> make_bam_sink(OutputFile& file, int threads) { return std::make_unique<BamSink>(file, threads); }

}  // namespace pairwave
