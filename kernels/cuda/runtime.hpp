// The CUDA runtime, with every call checked and every buffer typed.
#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <span>

#include "kernels/backend.hpp"
#include "kernels/errors.hpp"

namespace pairwave::gpu {

/// Unless the status is success, throws a DeviceError that says what was being done, and what to do about it.
void check(cudaError_t status, const char* action);

/// Memory on the card that only grows, and whose content does not survive a request for more.
template <class T>
class DeviceBuffer {
 public:
  [[nodiscard]] T* data() const { return data_.get(); }

  T* reserve(size_t count) {
    if (count <= capacity_ && data_) return data();
    // Freeing stalls the whole card, so a buffer that grew once gets room to grow again.
    const size_t wanted = data_ ? count + count / 2 : greater<size_t>(count, 1);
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

using Event = std::unique_ptr<CUevent_st, decltype(&cudaEventDestroy)>;

/// A moment on both the card's clock and the host's.
struct Epoch {
  Epoch();

  Event event;
  double seconds;
};

/// One worker's queue of copies and kernels.
class Stream {
 public:
  explicit Stream(const Epoch& epoch);

  [[nodiscard]] cudaStream_t get() const { return stream_.get(); }
  [[nodiscard]] const Activity& activity() const { return activity_; }

  /// The values may change as soon as this returns.
  template <class T>
  T* upload(std::span<const T> values, DeviceBuffer<T>& buffer) {
    copy_in(buffer.reserve(values.size()), values.data(), values.size_bytes());
    return buffer.data();
  }
  /// Waits for all that was queued.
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

  void wait();

 private:
  void begin(const char* kernel);
  void copy_in(void* device, const void* host, size_t bytes);
  void copy_out(void* host, const void* device, size_t bytes);

  const Epoch& epoch_;
  std::unique_ptr<CUstream_st, decltype(&cudaStreamDestroy)> stream_{nullptr, cudaStreamDestroy};
  std::unique_ptr<std::byte, decltype(&cudaFreeHost)> staging_{nullptr, cudaFreeHost};
  size_t staged_ = 0;
  Event start_;
  Event end_;
  bool timing_ = false;
  Activity activity_;
};

/// What a worker's kernels run with.
struct Station {
  Stream stream;
  int processors = 0;
  size_t scratch_bytes = 0;
};

/// Lets the kernel have that much shared memory, and returns how many blocks a multiprocessor then holds.
int prepare_kernel(const void* kernel, int threads, size_t shared_bytes);

/// Sets *flag to 1.
void launch_probe(int* flag, cudaStream_t stream);

/// For results that prove that a kernel did not do its work.
[[noreturn]] void fail_incomplete();

}  // namespace pairwave::gpu
