// The file that --shard writes. docs/architecture.md gives its layout, which every later release must still read.
#pragma once

#include "core/input/byte_source.hpp"
#include "core/output/last_steps.hpp"
#include "core/output/sink.hpp"
#include "core/report/summary.hpp"
#include "core/shards/job_record.hpp"
#include "core/system/fingerprint.hpp"
#include "pairwave/job.hpp"

namespace pairwave {

/// What is known before the first row.
struct PartHead {
  Shard shard;
  std::string format;
  LastStep last_step;
  uint64_t job = 0;      ///< A fingerprint of the options and of the held input.
  OptionValues options;  ///< Release 0.1 wrote none.
  std::string release;   ///< Releases before 0.3 wrote none.
};

struct PartTail {
  uint64_t input = 0;    ///< The fingerprint of all input.
  uint64_t queries = 0;  ///< In the whole job.
  Summary summary;
};

class PartWriter {
 public:
  PartWriter(std::unique_ptr<Sink> sink, const PartHead& head, std::string_view header);

  /// More text, in which a query ends at each of `ends`.
  void write(std::string_view text, std::span<const size_t> ends);
  void finish(const PartTail& tail);

 private:
  void write_frame(char kind, std::string_view payload);

  std::unique_ptr<Sink> sink_;
  Fingerprint checksum_;
  std::string unfinished_;  ///< A frame holds whole queries, so this is the start of the next one.
};

class PartReader {
 public:
  explicit PartReader(std::unique_ptr<ByteSource> source);

  [[nodiscard]] const std::string& name() const { return source_->name(); }
  [[nodiscard]] const PartHead& head() const { return head_; }
  /// The format's header, which is the same in all parts of a job. It can be large, so the reader does not keep it.
  std::string take_header() { return std::exchange(payload_, {}); }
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
