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
  cudaDeviceProp properties = {};
  const bool known =
      cudaGetDevice(&device) == cudaSuccess && cudaGetDeviceProperties(&properties, device) == cudaSuccess;
  constexpr int kOldest = 75;
  const int capability = 10 * properties.major + properties.minor;
  if (known && capability < kOldest) return "the GPU is too old: pairwave needs compute capability 7.5 or later";
  const std::string architecture = known ? std::to_string(capability) : "native";
  return "this build has no code for the GPU; build with -DCMAKE_CUDA_ARCHITECTURES=" + architecture;
}

Event make_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event), "creating an event");
  return {event, cudaEventDestroy};
}

StreamHandle make_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
  return {stream, cudaStreamDestroy};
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
    case cudaErrorLaunchTimeout:
      throw DeviceError("the GPU drives a display, whose watchdog has ended a kernel after a few seconds",
                        Remedy::use_another_gpu);
    case cudaErrorNoDevice:
      throw DeviceError("no GPU is visible; check nvidia-smi and CUDA_VISIBLE_DEVICES", Remedy::use_cpu);
    default:
      throw DeviceError(std::string("the GPU failed while ") + action + ": " + cudaGetErrorString(status),
                        Remedy::run_doctor);
  }
}

int attribute_of(int device, cudaDeviceAttr attribute) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, attribute, device), "reading its properties");
  return value;
}

void fail_incomplete() { throw DeviceError("a GPU kernel left its work undone", Remedy::run_doctor); }

int prepare_kernel(const void* kernel, int threads, size_t shared_bytes) {
  constexpr size_t kSharedWithoutAsking = size_t{47} << 10;
  if (shared_bytes > kSharedWithoutAsking) {
    // The limit belongs to the kernel, not to one launch. Always the highest is asked for, so that no thread lowers it.
    int device = 0;
    cudaFuncAttributes attributes = {};
    check(cudaGetDevice(&device), "loading a kernel");
    check(cudaFuncGetAttributes(&attributes, kernel), "loading a kernel");
    const int most =
        attribute_of(device, cudaDevAttrMaxSharedMemoryPerBlockOptin) - static_cast<int>(attributes.sharedSizeBytes);
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, most), "loading a kernel");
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

PinnedBytes StagingPool::take() {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) {
    idle_.reserve(++made_);  // So giving one back cannot fail.
    void* memory = nullptr;
    check(cudaMallocHost(&memory, kStagingBytes + sizeof(int)), "pinning memory");
    return {static_cast<std::byte*>(memory), cudaFreeHost};
  }
  PinnedBytes bytes = std::move(idle_.back());
  idle_.pop_back();
  return bytes;
}

void StagingPool::give_back(PinnedBytes bytes) noexcept {
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(bytes));
}

Stream::Stream(int device, const Epoch& epoch, StagingPool& pool, double launch_cells, std::stop_token stop)
    : epoch_(epoch),
      pool_(pool),
      launch_cells_(launch_cells),
      stream_(make_stream()),
      staging_(pool.take()),
      start_(make_event()),
      end_(make_event()),
      stop_(std::move(stop)) {
  processors_ = attribute_of(device, cudaDevAttrMultiProcessorCount);
  size_t free = 0;
  size_t total = 0;
  check(cudaMemGetInfo(&free, &total), "reading its properties");
  scratch_bytes_ = lesser(kMaxScratchBytes, free / kScratchShare);

  int* request = new (staging_.get() + kStagingBytes) int(0);
  const StopFlag lowered = {0, request};
  upload(std::span(&lowered, 1), stop_flag_);
  on_stop_.emplace(stop_, Request{request});
}

// No copy or kernel may still be under way when the staging buffer and the flag are given up.
Stream::~Stream() {
  cudaStreamSynchronize(get());
  on_stop_.reset();
  pool_.give_back(std::move(staging_));
}

double Stream::launch_cells(const Scheme& scheme) const {
  // Such a pair takes only one look at each letter.
  if (scheme.mode == Mode::hamming && scheme.end_to_end()) return INFINITY;
  return launch_cells_ * (scheme.unit_costs() ? kBitCellsPerAffineCell : 1);
}

void Stream::begin(const char* kernel) {
  if (stop_.stop_requested()) wait();  // This throws, once nothing is left running.
  activity_.on_gpu = true;
  if (kernel != nullptr) activity_.kernels.insert(kernel);
  if (!timing_) check(cudaEventRecord(start_.get(), get()), "timing a kernel");
}

void Stream::wait() {
  check(cudaStreamSynchronize(get()), "running a kernel");
  staged_ = 0;
  throw_if_cancelled(stop_);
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
