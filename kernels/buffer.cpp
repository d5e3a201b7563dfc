#include "kernels/buffer.hpp"

#include <sys/mman.h>

namespace pairwave {
namespace {

constexpr size_t kVectorBytes = 64;
constexpr size_t kHugePageBytes = size_t{2} << 20;

std::align_val_t alignment_for(size_t bytes) {
  return std::align_val_t{bytes < kHugePageBytes ? kVectorBytes : kHugePageBytes};
}

}  // namespace

void* allocate_aligned(size_t bytes) {
  void* data = ::operator new(bytes, alignment_for(bytes));
  // This is only advice, so a refusal does no harm.
  if (bytes >= kHugePageBytes) madvise(data, bytes, MADV_HUGEPAGE);
  return data;
}

void free_aligned(void* data, size_t bytes) { ::operator delete(data, alignment_for(bytes)); }

}  // namespace pairwave
