// bzip2, xz and zstd, each through its own library. libarchive reads all three, but its version 3.6 refuses the long
// windows of `zstd --long=30`, and ends without an error where a second bzip2 stream is cut off in its header.
#pragma once

#include <memory>
#include <span>
#include <string_view>

namespace pairwave {

class Decoder {
 public:
  enum class State : uint8_t { inside, between_streams, corrupt, out_of_memory };

  Decoder() = default;
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  virtual ~Decoder() = default;

  [[nodiscard]] virtual std::string_view format() const = 0;
  /// Moves both spans past what it used. `last` says that no input follows.
  virtual State decode(std::span<char>& in, std::span<char>& out, bool last) = 0;

  /// The decoder for a file that starts with `magic`, or null.
  static std::unique_ptr<Decoder> recognise(std::string_view magic);
};

}  // namespace pairwave
