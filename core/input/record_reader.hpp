#pragma once

#include "core/input/encoder.hpp"

namespace pairwave {

/// A file, opened for its format's parser.
struct ParsedFile {
  ParsedFile(std::unique_ptr<ByteSource> source, ParserOptions given, size_t chunk_bytes = ChunkReader::kSmallChunk)
      : options(std::move(given)), chunks(std::move(source), chunk_bytes) {
    // Illumina's bcl2fastq never writes one. A cut shows anyway, unless it falls exactly between two records.
    if (&format == &kFastq) chunks.source().forgive_missing_end(options.warn);
  }

  ParserOptions options;
  ChunkReader chunks;
  LineReader lines{chunks};
  const FileFormat& format = recognise_format(lines, options);
  std::unique_ptr<Parser> parser = format.make_parser(lines, options);
};

/// Parses and encodes a file on all of the pool's threads.
///
/// Each chunk's interior is parsed ahead of time, on a guess at where its records start. One parser goes through the
/// whole file in order. When it arrives at the start of an interior, the guess was right, and it takes those records
/// and moves on to the interior's end. Everything else it parses itself: the record that lies across two chunks, a
/// chunk with a wrong guess, and a chunk with a fault. So records and messages are the same as with a single thread.
/// The letters of a long FASTA record are encoded ahead of time too, and that parser only copies them.
class RecordReader {
 public:
  RecordReader(std::unique_ptr<ByteSource> source, const ParserOptions& parsing, Alphabet& alphabet,
               Encoder::Options options, ThreadPool& pool, size_t memory);

  /// The next records, or null at the end.
  std::shared_ptr<Records> next();
  [[nodiscard]] std::optional<double> progress() const { return file_.chunks.progress(); }

  /// Reads much further ahead than usual, or stops that.
  void hurry(bool ahead) { file_.chunks.set_lead(ahead ? longest_lead_ : usual_lead_); }

 private:
  /// Fresh memory takes longer to map than to fill. Large blocks are kept only while the records are long.
  struct Spares {
    tbb::concurrent_queue<std::unique_ptr<Records>> small;
    tbb::concurrent_queue<std::unique_ptr<Records>> large;

    void drop_large() {
      for (std::unique_ptr<Records> records; large.try_pop(records);) records.reset();
    }
  };

  void parse_ahead(Chunk& chunk, const FileFormat& format);
  [[nodiscard]] std::shared_ptr<Records> spare_records(bool large);

  std::string origin_;
  Alphabet& alphabet_;
  Encoder::Options options_;
  Encoder::Options options_ahead_;
  std::atomic<bool> warned_of_gaps_ = false;
  bool after_interior_ = false;
  bool after_large_ = false;
  size_t chunk_bytes_;
  size_t longest_lead_;
  size_t usual_lead_;
  /// Blocks come back here when their last user drops them, which may be after the reader is gone.
  std::shared_ptr<Spares> spares_ = std::make_shared<Spares>();
  ParsedFile file_;  ///< It is last, because its threads use the other members.
};

}  // namespace pairwave
