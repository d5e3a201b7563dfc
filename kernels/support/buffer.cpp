#include "kernels/support/buffer.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <bit>

namespace pairwave {
namespace {

constexpr size_t kVectorBytes = 64;
constexpr size_t kHugePageBytes = size_t{2} << 20;

std::align_val_t alignment_for(size_t bytes) {
  if (bytes >= kHugePageBytes) return std::align_val_t{kHugePageBytes};
  // No vector is wider than its block. That lets tiny blocks take malloc's fast path.
  return std::align_val_t{std::clamp(std::bit_floor(bytes), alignof(std::max_align_t), kVectorBytes)};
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
