#include "core/system/descriptor.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "pairwave/errors.hpp"

namespace pairwave {

void throw_system_error(const std::string& path, std::string_view action) {
  const std::string reason = std::generic_category().message(errno != 0 ? errno : EIO);
  throw InputError(path + ": cannot " + std::string(action) + ": " + reason);
}

const char* system_path(const std::string& path) {
  if (path.find('\0') == std::string::npos) return path.c_str();
  throw InputError(path.substr(0, path.find('\0')) + "...: a file's name cannot hold a NUL byte");
}

Descriptor::Descriptor(int number, std::string name, std::string_view action)
    : number_(number), name_(std::move(name)) {
  if (number_ < 0) throw_system_error(name_, action);
}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  std::swap(name_, other.name_);
  return *this;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

size_t Descriptor::read_at(uint64_t offset, char* data, size_t size) const {
  size_t done = 0;
  while (done < size) {
    const ssize_t count = pread(number_, data + done, size - done, static_cast<off_t>(offset + done));
    if (count == 0) break;
    if (count < 0 && errno != EINTR) throw_system_error(name_, "read");
    if (count > 0) done += count;
  }
  return done;
}

void Descriptor::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(number_, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (pollfd writable = {number_, POLLOUT, 0}; errno == EAGAIN) {
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      throw_system_error(name_, "write");
    }
  }
}

void Descriptor::close() {
  if (number_ >= 0 && ::close(std::exchange(number_, -1)) != 0) throw_system_error(name_, "write");
}

}  // namespace pairwave
