#pragma once

#include <span>
#include <unordered_map>

#include "core/sequences/records.hpp"

namespace pairwave {

/// Numbers the groups of a job's records, by the values of some fields.
class GroupNumbers {
 public:
  explicit GroupNumbers(std::vector<size_t> fields) : fields_(std::move(fields)) {}

  /// Sets Records::groups. Unless it `learns`, all values that it has not met share one number, which no other has.
  void number(Records& records, bool learns);

 private:
  std::vector<size_t> fields_;
  std::unordered_map<std::string, uint32_t> numbers_;
};

/// The same records, with each group in one piece. They keep their places, and their order within a group.
Records sorted_by_group(Records records);

}  // namespace pairwave
