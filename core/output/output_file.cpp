#include "core/output/output_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <filesystem>
#include <random>
#include <utility>

#include "core/errors.hpp"

namespace pairwave {
namespace {

namespace fs = std::filesystem;

/// Fixed storage, because a signal handler can neither lock nor follow a pointer that may be freed.
struct Slot {
  std::atomic<bool> taken;
  std::atomic<bool> named;
  std::array<char, PATH_MAX> path;
};
std::array<Slot, 64> temporaries;

/// Renaming onto a symbolic link would replace the link, not the file that it names. Links into /proc, such as
/// /dev/stdout, name an open file, and are left alone.
fs::path follow_links(fs::path path) {
  constexpr int kMaxLinks = 40;
  std::error_code error;
  for (int k = 0; k < kMaxLinks && fs::is_symlink(path, error); ++k) {
    if (fs::canonical(fs::absolute(path, error).parent_path(), error).native().starts_with("/proc/")) break;
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

}  // namespace

OutputFile::OutputFile(const std::string& path) : name_(path == "-" ? "standard output" : path) {
  std::error_code error;
  destination_ = follow_links(path);
  const fs::file_status status = fs::symlink_status(destination_, error);
  if (path == "-") {
    descriptor_ = dup(STDOUT_FILENO);
  } else if (path.empty() || (fs::exists(status) && !fs::is_regular_file(status))) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  } else if (!fs::exists(status) || access(destination_.c_str(), W_OK) == 0) {
    open_temporary();
    if (fs::exists(status)) fs::permissions(temporaries[slot_].path.data(), status.permissions(), error);
  }
  if (descriptor_ < 0) throw_system_error(name_, "write");
}

void OutputFile::open_temporary() {
  constexpr size_t kNameKept = 100;
  const fs::path destination(destination_);
  const std::string path = destination.parent_path() / ('.' + destination.filename().native().substr(0, kNameKept) +
                                                        '.' + std::to_string(std::random_device()()) + ".tmp");
  errno = path.size() < PATH_MAX ? EMFILE : ENAMETOOLONG;
  for (Slot& slot : temporaries) {
    if (path.size() >= PATH_MAX || slot.taken.exchange(true)) continue;
    slot.path[path.copy(slot.path.data(), path.size())] = '\0';
    slot.named = true;
    descriptor_ = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    slot_ = static_cast<int>(&slot - temporaries.data());
    if (descriptor_ >= 0) return;
    slot.named = slot.taken = false;
    break;
  }
  throw_system_error(name_, "write");
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (slot_ < 0) return;
  Slot& slot = temporaries[slot_];
  if (slot.named) unlink(slot.path.data());
  slot.named = false;
  slot.taken = false;
}

std::string OutputFile::scratch_folder() const {
  std::error_code error;
  return slot_ >= 0 ? fs::absolute(destination_, error).parent_path() : fs::temp_directory_path(error);
}

void OutputFile::write(std::string_view bytes) const { write_all(descriptor_, bytes, name_); }

void OutputFile::close() {
  if (descriptor_ >= 0 && ::close(std::exchange(descriptor_, -1)) != 0) throw_system_error(name_, "write");
}

void OutputFile::commit() {
  close();
  if (slot_ < 0) return;
  if (rename(temporaries[slot_].path.data(), destination_.c_str()) != 0) throw_system_error(name_, "write");
  temporaries[slot_].named = false;
}

void OutputFile::remove_unfinished() {
  for (const Slot& slot : temporaries) {
    if (slot.named) unlink(slot.path.data());
  }
}

void write_all(int descriptor, std::string_view bytes, const std::string& name) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (pollfd writable = {descriptor, POLLOUT, 0}; errno == EAGAIN) {
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      throw_system_error(name, "write");
    }
  }
}

}  // namespace pairwave
