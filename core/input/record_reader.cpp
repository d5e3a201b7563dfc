#include "core/input/record_reader.hpp"

#include <algorithm>

#include "kernels/cpu/encode.hpp"

namespace pairwave {
namespace {

/// A chunk and its records should stay in one core's cache.
constexpr size_t kLargeChunk = size_t{1} << 19;
constexpr size_t kChunksInBudget = 512;
/// A chunk takes about twice its size once it is parsed, and a job has up to two inputs.
constexpr size_t kShareOfBudget = 16;
constexpr size_t kChunksPerThread = 2;
constexpr size_t kChunksOfLargeBlock = 4;

/// Sets the letters to the text, if that is long, and holds nothing else.
void encode_ahead(const Alphabet& alphabet, std::string_view text, Chunk::Letters& letters) {
  constexpr size_t kWorthwhile = 4096;
  if (text.size() < kWorthwhile) return;
  letters.symbols.resize(text.size());
  size_t count = 0;
  for (size_t start = 0; start < text.size();) {
    const std::string_view line = text.substr(start, text.find('\n', start) - start);
    if (!cpu::encode_letters(alphabet.codes(), line, &letters.symbols[count])) return;
    if (start == 0) letters.first_line = line.size();
    count += line.size();
    start += line.size() + 1;
  }
  letters.symbols.resize(count);
  letters.text = text;
}

/// A chromosome spans hundreds of chunks, and has no interior in any of them.
void encode_ends_ahead(const Alphabet& alphabet, Chunk& chunk) {
  const std::string_view text = chunk.bytes;
  const size_t first_header = text.find('>');
  encode_ahead(alphabet, text.substr(0, first_header), chunk.letters[0]);
  const size_t after_headers = first_header == std::string_view::npos ? first_header : text.find('\n', text.rfind('>'));
  if (after_headers != std::string_view::npos) encode_ahead(alphabet, text.substr(after_headers + 1), chunk.letters[1]);
}

}  // namespace

RecordReader::RecordReader(std::unique_ptr<ByteSource> source, const ParserOptions& parsing, Alphabet& alphabet,
                           Encoder::Options options, ThreadPool& pool, size_t memory)
    : origin_(source->name()),
      alphabet_(alphabet),
      options_(std::move(options)),
      options_ahead_(options_),
      chunk_bytes_(pool.size() == 1 ? ChunkReader::kSmallChunk
                                    : std::clamp(memory / kChunksInBudget, ChunkReader::kSmallChunk, kLargeChunk)),
      longest_lead_(std::max<size_t>(2, memory / kShareOfBudget / chunk_bytes_)),
      usual_lead_(std::min(longest_lead_, kChunksPerThread * pool.size())),
      file_(std::move(source), parsing, chunk_bytes_) {
  options_.warn_of_gaps = [this, warn = options_.warn_of_gaps](const std::string& message) {
    if (!warned_of_gaps_.exchange(true)) warn(message);
  };
  // The warning names a line, whose number only the parser in order knows.
  options_ahead_.warn_of_gaps = [this](const std::string& message) {
    if (!warned_of_gaps_) throw InputError(message);
  };
  // Tokens are numbered in the order in which they come.
  const bool splits = pool.size() > 1 && file_.format.starts_record != nullptr && !alphabet.tokens();
  const auto parse = [this, &format = file_.format](Chunk& chunk) { parse_ahead(chunk, format); };
  file_.chunks.work_ahead(pool, splits ? parse : ChunkReader::ParseAhead(), usual_lead_);
}

std::shared_ptr<Records> RecordReader::spare_records(bool large) {
  std::unique_ptr<Records> records;
  if (!(large ? spares_->large : spares_->small).try_pop(records)) {
    records = std::make_unique<Records>(origin_);
    records->sequences.reserve(chunk_bytes_);
  }
  return {records.release(), [spares = spares_, large, largest = kChunksOfLargeBlock * chunk_bytes_](Records* used) {
            std::unique_ptr<Records> owned(used);
            auto& pile = large || owned->bytes() > largest ? spares->large : spares->small;
            owned->clear();
            pile.push(std::move(owned));
          }};
}

void RecordReader::parse_ahead(Chunk& chunk, const FileFormat& format) {
  if (&format == &kFasta) encode_ends_ahead(alphabet_, chunk);
  const std::string_view text = find_interior(chunk.bytes, format);
  if (text.empty()) return;
  std::shared_ptr<Records> records = spare_records(false);
  LineReader lines(origin_, text);
  Encoder encoder(alphabet_, options_ahead_, *records);
  try {
    const std::unique_ptr<Parser> parser = format.make_parser(lines, file_.options);
    while (parser->seek()) parser->read(encoder);
  } catch (const InputError&) {
    // The guess was wrong, or the file is. The parser in order finds out which.
    return;
  }
  if (records->size() > 0) chunk.interior = {text, lines.number(), std::move(records)};
}

std::shared_ptr<Records> RecordReader::next() {
  if (!file_.parser->seek()) return nullptr;
  const bool after_interior = std::exchange(after_interior_, file_.lines.at_interior());
  if (after_interior_) return file_.lines.take_interior();
  // Between two interiors lies a single record, which would waste most of a spare block.
  std::shared_ptr<Records> records = after_interior ? std::make_shared<Records>(origin_) : spare_records(after_large_);
  Encoder encoder(alphabet_, options_, *records);
  do {
    file_.parser->read(encoder);
  } while (records->bytes() < chunk_bytes_ && file_.parser->seek() && !file_.lines.at_interior());
  after_large_ = records->bytes() > kChunksOfLargeBlock * chunk_bytes_;
  if (!after_large_) spares_->drop_large();
  return records;
}

}  // namespace pairwave
