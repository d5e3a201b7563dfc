#pragma once

#include <tbb/concurrent_queue.h>

#include <array>
#include <thread>

#include "core/input/byte_source.hpp"
#include "core/input/utf16.hpp"
#include "core/sequences/source.hpp"
#include "core/system/thread_pool.hpp"

namespace pairwave {

/// A piece of an input, cut without regard to lines. Text is UTF-8, and each of its lines ends in a line feed.
struct Chunk {
  /// The whole records in the middle of a chunk, which one of the pool's threads has parsed ahead of time.
  struct Interior {
    std::string_view text;
    uint64_t lines = 0;
    std::shared_ptr<Records> records;  ///< Null if there are none.
  };
  /// A long stretch of nothing but letters and line ends, which one of the pool's threads has encoded ahead of time.
  struct Letters {
    std::string_view text;  ///< Empty if there is none.
    size_t first_line = 0;  ///< The letters before the first line end.
    Buffer<uint8_t> symbols;
  };

  Buffer<char> buffer;
  std::string_view bytes;
  Interior interior;
  std::array<Letters, 2> letters;  ///< In FASTA: before the first header, and after the last.
  std::optional<double> progress;
  // A CR LF may be cut in two, and then counts as one line end.
  bool started_with_line_feed = false;
  bool ended_with_return = false;
};

/// Cuts an input into chunks. It can read ahead on a thread of its own, and have the pool prepare the chunks.
class ChunkReader {
 public:
  /// Sets a chunk's interior and letters. Many threads call it at once.
  using ParseAhead = std::function<void(Chunk&)>;

  static constexpr size_t kSmallChunk = size_t{1} << 17;

  explicit ChunkReader(std::unique_ptr<ByteSource> source, size_t chunk_bytes = kSmallChunk);
  ChunkReader(const ChunkReader&) = delete;
  ChunkReader& operator=(const ChunkReader&) = delete;
  ~ChunkReader();

  [[nodiscard]] ByteSource& source() const { return *source_; }
  /// BAM is binary, so its bytes are left as they are.
  [[nodiscard]] bool holds_bam() const { return bam_; }

  /// From now on, keeps up to `chunks` chunks ready.
  void work_ahead(ThreadPool& pool, ParseAhead parse_ahead, size_t chunks);
  /// Changes that number.
  void set_lead(size_t chunks);

  /// The next chunk, which lasts until the next call, or null at the end. No chunk is empty.
  Chunk* next();
  /// As of the chunk that next() gave last.
  [[nodiscard]] std::optional<double> progress() const { return progress_; }

 private:
  /// A chunk and the work on it. Without a chunk it marks the end, and its future holds the error, if there was one.
  struct Pending {
    std::shared_ptr<Chunk> chunk;
    std::shared_future<void> prepared;
  };

  [[nodiscard]] std::shared_ptr<Chunk> or_new(std::shared_ptr<Chunk> chunk) const;
  /// Moves the source on by one chunk, and returns what fetches its bytes, if anything is still to do.
  std::function<void()> claim(Chunk& chunk);
  [[nodiscard]] Pending begin_chunk(const std::shared_ptr<Chunk>& chunk);
  void read_ahead();
  [[nodiscard]] Pending take_pending();

  std::unique_ptr<ByteSource> source_;
  size_t chunk_bytes_;
  std::unique_ptr<Utf16> utf16_;
  bool bam_ = false;
  ThreadPool* pool_ = nullptr;
  ParseAhead parse_ahead_;

  std::shared_ptr<Chunk> first_;
  std::shared_ptr<Chunk> current_;
  std::optional<double> progress_;
  bool after_return_ = false;
  bool ended_ = false;

  /// The thread waits for a spare chunk, which limits its lead. A null one is a permit to allocate one.
  tbb::concurrent_bounded_queue<std::shared_ptr<Chunk>> spare_;
  size_t permitted_ = 0;
  size_t lead_ = 0;
  tbb::concurrent_bounded_queue<Pending> ready_;
  std::atomic<bool> closing_ = false;
  std::jthread thread_;
};

}  // namespace pairwave
