// The way from a format's bytes to their file.
#pragma once

#include <memory>

#include "core/output/output_file.hpp"
#include "core/output/text.hpp"
#include "core/system/thread_pool.hpp"

namespace pairwave {

/// Takes bytes in order, one call at a time.
class Sink {
 public:
  Sink() = default;
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  virtual ~Sink() = default;

  virtual void write_header(std::string_view header) { write(header); }
  virtual void write(std::string_view bytes) = 0;
  /// Until this is called, a compressed stream lacks its end, so that a reader sees that it is cut off.
  virtual void finish() = 0;
};

struct SinkOptions {
  bool bgzf = false;         ///< A file whose name ends in .gz is compressed in any case.
  bool header_last = false;  ///< The header is written after everything else, and still starts the file.
};

std::unique_ptr<Sink> make_file_sink(OutputFile& file, ThreadPool& pool, SinkOptions options = {});

/// Moves the text to the sink, once there is enough of it to be worth a call.
inline void write_when_full(Text& text, Sink& sink) {
  constexpr size_t kFull = size_t{1} << 17;
  if (text.size() < kFull) return;
  sink.write(text.view());
  text.clear();
}

}  // namespace pairwave
