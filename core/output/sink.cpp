#include "core/output/sink.hpp"

#include <htslib/bgzf.h>

#include <deque>

#include "core/output/file_names.hpp"
#include "core/system/spool.hpp"

namespace pairwave {
namespace {

class PlainSink final : public Sink {
 public:
  /// It collects small pieces until they have `batch_bytes`.
  PlainSink(OutputFile& file, size_t batch_bytes) : file_(file), batch_bytes_(batch_bytes) {}

  void write(std::string_view bytes) override {
    if (bytes.size() < batch_bytes_) pending_ << std::exchange(bytes, {});
    if (pending_.size() + bytes.size() >= batch_bytes_) finish();
    file_.write(bytes);
  }

  void finish() override {
    file_.write(pending_.view());
    pending_.clear();
  }

 private:
  OutputFile& file_;
  size_t batch_bytes_;
  Text pending_;
};

/// Puts everything aside until the header has come.
class HeaderLastSink final : public Sink {
 public:
  HeaderLastSink(std::unique_ptr<Sink> next, const std::string& folder) : next_(std::move(next)), body_(folder) {}

  void write_header(std::string_view header) override {
    next_->write_header(header);
    Buffer<char> piece(size_t{1} << 20);
    for (uint64_t offset = 0; offset < body_->size(); offset += piece.size()) {
      next_->write({piece.data(), body_->read_at(offset, piece.data(), piece.size())});
    }
    body_.reset();
  }
  void write(std::string_view bytes) override { body_ ? body_->append(bytes) : next_->write(bytes); }
  void finish() override { next_->finish(); }

 private:
  std::unique_ptr<Sink> next_;
  std::optional<Spool> body_;
};

/// Compresses a few blocks in each of the pool's tasks, and passes them on in order.
class BgzfSink final : public Sink {
 public:
  BgzfSink(std::unique_ptr<Sink> next, ThreadPool& pool) : next_(std::move(next)), pool_(pool) {}

  void write_header(std::string_view header) override {
    flush();
    header_.emplace();
    write(header);
    flush();
    next_->write_header(*std::exchange(header_, std::nullopt));
  }

  void write(std::string_view bytes) override {
    while (!bytes.empty()) {
      const std::string_view part = bytes.substr(0, kBytesPerTask - pending_.size());
      pending_.append(part);
      bytes.remove_prefix(part.size());
      if (pending_.size() == kBytesPerTask) begin_task();
    }
  }

  void finish() override {
    flush();
    std::string end_block;
    add_block("", end_block);
    next_->write(end_block);
    next_->finish();
  }

 private:
  static constexpr size_t kBytesPerTask = size_t{2} * BGZF_BLOCK_SIZE;

  /// A task shares its bytes, so it may outlive the sink of a failed run.
  struct Task {
    std::shared_ptr<std::string> bytes;
    std::shared_future<void> compressed;
  };

  static void add_block(std::string_view bytes, std::string& blocks) {
    constexpr int kDefaultLevel = -1;
    size_t size = BGZF_MAX_BLOCK_SIZE;
    const size_t start = blocks.size();
    blocks.resize(start + size);
    if (bgzf_compress(blocks.data() + start, &size, bytes.data(), bytes.size(), kDefaultLevel) != 0) {
      throw std::bad_alloc();
    }
    blocks.resize(start + size);
  }

  void begin_task() {
    const auto bytes = std::make_shared<std::string>(std::exchange(pending_, {}));
    pending_.reserve(kBytesPerTask);
    tasks_.push_back({bytes, pool_.offer([bytes] {
                        const std::string plain = std::exchange(*bytes, {});
                        for (size_t at = 0; at < plain.size(); at += BGZF_BLOCK_SIZE) {
                          add_block(std::string_view(plain).substr(at, BGZF_BLOCK_SIZE), *bytes);
                        }
                      })});
    if (std::ssize(tasks_) > 4 * (pool_.size() - 1)) end_task();
  }

  void end_task() {
    const Task task = std::move(tasks_.front());
    tasks_.pop_front();
    task.compressed.get();
    if (header_) {
      header_->append(*task.bytes);
    } else {
      next_->write(*task.bytes);
    }
  }

  void flush() {
    if (!pending_.empty()) begin_task();
    while (!tasks_.empty()) end_task();
  }

  std::unique_ptr<Sink> next_;
  ThreadPool& pool_;
  std::string pending_;
  std::deque<Task> tasks_;
  std::optional<std::string> header_;  ///< Collects the header's blocks while it is being compressed.
};

}  // namespace

std::unique_ptr<Sink> make_file_sink(OutputFile& file, ThreadPool& pool, SinkOptions options) {
  constexpr size_t kWorthACall = size_t{1} << 16;
  const bool bgzf = options.bgzf || names_gzip(file.name());
  // The start of BGZF goes out at once, so that the reader of a failed run sees a cut-off file, and not an empty one.
  std::unique_ptr<Sink> sink = std::make_unique<PlainSink>(file, bgzf ? 0 : kWorthACall);
  if (options.header_last) sink = std::make_unique<HeaderLastSink>(std::move(sink), file.scratch_folder());
  if (bgzf) sink = std::make_unique<BgzfSink>(std::move(sink), pool);
  return sink;
}

}  // namespace pairwave
