#pragma once

#include <span>
#include <stop_token>
#include <vector>

#include "kernels/support/buffer.hpp"
#include "kernels/support/portable.hpp"

namespace pairwave {

/// Encoded sequences, back to back, in the layout that both devices read. A symbol is one byte, or four for tokens.
class SequenceSet {
 public:
  /// Every sequence starts at a multiple of this many bytes, so that kernels can load whole words.
  static constexpr size_t kAlignment = 8;

  /// Names a set's content, so that a device can tell whether its copy is still good. Equal versions have equal bytes.
  /// A version may outlive its set, and never equals that of a later set at the same address.
  struct Version {
    /// Is stopped when the content is cleared, overwritten or destroyed. A std::stop_callback on it can free a copy.
    std::stop_token discarded;
    size_t bytes = 0;  ///< Until it is discarded, the content can only grow.

    bool operator==(const Version&) const = default;
  };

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

  [[nodiscard]] Version version() const { return {lifetime_.token(), end_}; }

  /// Declares the set final, and in use for many calls. A GPU then keeps one copy for all of its backends, until the
  /// set is cleared or destroyed. Adding a sequence also ends the hold. A copy of a held set is held, on its own.
  void hold();
  [[nodiscard]] bool held() const { return held_; }
  /// The indices in [first, last), longest sequence first.
  [[nodiscard]] std::vector<uint32_t> longest_first(uint32_t first, uint32_t last) const;
  [[nodiscard]] std::vector<uint32_t> longest_first(std::vector<uint32_t> indices) const;

 private:
  /// The owner's end of Version::discarded. It moves with the content, and a copy of the content gets a new one.
  class Lifetime {
   public:
    Lifetime() = default;
    Lifetime(const Lifetime& other) {
      if (other.source_.stop_possible()) begin();
    }
    Lifetime(Lifetime&& other) noexcept { source_.swap(other.source_); }
    Lifetime& operator=(Lifetime other) noexcept {
      source_.swap(other.source_);
      return *this;
    }
    ~Lifetime() { source_.request_stop(); }

    /// Does nothing if it has begun already. Until then it takes no memory.
    void begin() {
      if (!source_.stop_possible()) std::stop_source().swap(source_);
    }
    [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

   private:
    std::stop_source source_{std::nostopstate};
  };

  [[nodiscard]] size_t start_of(size_t index) const { return index < size() ? offsets_[index] : end_; }
  void grow(size_t count);
  void prepare_to_add();
  void end_version();

  Buffer<uint8_t> bytes_;
  size_t end_ = 0;
  Buffer<uint64_t> offsets_;
  Buffer<int> lengths_;
  std::vector<uint32_t> longest_first_;  ///< All indices, sorted once by hold().
  bool held_ = false;
  Lifetime lifetime_;
};

}  // namespace pairwave
