// Twins are equal sequences. They have the same results, so one comparison serves them all.
#pragma once

#include "kernels/backend/backend.hpp"

namespace pairwave {

/// For each of the given sequences, the place in `indices` of the first one that equals it.
std::vector<uint32_t> first_twins(const Scheme& scheme, const SequenceSet& set, std::span<const uint32_t> indices);

/// The queries of a rectangle, of which only the first of each set of twins is compared. Where a record does not meet
/// itself, the second is compared too, since only it meets the first.
class TwinQueries {
 public:
  /// The queries ascend. Without `merge`, each counts as distinct.
  TwinQueries(const Scheme& scheme, const SequenceSet& set, std::vector<uint32_t> queries, Shape shape, bool merge);

  [[nodiscard]] std::span<const uint32_t> distinct() const { return distinct_; }

  /// Repeats each hit for its query's twins. Gives up, and returns false, if that makes more than `limit`.
  template <class Pair>
  bool copy_hits(size_t limit, Buffer<Pair>& hits) const {
    for (size_t k = 0, count = twins_.empty() ? 0 : hits.size(); k < count; ++k) {
      Pair hit = hits[k];
      const uint32_t first = twin(hit.query).first;
      if (first != hit.query && first != hit.target) continue;
      for (hit.query = first; (hit.query = twin(hit.query).next) != 0;) {
        if (in_shape(shape_, hit.query, hit.target)) hits.push_back(hit);
      }
      if (hits.size() > limit) return false;
    }
    return true;
  }

 private:
  struct Twin {
    uint32_t first = 0;
    uint32_t next = 0;  ///< A further twin that is not compared, or zero.
    bool has_second = false;
  };

  [[nodiscard]] const Twin& twin(uint32_t query) const { return twins_[query - distinct_[0]]; }

  Shape shape_;
  std::vector<uint32_t> distinct_;
  std::vector<Twin> twins_;  ///< From the first query on. Empty if all are compared.
};

}  // namespace pairwave
