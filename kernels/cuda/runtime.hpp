// The CUDA runtime, with every call checked and every buffer typed.
#pragma once

#include <cuda_runtime_api.h>

#include <atomic>
#include <cmath>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "kernels/backend/backend.hpp"
#include "kernels/cuda/stop_flag.hpp"
#include "kernels/support/errors.hpp"

namespace pairwave::gpu {

/// Unless the status is success, throws a DeviceError that says what was being done, and what to do about it.
void check(cudaError_t status, const char* action);

int attribute_of(int device, cudaDeviceAttr attribute);

/// Memory on the GPU that only grows, and whose content does not survive a request for more.
template <class T>
class DeviceBuffer {
 public:
  [[nodiscard]] T* data() const { return data_.get(); }

  /// It takes more than `ample` only if `count` is more.
  T* reserve(size_t count, size_t ample = SIZE_MAX) {
    if (count <= capacity_ && data_) return data();
    // Freeing stalls the whole GPU, so a buffer that grew once gets room to grow again.
    const size_t wanted = data_ ? clamped(ample, count, count + count / 2) : greater<size_t>(count, 1);
    release();
    void* memory = nullptr;
    check(cudaMalloc(&memory, wanted * sizeof(T)), "allocating memory");
    data_.reset(static_cast<T*>(memory));
    capacity_ = wanted;
    return data();
  }

  void release() { data_.reset(); }

 private:
  std::unique_ptr<T, decltype(&cudaFree)> data_{nullptr, cudaFree};
  size_t capacity_ = 0;
};

/// The memory in which the kernels for listed pairs keep edges, and what their tracebacks need.
struct Scratch {
  size_t trace_budget;  ///< A traceback that needs more is done in parts.
  DeviceBuffer<std::byte> memory;

  std::byte* reserve(size_t bytes) { return memory.reserve(bytes, trace_budget); }
};

using Event = std::unique_ptr<CUevent_st, decltype(&cudaEventDestroy)>;
using StreamHandle = std::unique_ptr<CUstream_st, decltype(&cudaStreamDestroy)>;
using PinnedBytes = std::unique_ptr<std::byte, decltype(&cudaFreeHost)>;

/// One moment, on both the GPU's clock and the host's, so that kernel times can be given on the host's.
struct Epoch {
  Epoch();

  Event event;
  double seconds;
};

/// Pinning and unpinning take milliseconds, and a clustering makes hundreds of streams. So their buffers are kept.
class StagingPool {
 public:
  PinnedBytes take();
  void give_back(PinnedBytes bytes) noexcept;

 private:
  std::mutex mutex_;
  std::vector<PinnedBytes> idle_;
  size_t made_ = 0;
};

/// One backend's queue of copies and kernels, with the share of the GPU that those kernels may use.
class Stream {
 public:
  /// The device must be selected. A launch should have at most `launch_cells` affine cells.
  Stream(int device, const Epoch& epoch, StagingPool& pool, double launch_cells, std::stop_token stop);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream();

  [[nodiscard]] cudaStream_t get() const { return stream_.get(); }
  [[nodiscard]] const Activity& activity() const { return activity_; }
  /// The GPU's streaming multiprocessors.
  [[nodiscard]] int processors() const { return processors_; }
  /// How much memory the kernels may take for edges and records.
  [[nodiscard]] size_t scratch_bytes() const { return scratch_bytes_; }
  /// The most cells that one launch should have. It is infinite unless a watchdog ends long kernels.
  [[nodiscard]] double launch_cells(const Scheme& scheme) const;
  [[nodiscard]] StopFlag* stop_flag() const { return stop_flag_.data(); }

  /// The values may change as soon as this returns.
  template <class T>
  T* upload(std::span<const T> values, DeviceBuffer<T>& buffer) {
    copy_in(buffer.reserve(values.size()), values.data(), values.size_bytes());
    return buffer.data();
  }
  template <class T>
  void upload(std::span<const T> values, T* destination) {
    copy_in(destination, values.data(), values.size_bytes());
  }
  /// Calls wait(), unless there are no values.
  template <class T>
  void download(const T* source, std::span<T> values) {
    copy_out(values.data(), source, values.size_bytes());
  }
  template <class T>
  T fetch(const T* source) {
    T value;
    download(source, std::span(&value, 1));
    return value;
  }
  template <class T>
  void copy(const T* source, size_t count, T* destination) {
    check(cudaMemcpyAsync(destination, source, count * sizeof(T), cudaMemcpyDeviceToDevice, get()), "copying");
  }
  template <class T>
  T* filled(DeviceBuffer<T>& buffer, size_t count, int byte) {
    check(cudaMemsetAsync(buffer.reserve(count), byte, count * sizeof(T), get()), "clearing memory");
    return buffer.data();
  }

  /// Calls launch(stream), checks that its kernel started, and adds it to the activity.
  template <class Launch>
  void run(const char* kernel, Launch launch) {
    begin(kernel);
    launch(get());
    check(cudaGetLastError(), "starting a kernel");
    check(cudaEventRecord(end_.get(), get()), "timing a kernel");
    timing_ = true;
  }

  /// The same for `count` blocks, in as many launches as `most_cells` demands. It calls launch(first, count, stream).
  template <class CellsOf, class Launch>
  void run_in_parts(const char* kernel, size_t count, double most_cells, CellsOf cells_of, Launch launch) {
    for (size_t first = 0, last = std::isinf(most_cells) ? count : 0; first < count; first = last) {
      for (double cells = 0; last < count && cells < most_cells; ++last) cells += cells_of(last);
      run(kernel, [&](cudaStream_t stream) { launch(first, static_cast<uint32_t>(last - first), stream); });
    }
  }

  /// Waits for all that was queued. Throws Cancelled after a stop request, so that no garbage is ever looked at.
  void wait();

 private:
  struct Request {
    int* request;
    void operator()() const noexcept { std::atomic_ref<int>(*request).store(1); }
  };

  void begin(const char* kernel);
  void copy_in(void* device, const void* host, size_t bytes);
  void copy_out(void* host, const void* device, size_t bytes);

  const Epoch& epoch_;
  StagingPool& pool_;
  double launch_cells_;
  int processors_ = 0;
  size_t scratch_bytes_ = 0;
  StreamHandle stream_;
  PinnedBytes staging_;  ///< The stop request lies after it.
  size_t staged_ = 0;
  Event start_;
  Event end_;
  bool timing_ = false;
  Activity activity_;
  std::stop_token stop_;
  DeviceBuffer<StopFlag> stop_flag_;
  std::optional<std::stop_callback<Request>> on_stop_;
};

/// Lets the kernel have that much shared memory, and returns how many blocks a multiprocessor then holds.
int prepare_kernel(const void* kernel, int threads, size_t shared_bytes);

/// For results that prove that a kernel did not do its work.
[[noreturn]] void fail_incomplete();

}  // namespace pairwave::gpu
