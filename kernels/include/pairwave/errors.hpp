// How a call fails, and how it warns.
#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

// A program catches these across the border of the shared library.
#pragma GCC visibility push(default)
namespace pairwave {

/// A message names an option as a command line spells it, between backticks: "`--top` needs `-m edit`". So another
/// front end can put its own spelling there. This gives the message with spell(option) in the place of each.
template <class Spell>
std::string with_options_spelled(std::string_view message, Spell spell) {
  std::string text;
  for (size_t start = 0, end = 0;
       (start = message.find("`-")) != message.npos && (end = message.find('`', start + 1)) != message.npos;
       message.remove_prefix(end + 1)) {
    text.append(message.substr(0, start)).append(spell(message.substr(start + 1, end - start - 1)));
  }
  return text.append(message);
}

inline std::string without_marks(std::string_view message) { return with_options_spelled(message, std::identity()); }

/// Its what() is the message without the backticks.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message) : std::runtime_error(without_marks(message)), marked_(message) {}
  [[nodiscard]] const char* marked() const noexcept { return marked_.what(); }

 private:
  std::runtime_error marked_;  ///< Unlike a string, it is copied without throwing.
};

/// A sequence or a file cannot be read, understood or written.
struct InputError : Error {
  using Error::Error;
};

/// The options contradict each other, or the kind of input.
struct UsageError : Error {
  using Error::Error;
};

/// A device failed or gave a wrong answer. The same job may succeed elsewhere.
struct DeviceError : Error {
  /// What else the caller could try. Each front end says that in its own words.
  enum class Remedy : uint8_t { none, use_cpu, use_another_gpu, run_doctor };

  explicit DeviceError(const std::string& message, Remedy what_to_try = Remedy::none)
      : Error(message), remedy(what_to_try) {}

  Remedy remedy;
};

/// The caller's stop token ended the call.
struct Cancelled : std::runtime_error {
  Cancelled() : std::runtime_error("the run was cancelled") {}
};

/// Receives warnings, which may quote any bytes of a file.
using Warn = std::function<void(const std::string&)>;

}  // namespace pairwave
#pragma GCC visibility pop
