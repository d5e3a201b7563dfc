// Where the walks of a launch leave their alignments.
#pragma once

#include "kernels/backend/dispatcher.hpp"
#include "kernels/cuda/runtime.hpp"

namespace pairwave::gpu {

/// The kernels' side. All pointers are to GPU memory.
struct WalkResults {
  Selection selection;
  Alignment* alignments;
  Run* runs;                      ///< The selected alignments' CIGARs, back to back. Null if none is wanted.
  unsigned long long* run_count;  // NOLINT(google-runtime-int): the type that atomicAdd takes.
};

/// The host's side.
class WalkBuffers {
 public:
  explicit WalkBuffers(Stream& stream) : stream_(stream) {}

  /// Makes room for so many alignments, which start as invalid ones.
  WalkResults begin(const Traces& traces, size_t pairs, size_t max_runs);
  /// Fetches the alignments, and appends their CIGARs to `runs` unless that is null.
  void download(std::span<Alignment> alignments, Buffer<Run>* runs);

 private:
  Stream& stream_;
  DeviceBuffer<Alignment> alignments_;
  DeviceBuffer<Run> runs_;
  DeviceBuffer<unsigned long long> run_count_;  // NOLINT(google-runtime-int)
};

}  // namespace pairwave::gpu
