// Calls on a device whose memory may be short.
#pragma once

#include <algorithm>

#include "kernels/backend.hpp"
#include "kernels/errors.hpp"

namespace pairwave {

/// Runs work(hits), in halves, quarters and so on where the device lacks the memory for more.
template <class Work>
void in_fitting_parts(std::span<Hit> hits, Work work) {
  for (size_t size = hits.size(); !hits.empty();) {
    const std::span<Hit> part = hits.first(std::min(size, hits.size()));
    try {
      work(part);
      hits = hits.subspan(part.size());
    } catch (const DeviceMemoryError&) {
      if (part.size() == 1) throw;
      size = part.size() / 2;
    }
  }
}

inline void align_in_fitting_parts(Backend& backend, const Sides& sides, const Selection& selection,
                                   std::span<Hit> hits, bool cigars, Alignments& alignments) {
  size_t done = alignments.list.size();
  in_fitting_parts(hits, [&](std::span<Hit> part) {
    alignments.list.resize(done);
    backend.align(sides, selection, part, cigars, alignments);
    done += part.size();
  });
}

}  // namespace pairwave
