// A pair can be compared in several ways, such as on either strand, in six frames, or around a circle. Each is a view:
// one reading of the query against one of the target. Kernels see only readings, and a result maps its positions back
// to the records.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "kernels/model/span.hpp"

namespace pairwave {

enum class Side : uint8_t { query, target };

/// One way to read a record. The default is the record as it was given.
struct Reading {
  static constexpr size_t kCount = 16;

  bool reverse = false;  ///< As its reverse complement.
  uint8_t frame = 0;     ///< From 1 to 3, it is then translated from that base on.
  uint8_t copies = 1;    ///< A circle is first written several times in a row.

  /// Below kCount, and zero for the default. A job has only one number of copies above 1.
  [[nodiscard]] size_t number() const { return (copies > 1 ? 8 : 0) + 2 * frame + (reverse ? 1 : 0); }
  /// Where some letters of the reading lie in the copies of a record of this length.
  [[nodiscard]] Span to_copies(Span span, int length) const {
    return turned(frame > 0 ? Span{frame - 1 + 3 * span.first, frame - 1 + 3 * span.last} : span, copies * length);
  }
  /// The same in the record. On a circle the start is below the length, and the end may pass it.
  [[nodiscard]] Span to_record(Span span, int length) const {
    span = to_copies(span, length);
    const int before = copies > 1 && length > 0 ? span.first - span.first % length : 0;
    return {span.first - before, span.last - before};
  }
  /// The letters of the reading that lie wholly within a part of the copies.
  [[nodiscard]] Span from_copies(Span span, int length) const {
    span = turned(span, copies * length);
    if (frame == 0) return span;
    const int last = std::max(0, span.last - frame + 1) / 3;
    return {std::min(last, (span.first - frame + 3) / 3), last};
  }
  [[nodiscard]] Span turned(Span span, int length) const {
    return reverse ? Span{length - span.last, length - span.first} : span;
  }
  bool operator==(const Reading&) const = default;
};

struct View {
  /// A scored pair has three bits for its view's number.
  static constexpr size_t kMostPerScoring = 8;

  Reading query;
  Reading target;

  [[nodiscard]] Reading of(Side side) const { return side == Side::query ? query : target; }
  [[nodiscard]] bool is_minus_strand() const { return query.reverse || target.reverse; }
  [[nodiscard]] bool is_circular() const { return target.copies > 1; }
  /// From 1 to 3, or from -1 to -3. It is zero without translation.
  [[nodiscard]] int frame() const { return (query.frame + target.frame) * (is_minus_strand() ? -1 : 1); }
};

}  // namespace pairwave
