// The file that --shard writes. docs/architecture.md gives its layout, which every later release must still read.
#pragma once

#include "core/fingerprint.hpp"
#include "core/input/byte_source.hpp"
#include "core/output/sink.hpp"
#include "core/report/summary.hpp"

namespace pairwave {

/// What is known before the first row.
struct PartHead {
  Shard shard;
  std::string format;
  Assembly assembly = Assembly::none;
  uint64_t job = 0;    ///< The fingerprint of the options that change results, and of the held input.
  std::string header;  ///< The format's.
};

struct PartTail {
  uint64_t input = 0;    ///< The fingerprint of all input.
  uint64_t queries = 0;  ///< In the whole job.
  Summary summary;
};

class PartWriter {
 public:
  PartWriter(std::unique_ptr<Sink> sink, const PartHead& head);

  /// The text of some queries, of which each ends at one of `ends`.
  void write(std::string_view text, std::span<const size_t> ends);
  void finish(const PartTail& tail);

 private:
  void write_frame(char kind, std::string_view payload);

  std::unique_ptr<Sink> sink_;
  Fingerprint checksum_;
};

class PartReader {
 public:
  explicit PartReader(std::unique_ptr<ByteSource> source);

  [[nodiscard]] const std::string& name() const { return source_->name(); }
  [[nodiscard]] const PartHead& head() const { return head_; }
  /// The next query's text, which lasts until the next call, or nothing once tail() is known.
  std::optional<std::string_view> next();
  [[nodiscard]] const PartTail& tail() const { return tail_; }

 private:
  char read_frame();
  void read_tail();
  void read_exactly(char* data, size_t size);
  [[noreturn]] void damaged() const;

  std::unique_ptr<ByteSource> source_;
  Fingerprint checksum_;
  PartHead head_;
  PartTail tail_;
  std::string payload_;
  std::string size_list_;
  std::string_view sizes_;
  std::string_view text_;
  bool ended_ = false;
};

}  // namespace pairwave
