#pragma once

#include <cstdint>
#include <span>

#include "kernels/support/buffer.hpp"

namespace pairwave::python {

/// Numbers of one type, which NumPy and Arrow read where they lie.
struct Array {
  enum class Type : uint8_t { uint8, int32, int64, float64 };

  Type type = Type::uint8;
  Buffer<std::byte> bytes;
  std::vector<size_t> shape;  ///< Empty for a plain list.

  /// Never null, which not every reader takes for an empty array.
  [[nodiscard]] const void* data() const {
    static constexpr int64_t kNothing = 0;
    return bytes.empty() ? static_cast<const void*>(&kNothing) : bytes.data();
  }

  template <class Number>
  [[nodiscard]] std::span<Number> numbers() {
    return {reinterpret_cast<Number*>(bytes.data()), bytes.size() / sizeof(Number)};
  }

  /// Adds `count` numbers, for the caller to fill.
  template <class Number>
  Number* extend(size_t count) {
    bytes.resize(bytes.size() + count * sizeof(Number));
    return numbers<Number>().last(count).data();
  }
};

}  // namespace pairwave::python
