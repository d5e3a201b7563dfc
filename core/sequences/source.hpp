// How sequences reach the engine.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <utility>

#include "core/sequences/records.hpp"

namespace pairwave {

/// Some consecutive records of a source. It is never empty.
using Block = std::shared_ptr<const Records>;

/// Sequences that come a block at a time, so that they need not fit in memory together.
class Source {
 public:
  Source() = default;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  /// For messages.
  [[nodiscard]] virtual const std::string& name() const = 0;
  /// Null at the end. The engine makes one call at a time, from any thread.
  virtual Block next() = 0;
  /// The share of the records that next() has given, if that is known.
  [[nodiscard]] virtual std::optional<double> progress() const = 0;
};

/// Records that are in memory already, as one block.
class HeldSource final : public Source {
 public:
  explicit HeldSource(const Records& records)
      : name_(records.origin), block_(std::shared_ptr<void>(), records.size() > 0 ? &records : nullptr) {}

  [[nodiscard]] const std::string& name() const override { return name_; }
  Block next() override { return std::exchange(block_, nullptr); }
  [[nodiscard]] std::optional<double> progress() const override { return block_ ? 0 : 1; }

 private:
  const std::string& name_;
  Block block_;
};

/// Reads all of a source into one collection, which devices may then keep for any number of comparisons.
/// `expected_bytes` spares the copies of growing step by step.
Records hold(Source& source, size_t expected_bytes = 0);

/// The records [first, last) of a block.
struct Slice {
  Block block;
  uint32_t first = 0;
  uint32_t last = 0;
};

/// A place in a source, from which records are taken without regard to its blocks.
class Cursor {
 public:
  explicit Cursor(Source& source) : source_(source) {}

  [[nodiscard]] const std::string& name() const { return source_.name(); }
  [[nodiscard]] uint64_t taken() const { return taken_; }
  [[nodiscard]] std::optional<double> progress() const;

  /// How many of the next records lie in one block and fit in `bytes`. It is at least one, except at the end.
  uint32_t available(size_t bytes);
  /// The next records, which are not taken. They are more than one block's if that has only a few long ones.
  Block peek();
  /// Takes up to `count` records, all from one block. The slice has no block at the end.
  Slice take(uint64_t count);

 private:
  Source& source_;
  Block block_;
  std::deque<Block> ahead_;  ///< What peek() has read. It may end with the null that ends the source.
  uint32_t next_ = 0;
  bool ended_ = false;
  uint64_t taken_ = 0;
  double progress_before_block_ = 0;
};

}  // namespace pairwave
