#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace pairwave {

/// Throws an InputError that names the path, what was tried, and errno.
[[noreturn]] void throw_system_error(const std::string& path, std::string_view action);

/// The path for a system call, which would end it at a NUL. So that is an InputError.
const char* system_path(const std::string& path);

/// An open file, with the name that messages give it. A failure is an InputError.
class Descriptor {
 public:
  Descriptor() = default;
  /// Takes the result of a call such as open(). If that failed, the error says that `action` is impossible.
  Descriptor(int number, std::string name, std::string_view action);
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)), name_(std::move(other.name_)) {}
  Descriptor& operator=(Descriptor&& other) noexcept;
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] const std::string& name() const { return name_; }

  /// Gives fewer bytes than `size` only at the end of the file. Any number of threads may call it.
  size_t read_at(uint64_t offset, char* data, size_t size) const;
  void write(std::string_view bytes) const;
  /// Unlike the destructor, it reports a failure. Some file systems tell of a full disk only here.
  void close();

 private:
  int number_ = -1;
  std::string name_;
};

}  // namespace pairwave
