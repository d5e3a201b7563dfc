#pragma once

#include <map>

#include "core/compare/batch.hpp"

namespace pairwave {

/// Counts the pairs that have no Hamming distance, from the lengths alone.
class UnequalLengths {
 public:
  /// The batches are those of one comparison.
  uint64_t count(const Batch& batch);

 private:
  [[nodiscard]] uint64_t count_for(const Batch& batch, uint32_t query) const;

  std::map<int, std::vector<uint32_t>> targets_;  ///< Those of each length, in order.
};

}  // namespace pairwave
