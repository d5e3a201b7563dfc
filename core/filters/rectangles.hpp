#pragma once

#include "core/engine/batch.hpp"
#include "core/filters/finder.hpp"

namespace pairwave {

/// Parts of a batch's rectangle on a backend, with no filter.
class Rectangles {
 public:
  explicit Rectangles(const Batch& batch) : batch_(batch), shape_(batch.shape.value()) {}

  /// Appends the hits of each strand, or returns false if one has more than `limit`.
  bool score(Backend& backend, const Selection& selection, std::span<const uint32_t> queries, TargetRange range,
             size_t limit, std::array<Hits, 2>& hits) const;
  [[nodiscard]] uint64_t pairs(std::span<const uint32_t> queries, TargetRange range) const;

 private:
  const Batch& batch_;
  Shape shape_;
};

/// The pairs of the hits, each once and on its better strand, in order.
Buffer<ScoredPair> merge_strands(const std::array<Hits, 2>& hits);

}  // namespace pairwave
