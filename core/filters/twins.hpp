// Twins are equal sequences. They have the same results, so one comparison serves them all.
#pragma once

#include "kernels/backend.hpp"

namespace pairwave {

/// For each of the given sequences, the place in `indices` of the first one that equals it.
std::vector<uint32_t> first_twins(const Scheme& scheme, const SequenceSet& set, std::span<const uint32_t> indices);

/// The queries of a rectangle, of which only the first of each set of twins is compared.
class TwinQueries {
 public:
  /// The queries ascend. Without `merge`, each counts as distinct.
  TwinQueries(const Scheme& scheme, const SequenceSet& set, std::vector<uint32_t> queries, bool merge);

  [[nodiscard]] std::span<const uint32_t> distinct() const { return distinct_; }
  /// Repeats each hit for its query's twins. Gives up, and returns false, if that makes more than `limit`.
  template <class Pair>
  bool copy_hits(Shape shape, size_t limit, Buffer<Pair>& hits) const {
    for (size_t k = 0, count = next_.empty() ? 0 : hits.size(); k < count; ++k) {
      for (Pair hit = hits[k]; (hit.query = next_[hit.query - distinct_[0]]) != 0;) {
        if (in_shape(shape, hit.query, hit.target)) hits.push_back(hit);
      }
      if (hits.size() > limit) return false;
    }
    return true;
  }

 private:
  std::vector<uint32_t> distinct_;
  std::vector<uint32_t> next_;  ///< From the first query on: a further twin of each, or zero. Empty if none has one.
};

}  // namespace pairwave
