#pragma once

#include <xxhash.h>

#include <cstdint>
#include <string_view>

namespace pairwave {

/// A hash of a series of values. Part files store these, so the way it is computed must never change.
class Fingerprint {
 public:
  Fingerprint& add(std::string_view bytes) {
    value_ = XXH3_64bits_withSeed(bytes.data(), bytes.size(), value_ + bytes.size());
    return *this;
  }
  Fingerprint& add(int64_t number) { return add({reinterpret_cast<const char*>(&number), sizeof number}); }

  [[nodiscard]] uint64_t value() const { return value_; }

 private:
  uint64_t value_ = 0;
};

}  // namespace pairwave
