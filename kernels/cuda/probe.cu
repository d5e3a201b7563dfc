#include "kernels/cuda/probe.hpp"

namespace pairwave::gpu {
namespace {

__global__ void probe(int* flag) { *flag = 1; }

}  // namespace

const void* probe_kernel() { return reinterpret_cast<const void*>(probe); }

}  // namespace pairwave::gpu
