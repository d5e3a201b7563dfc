#pragma once

#include <atomic>
#include <optional>
#include <stop_token>

#include "core/system/spool.hpp"

namespace pairwave {

/// The bytes of a file, a pipe or standard input, as they are stored.
class InputFile {
 public:
  /// "-" is standard input. A wait for a pipe ends with Cancelled soon after a stop is requested.
  explicit InputFile(const std::string& path, std::stop_token stop = {});

  /// For messages.
  [[nodiscard]] const std::string& name() const { return descriptor_.name(); }
  /// What a regular file held when it was opened. A pipe has no size.
  [[nodiscard]] std::optional<uint64_t> size() const { return size_; }
  [[nodiscard]] uint64_t position() const { return position_; }

  /// Gives fewer bytes than `size` only at the end. A file that has shrunk is an InputError.
  size_t read(char* data, size_t size);
  /// Moves past up to `size` bytes of a regular file, and returns how many. read_at() can get them later.
  size_t skip(size_t size);
  /// Any thread may call this.
  void read_at(uint64_t position, char* data, size_t size) const;

  /// Goes back to the start. A pipe can do that because what it gives is kept, until stop_keeping() is called.
  void rewind() { position_ = 0; }
  void stop_keeping() { keeping_ = false; }

  /// Gives up the descriptor, so that a job may have more files than it can keep open. The next read opens the file
  /// again. Standard input, and a pipe that has more to give, stay open.
  void rest();
  /// Ends a wait for a pipe, as the stop token does. Any thread may call this.
  void interrupt() { interrupted_ = true; }

 private:
  void wake();
  size_t read_pipe(char* data, size_t size);
  [[noreturn]] void shrank() const;

  std::string path_;
  Descriptor descriptor_;
  std::pair<uint64_t, uint64_t> identity_;  ///< The device and the inode.
  std::stop_token stop_;
  std::optional<uint64_t> size_;
  uint64_t start_ = 0;  ///< Standard input may be a file that has been read in part.
  uint64_t position_ = 0;
  Spool kept_;
  bool keeping_ = true;
  bool pipe_ended_ = false;
  std::atomic<bool> interrupted_ = false;
};

}  // namespace pairwave
