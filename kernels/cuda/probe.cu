#include "kernels/cuda/runtime.hpp"

namespace pairwave::gpu {
namespace {

__global__ void probe(int* flag) { *flag = 1; }

}  // namespace

void launch_probe(int* flag, cudaStream_t stream) { probe<<<1, 1, 0, stream>>>(flag); }

}  // namespace pairwave::gpu
