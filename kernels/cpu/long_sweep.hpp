#pragma once

#include <span>
#include <stop_token>
#include <vector>

#include "kernels/model/alignment.hpp"
#include "kernels/model/pair.hpp"
#include "kernels/support/buffer.hpp"
#include "kernels/support/prefetch.hpp"

namespace pairwave::cpu {

/// One pattern of any length, for edit distances to the stretches of a text. It uses no vectors, because it only looks
/// at the few places that a scan or an index has picked.
class LongSweep {
 public:
  /// One thread's working memory.
  struct Workspace {
    Scratch strips;
    Scratch records;
    std::stop_token stop;
  };

  /// Of the scheme, only its equalities count.
  LongSweep(const Scheme& scheme, std::span<const uint8_t> pattern);

  /// Sets distances[j], for j from 0 to the text's length, to the least distance to a stretch that ends at j.
  void distances(const Scheme& scheme, std::span<const uint8_t> text, Workspace& workspace, int* distances) const;

  /// The alignment that ends with the pair's last column, and whose distance is minus the pair's floor. The pair's rows
  /// are this pattern, and then any letters that are known to equal its last columns. `runs` has room for the CIGAR.
  Alignment trace(const Scheme& scheme, const Pair& pair, Workspace& workspace, Run* runs) const;

  void prefetch() const { pairwave::prefetch(profile_.data()); }

 private:
  template <class Record, class Visit>
  void sweep(const Scheme& scheme, std::span<const uint8_t> text, Workspace& workspace, Record record,
             Visit visit) const;

  int length_;
  int words_;
  std::vector<uint64_t> profile_;  ///< The words of each symbol in turn.
};

}  // namespace pairwave::cpu
