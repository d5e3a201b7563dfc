#pragma once

#include "core/search/sites/patterns.hpp"
#include "kernels/backend/backend.hpp"

namespace pairwave::search {

/// Aligns a pattern that has an exact start. A sweep cannot hold that in place, so the pattern's inner letters are
/// compared from end to end, from each place at which its start matches. That is done only where a sweep has come
/// close.
class ExactStartAligner {
 public:
  struct Way {
    int distance;
    int start = 0;
    uint32_t number = 0;  ///< Among the starts.
  };

  ExactStartAligner(const Patterns& patterns, std::stop_token stop);

  /// To the text's end, from the first of the best starts. Its distance is above the limit if none is within that.
  Way best_way(std::span<const uint8_t> pattern, std::span<const uint8_t> text, std::span<const int> starts, int limit);
  /// For a way that the last call gave. `runs` has room for the CIGAR.
  Alignment trace(const Way& way, Run* runs);

 private:
  int exact_start_;
  int exact_end_;
  std::unique_ptr<Backend> backend_;
  SequenceSet inner_;  ///< Of the pattern, and then of the text from each start.
};

}  // namespace pairwave::search
