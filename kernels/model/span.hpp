#pragma once

namespace pairwave {

/// The letters [first, last) of a sequence.
struct Span {
  int first = 0;
  int last = 0;

  [[nodiscard]] int size() const { return last - first; }
  [[nodiscard]] bool empty() const { return last <= first; }
  bool operator==(const Span&) const = default;
};

}  // namespace pairwave
