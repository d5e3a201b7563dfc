#pragma once

#include <cstring>
#include <string_view>

#include "core/input/characters.hpp"
#include "core/input/chunk_reader.hpp"

namespace pairwave {

/// Splits text into lines, in bounded memory. A view lasts until the next call.
class LineReader {
 public:
  static constexpr size_t kLongestWholeLine = (size_t{1} << 20) + 1;

  explicit LineReader(std::unique_ptr<ByteSource> source);
  explicit LineReader(ChunkReader& chunks) : name_(chunks.source().name()), chunks_(&chunks) {}
  /// Reads a part of a chunk, which consists of whole lines.
  LineReader(std::string name, std::string_view lines)
      : name_(std::move(name)), next_(lines.begin()), end_(lines.end()) {}

  /// Gives the next line, without a byte-order mark. A long one comes in pieces, and unfinished() says so.
  [[gnu::always_inline]] bool next(std::string_view& piece) {
    const char* start = next_;
    const auto* end = again_ ? nullptr : static_cast<const char*>(std::memchr(start, '\n', end_ - start));
    if (end == nullptr) [[unlikely]] {
      const std::optional<std::string_view> found = next_across_chunks();
      piece = found.value_or("");
      return found.has_value();
    }
    last_ = start;
    next_ = end + 1;
    piece = give({start, end}, false);
    return true;
  }
  [[nodiscard]] bool unfinished() const { return unfinished_; }
  /// A quick look. It may say no although the next line does start with the character.
  [[nodiscard]] bool next_starts_with(char c) const { return !again_ && !unfinished_ && next_ != end_ && *next_ == c; }

  /// Like next(), but a line over 1 MiB is an error that calls it `what`.
  [[gnu::always_inline]] bool next_whole(std::string_view& line, std::string_view what) {
    if (!next(line)) return false;
    require_whole(line, what);
    return true;
  }
  void require_whole(std::string_view piece, std::string_view what) const {
    if (unfinished_ || piece.size() > kLongestWholeLine) refuse_length(what);
  }

  /// Calls use() with `piece` and every other piece of its line.
  template <class Use>
  void finish_line(std::string_view piece, Use use) {
    use(piece);
    while (unfinished_ && next(piece)) use(piece);
  }

  /// Makes next() give the last piece again, which must have been the start of a line.
  void put_back();

  /// Whether the next line is the first of a chunk's interior.
  [[nodiscard]] bool at_interior() const {
    return chunk_ != nullptr && chunk_->interior.records && !again_ && next_ == chunk_->interior.text.data();
  }
  /// Moves past that interior, and returns its records.
  std::shared_ptr<Records> take_interior();

  /// If what comes next has been encoded ahead of time, this offers its symbols to take(). It returns whether they were
  /// taken, and has then moved past them, perhaps into the middle of a line.
  template <class Take>
  bool offer_letters(Take take) {
    if (again_ || (next_ == end_ ? !next_chunk() : chunk_ == nullptr)) return false;
    for (const Chunk::Letters& letters : chunk_->letters) {
      if (letters.text.empty()) continue;
      // Their first line may have been read as the end of one that began in the chunk before.
      const ptrdiff_t skipped = next_ - letters.text.begin();
      if (next_ >= letters.text.end() || (skipped != 0 && skipped != static_cast<ptrdiff_t>(letters.first_line) + 1))
        continue;
      const std::span<const uint8_t> symbols =
          std::span(letters.symbols).subspan(skipped == 0 ? 0 : letters.first_line);
      if (!take(symbols)) return false;
      skip_lines(letters.text.end(), letters.text.end() - next_ - symbols.size());
      return true;
    }
    return false;
  }

  /// BAM has no lines, and reads the chunks beneath them.
  [[nodiscard]] ChunkReader& chunks() const { return *chunks_; }
  /// Some of the text that comes next, without moving past it.
  [[nodiscard]] std::string_view ahead() const { return {next_, end_}; }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] uint64_t number() const { return number_; }
  [[nodiscard]] std::optional<double> progress() const { return chunks_->progress(); }

  /// Throws an InputError about the current line.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  std::string_view give(std::string_view piece, bool unfinished) {
    if (!unfinished_) {
      ++number_;
      if (piece.starts_with("\xef\xbb\xbf")) piece.remove_prefix(3);
    }
    unfinished_ = unfinished;
    return piece;
  }

  std::optional<std::string_view> next_across_chunks();
  bool next_chunk();
  void skip_lines(const char* end, uint64_t line_ends);
  [[noreturn]] void refuse_length(std::string_view what) const;

  std::unique_ptr<ChunkReader> own_chunks_;
  std::string name_;
  ChunkReader* chunks_ = nullptr;
  Chunk* chunk_ = nullptr;
  const char* next_ = "";  ///< What is left of the current chunk.
  const char* end_ = next_;
  const char* last_ = nullptr;  ///< Where the last piece began, or null if that piece is `joined_`.
  std::string joined_;          ///< The start of a line that lies in several chunks.
  bool joined_is_unfinished_ = false;
  bool again_ = false;  ///< `joined_` has been put back.
  uint64_t number_ = 0;
  bool unfinished_ = false;
};

}  // namespace pairwave
