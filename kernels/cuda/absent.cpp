// Stands in for the GPU backend in a build without CUDA.
#include "kernels/cuda/gpu_backend.hpp"

namespace pairwave::gpu {
namespace {

[[noreturn]] void refuse() {
  throw DeviceError("this build has no GPU support; build with -DPAIRWAVE_CUDA=ON", DeviceError::Remedy::use_cpu);
}

}  // namespace

int count_devices() { refuse(); }
std::string name_of(int /*device*/) { refuse(); }
std::string describe(int /*device*/) { refuse(); }
std::unique_ptr<Device> open(int /*device*/) { refuse(); }

}  // namespace pairwave::gpu
