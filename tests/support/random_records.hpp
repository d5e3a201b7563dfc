// Seeded sequences for the tests of filters.
#pragma once

#include <random>
#include <vector>

#include "core/sequences/records.hpp"
#include "kernels/scalar/scalar.hpp"

namespace pairwave::test {

using Letters = std::vector<uint8_t>;

class Random {
 public:
  explicit Random(unsigned seed, int symbols = 4) : engine_(seed), symbols_(symbols) {}

  int below(size_t count) { return static_cast<int>(engine_() % count); }

  Letters letters(int count) {
    Letters letters(count);
    for (uint8_t& letter : letters) letter = below(symbols_);
    return letters;
  }

  /// With so many edits. Spread evenly, they break as many pieces as they can.
  Letters edited(Letters letters, int edits, bool gaps = true) {
    const auto length = static_cast<int>(letters.size());
    for (int k = edits; k-- > 0;) {
      const auto at = letters.begin() + (k * length + below(length)) / edits;
      if (at == letters.end()) continue;
      const int kind = gaps ? below(4) : 3;
      if (kind == 0) letters.erase(at);
      if (kind == 1) letters.insert(at, below(symbols_));
      if (kind > 1) *at = (*at + 1 + below(symbols_ - 1)) % symbols_;
    }
    return letters;
  }

  /// With random letters on both sides.
  Letters planted(const Letters& inner, int flanks) {
    Letters all = letters(flanks);
    all.insert(all.begin() + below(flanks + 1), inner.begin(), inner.end());
    return all;
  }

 private:
  std::mt19937 engine_;
  int symbols_;
};

inline Records records_with(const std::vector<Letters>& sequences) {
  Records records;
  for (const Letters& letters : sequences) {
    records.names.add(std::to_string(records.size()));
    records.sequences.add(letters, static_cast<int>(letters.size()));
    records.residues += std::ssize(letters);
    records.largest = std::max(records.largest, letters.size());
  }
  return records;
}

/// By the plain code.
inline scalar::Answer aligned(const Scheme& scheme, const Letters& query, const Letters& target) {
  const Pair pair = {query.data(), target.data(), static_cast<int>(query.size()), static_cast<int>(target.size()),
                     kRejected};
  return scalar::compare(scheme, pair, {}, true);
}

}  // namespace pairwave::test
