#pragma once

#include <vector>

#include "kernels/model/pair.hpp"

namespace pairwave::cpu {

/// A pair whose tokens, if it has any, are numbered afresh from 1, so that its tables are small.
class RenumberedPair {
 public:
  RenumberedPair(const Scheme& scheme, const Pair& original);
  RenumberedPair(const RenumberedPair&) = delete;
  RenumberedPair& operator=(const RenumberedPair&) = delete;

  [[nodiscard]] const Pair& pair() const { return pair_; }
  /// All of its symbols are below this.
  [[nodiscard]] int symbols() const { return symbols_; }

 private:
  Pair pair_;
  int symbols_;
  std::vector<uint32_t> rows_;
  std::vector<uint32_t> columns_;
};

}  // namespace pairwave::cpu
