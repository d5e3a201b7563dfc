// A pair can be compared in several ways, such as on either strand. Each is a view: one reading of the query against
// one of the target. Kernels see only readings, and a result maps its positions back to the records.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/model/span.hpp"

namespace pairwave {

enum class Side : uint8_t { query, target };

/// One way to read a record. The default is the record as it was given.
struct Reading {
  static constexpr size_t kCount = 2;

  bool reverse = false;  ///< As its reverse complement.

  /// Below kCount, and zero for the default.
  [[nodiscard]] size_t number() const { return reverse ? 1 : 0; }
  /// Where some letters of the reading lie in a record of this length.
  [[nodiscard]] Span to_record(Span span, int length) const {
    return reverse ? Span{length - span.last, length - span.first} : span;
  }
  /// The letters of the reading that lie within a part of the record.
  [[nodiscard]] Span from_record(Span span, int length) const { return to_record(span, length); }
  bool operator==(const Reading&) const = default;
};

struct View {
  /// A scored pair has three bits for its view's number.
  static constexpr size_t kMostPerScoring = 8;

  Reading query;
  Reading target;

  [[nodiscard]] Reading of(Side side) const { return side == Side::query ? query : target; }
  [[nodiscard]] bool is_minus_strand() const { return query.reverse || target.reverse; }
};

}  // namespace pairwave
