#pragma once

#include <span>
#include <vector>

#include "kernels/buffer.hpp"
#include "kernels/portable.hpp"

namespace pairwave {

/// Encoded sequences, back to back, in the layout that both devices read. A symbol is one byte, or four for tokens.
class SequenceSet {
 public:
  /// Every sequence starts at a multiple of this many bytes, so that kernels can load whole words.
  static constexpr size_t kAlignment = 8;

  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(lengths_.size()); }
  [[nodiscard]] int length(size_t index) const { return lengths_[index]; }
  [[nodiscard]] size_t offset(size_t index) const { return offsets_[index]; }
  [[nodiscard]] const uint8_t* symbols(size_t index) const { return bytes_.data() + offsets_[index]; }
  [[nodiscard]] std::span<const uint8_t> bytes() const { return {bytes_.data(), end_}; }
  [[nodiscard]] std::span<const uint64_t> offsets() const { return offsets_; }
  [[nodiscard]] std::span<const int> lengths() const { return lengths_; }

  /// Spares the copies of growing step by step.
  void reserve(size_t count) { open(count); }
  /// Room for the next sequence's first `count` bytes. Those already written are kept.
  uint8_t* open(size_t count) {
    if (end_ + count + kAlignment > bytes_.size()) grow(end_ + count + kAlignment);
    return bytes_.data() + end_;
  }
  /// Ends the open sequence, which has `length` symbols in `count` bytes.
  void close(int length, size_t count);
  void add(std::span<const uint8_t> bytes, int length);
  /// Adds the sequences [first, last) of another set.
  void append(const SequenceSet& other, size_t first, size_t last);
  /// What the sequences [first, last) take, with their padding.
  [[nodiscard]] size_t bytes_of(size_t first, size_t last) const { return start_of(last) - start_of(first); }
  void clear();

  /// Declares the set final and in use for the whole job. A device then keeps its copy.
  void hold();
  [[nodiscard]] bool held() const { return identity_ != 0; }
  /// Tells a held set from every other, even from one that was at the same address.
  [[nodiscard]] uint64_t identity() const { return identity_; }
  /// The indices in [first, last), longest sequence first.
  [[nodiscard]] std::vector<uint32_t> longest_first(uint32_t first, uint32_t last) const;
  [[nodiscard]] std::vector<uint32_t> longest_first(std::vector<uint32_t> indices) const;

 private:
  [[nodiscard]] size_t start_of(size_t index) const { return index < size() ? offsets_[index] : end_; }
  void grow(size_t count);

  Buffer<uint8_t> bytes_;
  size_t end_ = 0;
  std::vector<uint64_t> offsets_;
  std::vector<int> lengths_;
  std::vector<uint32_t> longest_first_;
  uint64_t identity_ = 0;
};

}  // namespace pairwave
