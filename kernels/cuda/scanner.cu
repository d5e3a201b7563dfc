// The scan of a search. A warp takes a segment of the text, and each of its threads sweeps two probes along it. All
// read the same letter at once, so each look-up in the table is one line of shared memory, without conflicts.
#include "kernels/cuda/gpu_backend.hpp"
#include "kernels/cuda/scanner.hpp"
#include "kernels/cuda/wavefront.cuh"

namespace pairwave::gpu {
namespace {

#include "kernels/recurrence/sweep-inl.h"

using Ops = SpareBitOps<PlainWords<uint32_t>>;
using Table = ProbeTable<uint32_t>;
static_assert(Table::kLongestProbe == kLongestProbe && Mark::kLetters == sizeof(uint4));

constexpr int kSweeps = kProbesPerWarp / kWarp;
constexpr int kScanBlock = 8 * kWarp;
constexpr int kSegmentsPerBlock = kScanBlock / kWarp;
constexpr int kSegmentLetters = 1024;
/// A segment starts this far back, because a probe's alignment covers less than twice its length.
constexpr int kOverlap = 2 * (kLongestProbe + 1);
/// Windows that are closer than this go to the GPU in one copy.
constexpr size_t kLongestGap = 4096;

enum Counter : uint8_t { kMarks, kBlocksDone, kCounters };

struct ScanWork {
  Scheme scheme;
  const uint32_t* table;
  size_t groups;
  const uint4* text;
  const Segment* segments;
  size_t segment_count;
  Mark* marks;
  size_t capacity;
  unsigned long long* counters;
  StopFlag* stop_flag;
  size_t first_block = 0;  ///< Those before it are in earlier launches.
};

__global__ __launch_bounds__(kScanBlock) void probe_warps(const __grid_constant__ ScanWork work) {
  __shared__ uint2 lines[Table::kLines][kWarp];
  const size_t number = work.first_block + blockIdx.x;
  const size_t group = number % work.groups;
  const auto* words = reinterpret_cast<const uint2*>(work.table) + group * Table::kLines * kWarp;
  for (unsigned k = threadIdx.x; k < Table::kLines * kWarp; k += kScanBlock) lines[k / kWarp][k % kWarp] = words[k];
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(&work.counters[kBlocksDone], 1);

  const unsigned lane = threadIdx.x % kWarp;
  const size_t index = number / work.groups * kSegmentsPerBlock + threadIdx.x / kWarp;
  if (index >= work.segment_count || stop_requested(work.stop_flag)) return;
  const Segment segment = work.segments[index];
  const auto half = [](uint2 both, int s) { return s == 0 ? both.x : both.y; };
  const Myers<Ops, 1>::Costs costs(work.scheme);
  Sweep<Ops> sweeps[kSweeps];
#pragma unroll
  for (int s = 0; s < kSweeps; ++s) {
    sweeps[s].start(work.scheme, [&](int /*lane*/) { return half(lines[Table::kLengths][lane], s); });
  }

  for (int block = 0; block < segment.blocks; ++block) {
    const uint4 loaded = work.text[segment.first_block + block];
    const uint32_t quads[] = {loaded.x, loaded.y, loaded.z, loaded.w};
    uint32_t least[kSweeps] = {kLongestProbe, kLongestProbe};
#pragma unroll
    for (int k = 0; k < Mark::kLetters; ++k) {
      // A block may reach beyond its window. Whatever lies there can only add marks, once it is a valid symbol.
      const uint32_t symbols = quads[k / 4] & 0x01010101 * (kMaxSymbols - 1);
      // A line has 256 bytes, so one instruction puts the symbol above the lane's place to form the address.
      const uint32_t address = __byte_perm(lane * sizeof(uint2), symbols, 0x1140 + 0x10 * (k % 4));
      const uint2 matches = *reinterpret_cast<const uint2*>(reinterpret_cast<const char*>(lines) + address);
#pragma unroll
      for (int s = 0; s < kSweeps; ++s) {
        sweeps[s].advance(costs, half(matches, s));
        least[s] = min(least[s], sweeps[s].distance);
      }
    }
#pragma unroll
    for (int s = 0; s < kSweeps; ++s) {
      if (least[s] > half(lines[Table::kEdits][lane], s)) continue;
      const size_t place = atomicAdd(&work.counters[kMarks], 1);
      if (place >= work.capacity) continue;
      work.marks[place] = {static_cast<uint32_t>(group * kProbesPerWarp + lane * kSweeps + s), segment.window,
                           segment.start + (block + 1) * Mark::kLetters};
    }
  }
}

}  // namespace

ScanRunner::ScanRunner(const Scheme& scheme, std::span<const Probe> probes, Stream& stream)
    : scheme_(scheme), stream_(stream) {
  const Table table(scheme, probes, kProbesPerWarp);
  groups_ = table.groups;
  stream_.upload(std::span(table.words), table_);
}

void ScanRunner::place(const uint8_t* text, std::span<const Window> windows) {
  struct Copy {
    size_t first;
    size_t last;
    size_t place;

    [[nodiscard]] size_t next_place() const { return round_up<size_t>(place + last - first, Mark::kLetters); }
  };
  std::vector<Copy> copies;
  segments_.clear();
  for (uint32_t window = 0; window < windows.size(); ++window) {
    const auto [offset, length] = windows[window];
    if (length == 0) continue;
    if (copies.empty() || offset < copies.back().first || offset > copies.back().last + kLongestGap) {
      copies.push_back({offset, offset, copies.empty() ? 0 : copies.back().next_place()});
    }
    copies.back().last = greater(copies.back().last, offset + length);
    const size_t place = copies.back().place + offset - copies.back().first;
    const auto shift = static_cast<int>(place % Mark::kLetters);
    for (int own = -shift; own < length; own += kSegmentLetters) {
      const int start = greater(-shift, own - kOverlap);
      const int blocks = divide_up(lesser(length, own + kSegmentLetters) - start, Mark::kLetters);
      segments_.push_back({(place + start) / Mark::kLetters, blocks, window, start});
    }
  }
  if (copies.empty()) return;
  text_.reserve(copies.back().next_place());
  for (const Copy& copy : copies) {
    stream_.upload(std::span(text + copy.first, text + copy.last), text_.data() + copy.place);
  }
  stream_.upload(std::span<const Segment>(segments_), device_segments_);
}

size_t ScanRunner::launch(size_t capacity) {
  ScanWork work = {.scheme = scheme_,
                   .table = table_.data(),
                   .groups = groups_,
                   .text = reinterpret_cast<const uint4*>(text_.data()),
                   .segments = device_segments_.data(),
                   .segment_count = segments_.size(),
                   .marks = marks_.reserve(capacity),
                   .capacity = capacity,
                   .counters = stream_.filled(counters_, kCounters, 0),
                   .stop_flag = stream_.stop_flag()};
  const size_t blocks = groups_ * divide_up<size_t>(segments_.size(), kSegmentsPerBlock);
  constexpr double kCellsPerBlock = 1.0 * kSegmentsPerBlock * kSegmentLetters * kProbesPerWarp * kLongestProbe;
  stream_.run_in_parts(
      "probe-warps", blocks, stream_.launch_cells({.mode = Mode::edit}),
      [](size_t /*block*/) { return kCellsPerBlock; },
      [&](size_t first, uint32_t count, cudaStream_t queue) {
        work.first_block = first;
        probe_warps<<<count, kScanBlock, 0, queue>>>(work);
      });
  unsigned long long counters[kCounters] = {};
  stream_.download(work.counters, std::span<unsigned long long>(counters));
  if (counters[kBlocksDone] != blocks) fail_incomplete();
  return counters[kMarks];
}

bool ScanRunner::scan(const uint8_t* text, std::span<const Window> windows, size_t limit, Buffer<Mark>& marks) {
  place(text, windows);
  if (segments_.empty() || groups_ == 0) return true;
  const size_t count = launch(capacity_);
  if (count > limit) return false;
  if (count > capacity_) launch(capacity_ = count + count / 2);
  marks.resize(marks.size() + count);
  stream_.download(marks_.data(), std::span(marks).last(count));
  return true;
}

}  // namespace pairwave::gpu
