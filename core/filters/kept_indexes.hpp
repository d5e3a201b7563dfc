#pragma once

#include <algorithm>
#include <list>
#include <mutex>
#include <optional>

#include "core/filters/index.hpp"
#include "core/filters/orientation.hpp"

namespace pairwave {

/// What comparisons have worked out about held targets, so that later ones need not. Any thread may call it.
class KeptIndexes {
 public:
  /// The index of all the targets. It calls build() unless one of that type is here already.
  std::shared_ptr<const Index> index(const IndexType& type, const std::function<std::unique_ptr<Index>()>& build) {
    constexpr size_t kMostKept = 2;
    const std::scoped_lock lock(mutex_);
    const auto known = std::ranges::find(indexes_, type.settings, &Entry::settings);
    if (known != indexes_.end()) return known->index;
    if (indexes_.size() == kMostKept) indexes_.pop_front();
    indexes_.push_back({type.settings, build()});
    ++built_;
    return indexes_.back().index;
  }

  /// Likewise, for each target the first one that equals it.
  std::span<const uint32_t> first_twins(const std::function<std::vector<uint32_t>()>& find) {
    const std::scoped_lock lock(mutex_);
    if (!first_twins_) first_twins_ = find();
    return *first_twins_;
  }

  /// Likewise, their words by orientation.
  const Orientation& orientation(const SequenceSet& targets, const ForEach& for_each) {
    const std::scoped_lock lock(mutex_);
    return orientation_ ? *orientation_ : orientation_.emplace(targets, for_each);
  }

  [[nodiscard]] size_t built() {
    const std::scoped_lock lock(mutex_);
    return built_;
  }

 private:
  struct Entry {
    IndexType::Settings settings;
    std::shared_ptr<const Index> index;
  };

  std::mutex mutex_;
  std::list<Entry> indexes_;
  std::optional<std::vector<uint32_t>> first_twins_;
  std::optional<Orientation> orientation_;
  size_t built_ = 0;
};

}  // namespace pairwave
