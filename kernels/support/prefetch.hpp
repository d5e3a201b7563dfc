#pragma once

#include <tuple>

namespace pairwave {

/// Starts to bring this address into the cache. GCC takes a function that only has the bare built-in for one without
/// effect, and drops the calls to it. The empty statement is an effect that costs nothing.
inline void prefetch(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");
}

/// The same for a loop that does little else. AMD's cores drop most prefetches of such a burst, but they overlap real
/// loads just as well. The address must be valid.
inline void touch(const void* address) { std::ignore = char{*static_cast<const volatile char*>(address)}; }

}  // namespace pairwave
