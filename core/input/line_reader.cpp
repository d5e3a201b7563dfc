#include "core/input/line_reader.hpp"

#include <iconv.h>

#include <cerrno>

namespace pairwave {
namespace {

constexpr size_t kChunk = size_t{1} << 17;
/// UTF-8 takes at most three bytes for two of UTF-16.
constexpr size_t kMaxDecodedChunk = 2 * kChunk;

/// The encoding's name if the text starts with a UTF-16 byte-order mark, or with two ASCII characters in it.
const char* utf16_encoding(std::string_view start) {
  if (start.starts_with("\xff\xfe")) return "UTF-16LE";
  if (start.starts_with("\xfe\xff")) return "UTF-16BE";
  if (start.size() < 4) return nullptr;
  if (start[0] != 0 && start[1] == 0 && start[2] != 0 && start[3] == 0) return "UTF-16LE";
  if (start[0] == 0 && start[1] != 0 && start[2] == 0 && start[3] != 0) return "UTF-16BE";
  return nullptr;
}

}  // namespace

class LineReader::Utf16 {
 public:
  Utf16(const char* encoding, std::string name) : converter_(iconv_open("UTF-8", encoding)), name_(std::move(name)) {
    if (reinterpret_cast<intptr_t>(converter_) == -1) throw_system_error(name_, "convert from UTF-16");
  }
  Utf16(const Utf16&) = delete;
  Utf16& operator=(const Utf16&) = delete;
  ~Utf16() { iconv_close(converter_); }

  /// Converts in place, and returns the new size.
  size_t convert(char* data, size_t size, bool last) {
    pending_.append(data, size);
    char* in = pending_.data();
    size_t unread = pending_.size();
    size_t room = kMaxDecodedChunk;
    const bool stopped = iconv(converter_, &in, &unread, &data, &room) == static_cast<size_t>(-1);
    if (stopped && (errno != EINVAL || last)) throw InputError(name_ + ": the UTF-16 text is damaged or cut off");
    pending_.erase(0, pending_.size() - unread);
    return kMaxDecodedChunk - room;
  }

 private:
  iconv_t converter_;
  std::string name_;
  std::string pending_;
};

LineReader::LineReader(std::unique_ptr<ByteSource> source)
    : source_(std::move(source)),
      buffer_(std::make_unique_for_overwrite<char[]>(kLongestWholeLine + kMaxDecodedChunk + 1)) {}

LineReader::~LineReader() = default;

bool LineReader::next_after_refill(std::string_view& piece) {
  std::memmove(buffer_.get(), buffer_.get() + begin_, end_ - begin_);
  end_ -= begin_;
  begin_ = 0;
  while (end_ <= kLongestWholeLine) {
    const size_t searched = end_;
    if (!refill()) {
      if (end_ == 0 && !unfinished_) return false;
      buffer_[end_++] = '\n';
    }
    if (const void* found = std::memchr(buffer_.get() + searched, '\n', end_ - searched)) {
      piece = take(static_cast<const char*>(found) - buffer_.get(), false);
      return true;
    }
  }
  piece = take(end_, true);
  return true;
}

bool LineReader::refill() {
  if (exhausted_) return false;
  char* data = buffer_.get() + end_;
  size_t size = source_->read(data, kChunk);
  exhausted_ = size < kChunk;
  if (const char* encoding = started_ ? nullptr : utf16_encoding({data, size})) {
    utf16_ = std::make_unique<Utf16>(encoding, name());
  }
  started_ = true;
  if (utf16_) size = utf16_->convert(data, size, exhausted_);
  end_ += after_cr_ || std::memchr(data, '\r', size) != nullptr ? unify_line_ends(data, size) : size;
  return true;
}

size_t LineReader::unify_line_ends(char* data, size_t size) {
  size_t kept = 0;
  for (size_t k = 0; k < size; ++k) {
    const char c = data[k];
    if (c != '\n' || !after_cr_) data[kept++] = c == '\r' ? '\n' : c;
    after_cr_ = c == '\r';
  }
  return kept;
}

bool LineReader::next_whole(std::string_view& line, std::string_view what) {
  if (!next(line)) return false;
  require_whole(line, what);
  return true;
}

void LineReader::require_whole(std::string_view piece, std::string_view what) const {
  if (unfinished_ || piece.size() > kLongestWholeLine) fail("the " + std::string(what) + " is over the limit of 1 MiB");
}

void LineReader::fail(const std::string& cause) const {
  throw InputError(name() + ": line " + std::to_string(number_) + ": " + cause);
}

}  // namespace pairwave
