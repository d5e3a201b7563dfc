// What a search asks of a device: to run many short probes along a text, and to mark where one comes close.
#pragma once

#include "kernels/backend/backend.hpp"

namespace pairwave {

/// A few letters, which are sought with at most so many edits.
struct Probe {
  std::span<const uint8_t> symbols;
  int edits = 0;
};

/// The letters [offset, offset + length) of a text.
struct Window {
  size_t offset = 0;
  int length = 0;
};

/// Says that a probe may occur in a window, and end with one of the kLetters letters before `end`.
struct Mark {
  static constexpr int kLetters = 16;

  uint32_t probe;
  uint32_t window;
  int end;  ///< Counted from the window's start. It may lie beyond the window.
};

/// Scans for one set of probes. It may mark too much, but never too little.
class Scanner {
 public:
  Scanner() = default;
  Scanner(const Scanner&) = delete;
  Scanner& operator=(const Scanner&) = delete;
  virtual ~Scanner() = default;

  /// Appends the marks, in any order. Gives up, and returns false, if there are more than `limit`.
  virtual bool scan(const uint8_t* text, std::span<const Window> windows, size_t limit, Buffer<Mark>& marks) = 0;

  [[nodiscard]] virtual Activity activity() const = 0;
};

/// The probes as a scan reads them: in groups of `lanes`, and each in one word of type T, whose top bit is free. For
/// each symbol, a group has a line of words with the rows that equal it. Two lines with lengths and edits follow.
template <class T>
struct ProbeTable {
  static constexpr int kLongestProbe = 8 * sizeof(T) - 1;
  static constexpr int kLengths = kMaxSymbols;
  static constexpr int kEdits = kMaxSymbols + 1;
  static constexpr int kLines = kMaxSymbols + 2;

  ProbeTable(const Scheme& scheme, std::span<const Probe> probes, size_t lanes)
      : groups(divide_up(probes.size(), lanes)), words(groups * kLines * lanes, 0) {
    for (size_t index = 0; index < groups * lanes; ++index) {
      const auto word = [&](int line) -> T& { return words[(index / lanes * kLines + line) * lanes + index % lanes]; };
      // A lane without a probe matches nothing, and so never comes close.
      word(kLengths) = kLongestProbe;
      if (index >= probes.size()) continue;
      const Probe& probe = probes[index];
      const auto pad = static_cast<int>(kLongestProbe - probe.symbols.size());
      word(kLengths) = static_cast<T>(probe.symbols.size());
      word(kEdits) = static_cast<T>(probe.edits);
      for (int symbol = 0; symbol < kMaxSymbols; ++symbol) {
        for (int row = 0; row < kLongestProbe; ++row) {
          if (row < pad || (scheme.equal[probe.symbols[row - pad]] >> symbol & 1) != 0) word(symbol) |= T{1} << row;
        }
      }
    }
  }

  size_t groups;
  std::vector<T> words;
};

}  // namespace pairwave
