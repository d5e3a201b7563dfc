#pragma once

#include "kernels/backend/scanner.hpp"
#include "kernels/cuda/runtime.hpp"

namespace pairwave::gpu {

/// A warp's share of a window, in blocks of Mark::kLetters letters.
struct Segment {
  size_t first_block;  ///< In the GPU's copy of the text.
  int blocks;
  uint32_t window;
  int start;  ///< Of the first block, counted from the window's start. It may be negative.
};

/// Scans for probes, on one stream.
class ScanRunner {
 public:
  /// The stream must outlive this.
  ScanRunner(const Scheme& scheme, std::span<const Probe> probes, Stream& stream);

  /// As Scanner::scan().
  bool scan(const uint8_t* text, std::span<const Window> windows, size_t limit, Buffer<Mark>& marks);

 private:
  /// Copies the windows to the GPU, and cuts them into segments.
  void place(const uint8_t* text, std::span<const Window> windows);
  /// Returns the number of marks, of which it stores those that fit.
  size_t launch(size_t capacity);

  Scheme scheme_;
  Stream& stream_;
  size_t groups_;
  size_t capacity_ = size_t{1} << 16;  ///< For marks. It grows when a scan has more.
  std::vector<Segment> segments_;
  DeviceBuffer<uint32_t> table_;
  DeviceBuffer<uint8_t> text_;
  DeviceBuffer<Segment> device_segments_;
  DeviceBuffer<Mark> marks_;
  DeviceBuffer<unsigned long long> counters_;
};

}  // namespace pairwave::gpu
