#pragma once

#include <cstddef>
#include <new>
#include <utility>
#include <vector>

namespace pairwave {

/// Memory that is aligned for any vector unit. Large blocks ask for huge pages, which spare most page faults.
void* allocate_aligned(size_t bytes);
void free_aligned(void* data, size_t bytes);

/// An allocator that leaves new elements uninitialised.
template <class T>
struct RawAllocator {
  using value_type = T;

  RawAllocator() = default;
  template <class U>
  explicit RawAllocator(const RawAllocator<U>& /*other*/) {}

  T* allocate(size_t count) { return static_cast<T*>(allocate_aligned(count * sizeof(T))); }
  void deallocate(T* data, size_t count) { free_aligned(data, count * sizeof(T)); }
  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }
  bool operator==(const RawAllocator&) const = default;
};

/// A vector for data that is written before it is read: resizing costs no pass over memory.
template <class T>
using Buffer = std::vector<T, RawAllocator<T>>;

/// Working memory that only grows, and whose content does not survive a request for more.
class Scratch {
 public:
  template <class T>
  T* get(size_t count) {
    if (count * sizeof(T) > bytes_.size()) {
      bytes_ = Buffer<std::byte>();
      bytes_.resize(count * sizeof(T));
    }
    return reinterpret_cast<T*>(bytes_.data());
  }

 private:
  Buffer<std::byte> bytes_;
};

}  // namespace pairwave
