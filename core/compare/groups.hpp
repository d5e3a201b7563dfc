#pragma once

#include <cmath>

#include "core/filters/index.hpp"

namespace pairwave {

/// Where each group lies among held targets. A query meets only those of its own.
class Groups {
 public:
  explicit Groups(const Records& targets) {
    if (targets.size() > 0) ranges_.resize(size_t{std::ranges::max(targets.groups)} + 1);
    for (uint32_t target = 0; target < targets.size(); ++target) {
      TargetRange& range = ranges_[targets.groups[target]];
      range = {range.size() > 0 ? range.first : target, target + 1};
    }
    for (const TargetRange range : ranges_) share_ += std::pow(1.0 * range.size() / std::max(1U, targets.size()), 2);
  }

  [[nodiscard]] TargetRange range_of(uint32_t group) const {
    return group < ranges_.size() ? ranges_[group] : TargetRange();
  }
  /// Of all pairs, if the queries fall into the groups as the targets do.
  [[nodiscard]] double share() const { return share_; }

 private:
  std::vector<TargetRange> ranges_;
  double share_ = 0;
};

}  // namespace pairwave
