#pragma once

#include <map>

#include "core/compare/batch.hpp"

namespace pairwave {

/// Counts the pairs that have no Hamming distance, from the lengths alone.
class UnequalLengths {
 public:
  /// The batches of one comparison must come in order.
  uint64_t count(const Batch& batch);

 private:
  uint64_t count_for(const Batch& batch, uint32_t query);

  std::map<int, uint64_t> targets_;  ///< How many have each length, from `first_target_` on.
  uint32_t first_target_ = 0;
  bool started_ = false;
};

}  // namespace pairwave
