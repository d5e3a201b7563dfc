#include "core/input/utf16.hpp"

#include <cerrno>

#include "core/system/descriptor.hpp"
#include "pairwave/errors.hpp"

namespace pairwave {

const char* Utf16::encoding_of(std::string_view start) {
  if (start.starts_with("\xff\xfe")) return "UTF-16LE";
  if (start.starts_with("\xfe\xff")) return "UTF-16BE";
  if (start.size() < 4) return nullptr;
  if (start[0] != 0 && start[1] == 0 && start[2] != 0 && start[3] == 0) return "UTF-16LE";
  if (start[0] == 0 && start[1] != 0 && start[2] == 0 && start[3] != 0) return "UTF-16BE";
  return nullptr;
}

Utf16::Utf16(const char* encoding, std::string name)
    : converter_(iconv_open("UTF-8", encoding)), name_(std::move(name)) {
  if (reinterpret_cast<intptr_t>(converter_) == -1) throw_system_error(name_, "convert from UTF-16");
}

size_t Utf16::convert(Buffer<char>& buffer, size_t size) {
  pending_.append(buffer.data(), size);
  // UTF-8 takes at most three bytes for two of UTF-16.
  buffer.resize(std::max(buffer.size(), 2 * pending_.size()));
  char* in = pending_.data();
  char* out = buffer.data();
  size_t unread = pending_.size();
  size_t room = buffer.size();
  const bool stopped = iconv(converter_, &in, &unread, &out, &room) == static_cast<size_t>(-1);
  if (stopped && (errno != EINVAL || size == 0)) throw InputError(name_ + ": the UTF-16 text is damaged or cut off");
  pending_.erase(0, pending_.size() - unread);
  return buffer.size() - room;
}

}  // namespace pairwave
