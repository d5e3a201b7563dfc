#pragma once

#include <memory>

#include "core/output/format.hpp"
#include "core/output/output_file.hpp"

namespace pairwave {

/// Takes a format's text, in order: the header, then whole lines.
class Sink {
 public:
  Sink() = default;
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  virtual ~Sink() = default;

  virtual void write_header(std::string_view header) { write(header); }
  virtual void write(std::string_view lines) = 0;
  /// Until this is called, a compressed stream lacks its end, so that a reader sees that it is cut off.
  virtual void finish() = 0;
};

/// Writes bytes as they are, or as BGZF if the file's name ends in .gz.
std::unique_ptr<Sink> make_byte_sink(OutputFile& file, int threads);
/// Takes SAM text.
std::unique_ptr<Sink> make_bam_sink(OutputFile& file, int threads);
/// The whole way from a format's text to its file. `targets` names the file of the references in messages.
std::unique_ptr<Sink> make_sink(const FormatType& format, Assembly assembly, OutputFile& file, int threads,
                                const std::string& targets);

/// Calls use(line) for each line, without its end.
template <class Use>
void for_each_line(std::string_view lines, Use use) {
  while (!lines.empty()) {
    const size_t end = std::min(lines.find('\n'), lines.size());
    use(lines.substr(0, end));
    lines.remove_prefix(std::min(end + 1, lines.size()));
  }
}

}  // namespace pairwave
