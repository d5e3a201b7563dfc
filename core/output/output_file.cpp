#include "core/output/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <filesystem>
#include <random>
#include <utility>

namespace pairwave {
namespace {

namespace fs = std::filesystem;

/// The paths of the temporary files, for a signal handler. Signals belong to the whole process, and so must this table.
/// Its storage is fixed, because a handler can neither lock nor follow a pointer that may be freed.
struct Listing {
  std::atomic<bool> taken;
  std::atomic<bool> named;
  std::array<char, PATH_MAX> path;
};
std::array<Listing, 64> temporaries;
std::atomic<int> commits_under_way;
std::atomic<bool> dying;

/// While it lasts, a signal's handler waits. That runs on another thread, because this one blocks all signals.
class SignalHold {
 public:
  SignalHold() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before_);
    ++commits_under_way;
    if (!dying) return;
    --commits_under_way;
    for (;;) pause();
  }
  SignalHold(const SignalHold&) = delete;
  SignalHold& operator=(const SignalHold&) = delete;
  ~SignalHold() {
    --commits_under_way;
    pthread_sigmask(SIG_SETMASK, &before_, nullptr);
  }

 private:
  sigset_t before_ = {};
};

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

/// Returns the slot's index, or -1 if none is free. Such a file is still removed, except after a signal.
int register_temporary(const std::string& path) {
  for (Listing& slot : temporaries) {
    if (path.size() >= PATH_MAX || slot.taken.exchange(true)) continue;
    slot.path[path.copy(slot.path.data(), path.size())] = '\0';
    slot.named = true;
    return static_cast<int>(&slot - temporaries.data());
  }
  return -1;
}

void release_slot(int slot) {
  if (slot < 0) return;
  temporaries[slot].named = false;
  temporaries[slot].taken = false;
}

}  // namespace

OutputFile::OutputFile(const std::string& path) : name_(path == "-" ? "standard output" : path) {
  std::error_code error;
  destination_ = follow_links(system_path(path));
  const fs::file_status status = fs::symlink_status(destination_, error);
  if (path == "-") {
    descriptor_ = Descriptor(dup(STDOUT_FILENO), name_, "write");
  } else if (path.empty() || (fs::exists(status) && !fs::is_regular_file(status))) {
    descriptor_ = Descriptor(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), name_, "write");
  } else {
    if (fs::exists(status) && access(destination_.c_str(), W_OK) != 0) throw_system_error(name_, "write");
    open_temporary();
    if (fs::exists(status)) fchmod(descriptor(), static_cast<mode_t>(status.permissions()));
  }
}

void OutputFile::open_temporary() {
  constexpr size_t kNameKept = 100;
  const fs::path destination(destination_);
  temporary_ = destination.parent_path() / ('.' + destination.filename().native().substr(0, kNameKept) + '.' +
                                            std::to_string(std::random_device()()) + ".tmp");
  std::string name = name_;
  slot_ = register_temporary(temporary_);
  const int number = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (number < 0) release_slot(slot_);
  descriptor_ = Descriptor(number, std::move(name), "write");
}

OutputFile::~OutputFile() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
  release_slot(slot_);
}

std::string OutputFile::scratch_folder() const {
  std::error_code error;
  return temporary_.empty() ? "" : fs::absolute(destination_, error).parent_path();
}

void OutputFile::write(std::string_view bytes) {
  constexpr size_t kWorthSending = size_t{16} << 20;
  descriptor_.write(bytes);
  unsent_bytes_ += bytes.size();
  if (temporary_.empty() || unsent_bytes_ < kWorthSending) return;
  // The disk works while the job does, so that close() has little to wait for. It reports any failure.
  sync_file_range(descriptor(), 0, 0, SYNC_FILE_RANGE_WRITE);
  unsent_bytes_ = 0;
}

void OutputFile::close() {
  // EINVAL says that the file system has nothing to synchronise.
  if (!temporary_.empty() && descriptor() >= 0 && fsync(descriptor()) != 0 && errno != EINVAL) {
    throw_system_error(name_, "write");
  }
  descriptor_.close();
}

void OutputFile::commit(std::span<OutputFile* const> files) {
  const SignalHold hold;
  for (OutputFile* file : files) {
    if (file->temporary_.empty()) continue;
    if (rename(file->temporary_.c_str(), file->destination_.c_str()) != 0) throw_system_error(file->name_, "write");
    file->temporary_.clear();
    release_slot(std::exchange(file->slot_, -1));
  }
}

void OutputFile::remove_unfinished() {
  dying = true;
  while (commits_under_way > 0) sched_yield();
  for (const Listing& slot : temporaries) {
    if (slot.named) unlink(slot.path.data());
  }
}

}  // namespace pairwave
