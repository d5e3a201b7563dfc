#pragma once

namespace pairwave {

/// Starts to bring this address into the cache. GCC takes a function that only has the bare built-in for one without
/// effect, and drops the calls to it. The empty statement is an effect that costs nothing.
inline void prefetch(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");
}

}  // namespace pairwave
