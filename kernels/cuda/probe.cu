#include "kernels/cuda/probe.hpp"
#include "kernels/cuda/runtime.hpp"

namespace pairwave::gpu {
namespace {

__global__ void probe(int* flag) { *flag = 1; }

}  // namespace

std::string advice_on_code() {
  cudaFuncAttributes code = {};
  check(cudaFuncGetAttributes(&code, probe), "reading a kernel's properties");
  if (code.binaryVersion == code.ptxVersion) return "";
  return "this build has no machine code for it, so the driver compiles slower code at first use, which can take "
         "minutes; "
         "build with -DCMAKE_CUDA_ARCHITECTURES=" +
         std::to_string(code.binaryVersion);
}

void launch_probe(int* flag, cudaStream_t stream) { probe<<<1, 1, 0, stream>>>(flag); }

}  // namespace pairwave::gpu
