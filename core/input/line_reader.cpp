#include "core/input/line_reader.hpp"

namespace pairwave {

LineReader::LineReader(std::unique_ptr<ByteSource> source)
    : own_chunks_(std::make_unique<ChunkReader>(std::move(source))),
      name_(own_chunks_->source().name()),
      chunks_(own_chunks_.get()) {}

bool LineReader::next_chunk() {
  chunk_ = chunks_ != nullptr ? chunks_->next() : nullptr;
  const std::string_view bytes = chunk_ != nullptr ? chunk_->bytes : "";
  next_ = bytes.begin();
  end_ = bytes.end();
  return chunk_ != nullptr;
}

std::optional<std::string_view> LineReader::next_across_chunks() {
  if (std::exchange(again_, false)) return give(joined_, joined_is_unfinished_);
  if (next_ == end_) {
    std::string_view piece = "";  // NOLINT(readability-redundant-string-init): its data must not be null.
    const bool found = next_chunk() ? next(piece) : std::exchange(unfinished_, false);
    return found ? std::optional(piece) : std::nullopt;
  }
  // Only the start of a line must be in one piece, for a parser to tell what kind of line it is.
  if (unfinished_) return give({std::exchange(next_, end_), end_}, true);
  joined_.clear();
  joined_is_unfinished_ = true;
  while (joined_is_unfinished_ && joined_.size() <= kLongestWholeLine) {
    const std::string_view rest(next_, end_);
    const size_t length = rest.find('\n');
    joined_.append(rest.substr(0, length));
    if (length != std::string_view::npos) next_ += length + 1;
    joined_is_unfinished_ = length == std::string_view::npos && next_chunk();
  }
  last_ = nullptr;
  return give(joined_, joined_is_unfinished_);
}

void LineReader::put_back() {
  again_ = last_ == nullptr;
  if (!again_) next_ = last_;
  --number_;
  unfinished_ = false;
}

std::shared_ptr<Records> LineReader::take_interior() {
  next_ = chunk_->interior.text.end();
  number_ += chunk_->interior.lines;
  return std::move(chunk_->interior.records);
}

void LineReader::skip_lines(const char* end, uint64_t line_ends) {
  const bool ends_within_a_line = end[-1] != '\n';
  number_ += line_ends + (ends_within_a_line ? 1 : 0) - (unfinished_ ? 1 : 0);
  unfinished_ = ends_within_a_line;
  next_ = end;
}

void LineReader::refuse_length(std::string_view what) const {
  fail("the " + std::string(what) + " is over the limit of 1 MiB");
}

void LineReader::fail(const std::string& cause) const {
  throw InputError(name() + ": line " + std::to_string(number_) + ": " + cause);
}

}  // namespace pairwave
