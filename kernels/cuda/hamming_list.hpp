#pragma once

#include "kernels/cuda/runtime.hpp"

namespace pairwave::gpu {

/// Scores listed pairs by Hamming distance, on one backend's stream.
class HammingList {
 public:
  /// The scheme must outlive this.
  HammingList(const Scheme& scheme, Stream& stream, bool block_per_pair)
      : scheme_(scheme), stream_(stream), block_per_pair_(block_per_pair) {}

  void score(std::span<const Pair> pairs, std::span<int> scores);

 private:
  const Scheme& scheme_;
  Stream& stream_;
  bool block_per_pair_;
  DeviceBuffer<Scheme> device_scheme_;
  DeviceBuffer<Pair> pairs_;
  DeviceBuffer<int> scores_;
};

}  // namespace pairwave::gpu
