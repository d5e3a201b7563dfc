#pragma once

#include "core/compare/batch.hpp"
#include "core/filters/finder.hpp"

namespace pairwave {

/// Parts of a batch's rectangle on a backend, with no filter.
class Rectangles {
 public:
  Rectangles(Batch& batch, ForEach for_each)
      : batch_(batch), shape_(batch.shape.value()), for_each_(std::move(for_each)) {}

  /// Appends the hits of each view, or returns false if one has more than `limit`.
  bool score(Backend& backend, const Selection& selection, std::span<const uint32_t> queries, TargetRange range,
             size_t limit, std::span<Hits> hits, int relaxed_block = 0) const;
  /// The same for the batch's own hits. Returns false if it has too many then.
  bool find_hits(Backend& backend, const Selection& selection, std::span<const uint32_t> queries, TargetRange range,
                 size_t limit) const;
  bool find_hits(Backend& backend, const Selection& selection, std::span<const Lead> leads, size_t limit) const;
  /// Calls use(queries, range) for the queries of each group, with its part of the range. Groups that are too small for
  /// a rectangle are given to list(leads) instead, some at a time. The queries are in rising order.
  void by_group(std::span<const uint32_t> queries, TargetRange range,
                const std::function<void(std::span<const uint32_t>, TargetRange)>& use,
                const std::function<void(std::vector<Lead>)>& list) const;
  [[nodiscard]] uint64_t pairs(std::span<const uint32_t> queries, TargetRange range) const;

 private:
  Batch& batch_;
  Shape shape_;
  ForEach for_each_;
};

/// The pairs of the views' hits, each once and in order. Their scores are taken as ceilings.
std::vector<Lead> leads_of(std::span<const Hits> hits);

}  // namespace pairwave
