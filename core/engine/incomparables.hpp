#pragma once

#include <array>
#include <map>
#include <mutex>

#include "core/engine/results.hpp"

namespace pairwave {

/// Counts the pairs that are not comparable, and the records that they have. Any thread may call it.
class Incomparables {
 public:
  void note(const Result& result);

  /// Says how many there are, and which records cause the most. It is empty if there are none. In a rectangle, a target
  /// has more pairs than a query if there are more queries than targets, so its pairs get less weight.
  [[nodiscard]] std::string describe(double weight_of_targets) const;

 private:
  mutable std::mutex mutex_;
  uint64_t pairs_ = 0;
  std::map<std::string, std::array<uint64_t, 2>, std::less<>> counts_;  ///< By name: as a query, and as a target.
};

}  // namespace pairwave
