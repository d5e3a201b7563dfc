#include "core/input/input_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "kernels/support/errors.hpp"

namespace pairwave {
namespace {

struct stat status_of(const Descriptor& descriptor) {
  struct stat status = {};
  if (fstat(descriptor.number(), &status) != 0) throw_system_error(descriptor.name(), "read");
  return status;
}

/// Opening a FIFO would wait for its writer, and could not be cancelled. Without blocking, read_pipe() waits instead.
Descriptor open_for_reading(const std::string& path) {
  if (path == "-") return {dup(STDIN_FILENO), "standard input", "open"};
  return {open(system_path(path), O_RDONLY | O_CLOEXEC | O_NONBLOCK), path, "open"};
}

}  // namespace

InputFile::InputFile(const std::string& path, std::stop_token stop)
    : path_(path), descriptor_(open_for_reading(path)), stop_(std::move(stop)) {
  const struct stat status = status_of(descriptor_);
  identity_ = {status.st_dev, status.st_ino};
  // The files in /proc claim to be empty, so those are read like pipes.
  if (!S_ISREG(status.st_mode) || status.st_size == 0) return;
  start_ = std::clamp<off_t>(lseek(descriptor_.number(), 0, SEEK_CUR), 0, status.st_size);
  size_ = status.st_size - start_;
}

void InputFile::rest() {
  if (path_ != "-" && (size_ || pipe_ended_)) descriptor_.close();
}

void InputFile::wake() {
  throw_if_cancelled(stop_);
  if (descriptor_.number() >= 0 || !size_) return;
  descriptor_ = open_for_reading(path_);
  if (const struct stat status = status_of(descriptor_);
      identity_ != decltype(identity_)(status.st_dev, status.st_ino)) {
    throw InputError(name() + ": the file was replaced while it was being read; run again when it is complete");
  }
}

size_t InputFile::read(char* data, size_t size) {
  wake();
  size_t count = size_ ? descriptor_.read_at(start_ + position_, data, size) : kept_.read_at(position_, data, size);
  if (!size_) count += read_pipe(data + count, size - count);
  position_ += count;
  if (size_ && count < size &&
      (position_ < *size_ || std::cmp_less(status_of(descriptor_).st_size, start_ + std::max(position_, *size_)))) {
    shrank();
  }
  // Whoever reads standard input next must find it used up.
  if (size_ && count < size) lseek(descriptor_.number(), static_cast<off_t>(start_ + position_), SEEK_SET);
  return count;
}

size_t InputFile::skip(size_t size) {
  wake();
  const size_t count = size_ && position_ < *size_ ? std::min<uint64_t>(size, *size_ - position_) : 0;
  position_ += count;
  return count;
}

void InputFile::read_at(uint64_t position, char* data, size_t size) const {
  if (descriptor_.read_at(start_ + position, data, size) < size) shrank();
}

size_t InputFile::read_pipe(char* data, size_t size) {
  constexpr int kMillisecondsBetweenChecks = 50;
  size_t done = 0;
  while (done < size && !pipe_ended_) {
    if (interrupted_ || stop_.stop_requested()) throw Cancelled();
    pollfd readable = {descriptor_.number(), POLLIN, 0};
    if (poll(&readable, 1, kMillisecondsBetweenChecks) <= 0) continue;
    const ssize_t count = ::read(descriptor_.number(), data + done, size - done);
    if (count < 0 && errno != EINTR && errno != EAGAIN) throw_system_error(name(), "read");
    if (count > 0) done += count;
    pipe_ended_ = count == 0;
  }
  if (keeping_) kept_.append({data, done});
  return done;
}

void InputFile::shrank() const {
  throw InputError(name() + ": the file was truncated while it was being read; run again when it is complete");
}

}  // namespace pairwave
