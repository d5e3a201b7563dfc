#include "kernels/cuda/runtime.hpp"

#include <chrono>
#include <cstring>
#include <utility>

#include "kernels/cuda/tuning.hpp"

namespace pairwave::gpu {
namespace {

using Remedy = DeviceError::Remedy;

std::string cuda_version(int number) {
  return std::to_string(number / 1000) + '.' + std::to_string(number % 1000 / 10);
}

std::string driver_problem() {
  int driver = 0;
  if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0) {
    return "no NVIDIA driver was found; install one, or give a container the GPU (docker --gpus, apptainer --nv)";
  }
  return "the NVIDIA driver is too old: it supports CUDA " + cuda_version(driver) + ", and this build needs " +
         cuda_version(CUDART_VERSION) + "; update it, or build with an older CUDA Toolkit";
}

std::string missing_code() {
  int device = 0;
  cudaDeviceProp card = {};
  const bool known = cudaGetDevice(&device) == cudaSuccess && cudaGetDeviceProperties(&card, device) == cudaSuccess;
  const std::string architecture = known ? std::to_string(10 * card.major + card.minor) : "native";
  return "this build has no code for the GPU; build with -DCMAKE_CUDA_ARCHITECTURES=" + architecture;
}

Event make_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event), "creating an event");
  return {event, cudaEventDestroy};
}

double seconds_between(const Event& earlier, const Event& later) {
  float milliseconds = 0;
  check(cudaEventElapsedTime(&milliseconds, earlier.get(), later.get()), "timing a kernel");
  return milliseconds / 1e3;
}

}  // namespace

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  // A failed allocation can be survived, so it must not be taken for the failure of a later launch.
  cudaGetLastError();
  switch (status) {
    case cudaErrorMemoryAllocation:
      throw DeviceMemoryError(std::string("the GPU ran out of memory while ") + action +
                              "; see with nvidia-smi what else uses it");
    case cudaErrorInsufficientDriver:
    case cudaErrorStubLibrary:
    case cudaErrorUnsupportedPtxVersion: throw DeviceError(driver_problem(), Remedy::use_cpu);
    case cudaErrorNoKernelImageForDevice: throw DeviceError(missing_code(), Remedy::use_cpu);
    case cudaErrorNoDevice:
      throw DeviceError("no GPU is visible; check nvidia-smi and CUDA_VISIBLE_DEVICES", Remedy::use_cpu);
    default:
      throw DeviceError(std::string("the GPU failed while ") + action + ": " + cudaGetErrorString(status),
                        Remedy::run_doctor);
  }
}

void fail_incomplete() { throw DeviceError("a GPU kernel left its work undone", Remedy::run_doctor); }

int prepare_kernel(const void* kernel, int threads, size_t shared_bytes) {
  constexpr size_t kSharedWithoutAsking = size_t{47} << 10;
  if (shared_bytes > kSharedWithoutAsking) {
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(shared_bytes)),
          "loading a kernel");
  }
  int blocks = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, shared_bytes), "loading a kernel");
  return blocks;
}

Epoch::Epoch() : event(make_event()) {
  check(cudaEventRecord(event.get()), "starting the clock");
  check(cudaEventSynchronize(event.get()), "starting the clock");
  seconds = std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Stream::Stream(const Epoch& epoch) : epoch_(epoch), start_(make_event()), end_(make_event()) {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
  stream_.reset(stream);
  void* staging = nullptr;
  check(cudaMallocHost(&staging, kStagingBytes), "pinning memory");
  staging_.reset(static_cast<std::byte*>(staging));
}

void Stream::begin(const char* kernel) {
  if (kernel != nullptr) activity_.kernels.insert(kernel);
  if (!timing_) check(cudaEventRecord(start_.get(), get()), "timing a kernel");
}

void Stream::wait() {
  check(cudaStreamSynchronize(get()), "running a kernel");
  staged_ = 0;
  if (!std::exchange(timing_, false)) return;
  const double start = epoch_.seconds + seconds_between(epoch_.event, start_);
  activity_.busy.push_back({start, start + seconds_between(start_, end_)});
}

void Stream::copy_in(void* device, const void* host, size_t bytes) {
  for (size_t done = 0; done < bytes;) {
    if (staged_ == kStagingBytes) wait();
    const size_t count = lesser(bytes - done, kStagingBytes - staged_);
    std::byte* slot = staging_.get() + staged_;
    std::memcpy(slot, static_cast<const std::byte*>(host) + done, count);
    check(cudaMemcpyAsync(static_cast<std::byte*>(device) + done, slot, count, cudaMemcpyHostToDevice, get()),
          "copying");
    staged_ += count;
    done += count;
  }
}

void Stream::copy_out(void* host, const void* device, size_t bytes) {
  for (size_t done = 0; done < bytes; done += kStagingBytes) {
    const size_t count = lesser(bytes - done, kStagingBytes);
    const std::byte* source = static_cast<const std::byte*>(device) + done;
    check(cudaMemcpyAsync(staging_.get(), source, count, cudaMemcpyDeviceToHost, get()), "copying");
    wait();
    std::memcpy(static_cast<std::byte*>(host) + done, staging_.get(), count);
  }
}

}  // namespace pairwave::gpu
